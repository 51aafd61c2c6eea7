import { expose } from 'comlink';
import { transferErrorPaths } from '../../../../shared/error-transfer.js';
import { LatestRing } from '../../../../shared/latest-ring.js';
import {
  PING,
  SIGNAL_BELL,
  SIGNAL_CALLS,
  SIGNAL_PING,
  SIGNAL_STOP,
  type SharedBuffers,
  type CaptureRingMessage,
} from '../../../../shared/messages.js';
import { StreamRing } from '../../../../shared/stream-ring.js';
import type { Words } from '../../../../shared/words.js';
import type { Host } from './host.js';

/**
 * The worker's side of the `shared` transport. It sleeps in `Atomics.wait`, the fastest way to be woken, and needs no
 * `waitAsync`. That blocks the event loop, so it yields between rounds instead while the game awaits an answer.
 */
export function serveShared(host: Host, buffers: SharedBuffers, control: MessagePort): void {
  const commands = new StreamRing(buffers.commands);
  const events = new StreamRing(buffers.events);
  const results = new LatestRing(buffers.results);
  let captures = new LatestRing(buffers.captures);
  const signals = new Int32Array(buffers.signals);
  let answered = 0;

  transferErrorPaths();
  expose(host, {
    addEventListener: control.addEventListener.bind(control),
    removeEventListener: control.removeEventListener.bind(control),
    start: control.start.bind(control),
    postMessage(message: unknown, transfer: Transferable[] = []) {
      control.postMessage(message, transfer);
      answered++;
    },
  });

  /** What does not fit waits for the reader to ring again. */
  function sendEvents(outbox: Words): void {
    outbox.remove(0, events.write(outbox.data, 0, outbox.length));
  }

  function sendCapture({ data, length }: Words): void {
    if (length > captures.draft.length) {
      captures = LatestRing.create(2 * length);
      postMessage({ dollygrip: 'captureRing', buffer: captures.buffer } satisfies CaptureRingMessage);
    }
    captures.draft.set(data.subarray(0, length));
    captures.publish();
  }

  // A function of its own, so that V8 optimises it whole rather than only from inside the loop.
  function round(): boolean {
    const bell = Atomics.load(signals, SIGNAL_BELL);
    const ping = Atomics.exchange(signals, SIGNAL_PING, 0);
    const engine = host.engine;
    if (engine) {
      const arrived = commands.read(engine.inbox) > 0 || engine.behind;
      if (arrived) host.answer(results.draft);
      // Events go before the result that counts them.
      const outbox = engine.runtime.outbox.words;
      if (outbox.length > 0) sendEvents(outbox);
      if (arrived) results.publish();
      const capture = host.captureIfDue();
      if (capture) sendCapture(capture);
    }
    if (ping !== 0) postMessage(PING);
    if (Atomics.load(signals, SIGNAL_STOP) !== 0) return false;
    if (ping !== 0 || Atomics.load(signals, SIGNAL_CALLS) !== answered) {
      later.port2.postMessage(null);
      return false;
    }
    if (!engine?.behind) Atomics.wait(signals, SIGNAL_BELL, bell);
    return true;
  }

  // The loop is not async, so a throw in it reaches the worker's `error` event.
  const later = new MessageChannel();
  later.port1.addEventListener('message', () => {
    while (round());
  });
  later.port1.start();
  later.port2.postMessage(null);
}
