import type { Page } from 'playwright';
import { sum } from './statistics.ts';
import { tunnelToWorker } from './worker-tunnel.ts';

interface Profile {
  nodes: { id: number; callFrame: { functionName: string; url: string }; hitCount?: number; children?: number[] }[];
}

const INTERVAL_MICROSECONDS = 100;

/** Each function's own share of the samples that fell in or below a function whose name matches `below`. */
function shares({ nodes }: Profile, below: RegExp): [string, number][] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const hits = new Map<string, number>();
  const visit = (id: number, inside: boolean, caller: string): void => {
    const { callFrame, hitCount = 0, children = [] } = byId.get(id)!;
    const name = callFrame.functionName || '(anonymous)';
    const label = `${name} < ${caller}`;
    inside ||= below.test(name);
    if (inside) hits.set(label, (hits.get(label) ?? 0) + hitCount);
    for (const child of children) visit(child, inside, name);
  };
  visit(nodes[0].id, false, '');
  const total = sum([...hits.values()]);
  return Array.from(hits, ([name, count]): [string, number] => [name, (100 * count) / total]).toSorted(
    (a, b) => b[1] - a[1],
  );
}

/** Gives the page `startProfile` and `stopProfile`, on V8's sampling profiler. */
export async function exposeProfiler(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const callWorker = await tunnelToWorker<{ profile: Profile }>(session);
  const callMain = session.send.bind(session) as typeof callWorker;
  let call = callMain;
  await page.exposeFunction('startProfile', async (inWorker: boolean) => {
    call = inWorker ? callWorker : callMain;
    await call('Profiler.enable');
    await call('Profiler.setSamplingInterval', { interval: INTERVAL_MICROSECONDS });
    await call('Profiler.start');
  });
  await page.exposeFunction('stopProfile', async (below: string) =>
    shares((await call('Profiler.stop')).profile, new RegExp(`^(${below})$`)),
  );
}
