import type { CDPSession } from 'playwright';

/** Playwright has no protocol session for a worker, so calls to the newest one are tunnelled through its page's. */
export async function tunnelToWorker<Reply>(
  session: CDPSession,
): Promise<(method: string, params?: object) => Promise<Reply>> {
  const waiting = new Map<number, (answer: { result: Reply; error?: { message: string } }) => void>();
  let sessionId: string | undefined;
  let calls = 0;
  session.on('Target.attachedToTarget', (event) => (sessionId = event.sessionId));
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const answer = JSON.parse(message);
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
  });
  await session.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });

  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++calls;
      waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      session
        .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method, params }) })
        .catch(reject);
    });
}
