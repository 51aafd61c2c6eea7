import type { Page } from 'playwright';
import { type Allocations, type Allocator, MEASURED_FUNCTION, type Memory } from './protocol.ts';
import { tunnelToWorker } from './worker-tunnel.ts';

interface ProfileNode {
  callFrame: { functionName: string; url: string; lineNumber: number };
  selfSize: number;
  children: ProfileNode[];
}

interface HeapUsage {
  usedSize: number;
  backingStorageSize: number;
}

type Reply = HeapUsage & { profile: { head: ProfileNode } };

const megabytes = ({ usedSize, backingStorageSize }: HeapUsage): number => (usedSize + backingStorageSize) / 1e6;

/** The interval is in bytes. At the size of a pointer, next to every object is sampled. */
const SAMPLING = {
  samplingInterval: 4,
  includeObjectsCollectedByMajorGC: true,
  includeObjectsCollectedByMinorGC: true,
};
const CALLERS_SHOWN = 3;

/** V8 charges an inlined function's bytes to the function that it was inlined into. */
function allocators({ callFrame, selfSize, children }: ProfileNode, callers: string[], counts: boolean): Allocator[] {
  const { functionName, url, lineNumber } = callFrame;
  const stack = [functionName || `${url.split('/').at(-1)}:${lineNumber + 1}`, ...callers];
  const counted = counts || functionName === MEASURED_FUNCTION;
  const own = counted && selfSize > 0 ? [{ stack: stack.slice(0, CALLERS_SHOWN + 1), bytes: selfSize }] : [];
  return [...own, ...children.flatMap((child) => allocators(child, stack, counted))];
}

/** Gives the page `startHeapSampling` and `stopHeapSampling`, on V8's sampling heap profiler, and `measureMemory`. */
export async function exposeHeapSampler(page: Page): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const callWorker = await tunnelToWorker<Reply>(session);
  let samplingWorker = false;

  await page.exposeFunction('startHeapSampling', async (inWorker: boolean) => {
    samplingWorker = inWorker;
    if (inWorker) await callWorker('HeapProfiler.startSampling', SAMPLING);
    await session.send('HeapProfiler.startSampling', SAMPLING);
  });
  await page.exposeFunction('stopHeapSampling', async (): Promise<Allocations> => {
    const main = await session.send('HeapProfiler.stopSampling');
    const worker = samplingWorker ? await callWorker('HeapProfiler.stopSampling') : undefined;
    return {
      main: allocators(main.profile.head, [], false),
      worker: worker ? allocators(worker.profile.head, [], true) : [],
    };
  });
  await page.exposeFunction('measureMemory', async (): Promise<Memory> => {
    // Array buffers are freed in the background, and counted as free by the next collection.
    for (let pass = 0; pass < 2; pass++) {
      await session.send('HeapProfiler.collectGarbage');
      await callWorker('HeapProfiler.collectGarbage');
    }
    return {
      main: megabytes(await session.send('Runtime.getHeapUsage')),
      worker: megabytes(await callWorker('Runtime.getHeapUsage')),
    };
  });
}
