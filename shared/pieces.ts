// Runs long work in short pieces, so that neither thread holds up a frame.

/** Long work, which yields wherever it may be put aside. */
export type Pieces<Result = void> = Generator<void, Result>;

/** Milliseconds of work between one turn of the event loop and the next. */
const SLICE_MS = 2;

/** Runs the work a slice at a time, so that frames go on. The clock decides only when it ends, never its result. */
export async function runInPieces<Result>(work: Pieces<Result>, signal?: AbortSignal): Promise<Result> {
  for (let until = performance.now() + SLICE_MS; ;) {
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < until) continue;
    await nextTask();
    until = performance.now() + SLICE_MS;
  }
}

export function runAtOnce<Result>(work: Pieces<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Calls `each` on runs of `size` that cover 0 to `count`, and yields between them. */
export function* inRuns(count: number, size: number, each: (from: number, to: number) => void): Pieces {
  for (let from = 0; from < count; from += size) {
    each(from, Math.min(from + size, count));
    yield;
  }
}

/** A message, because a timer waits 4 ms when nested, and a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(null);
  });
}
