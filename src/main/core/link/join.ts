import type { LateReadCheck } from './late-read.js';
import type { Link } from './link.js';

/** A page's main thread may not block, and neither may a service worker. */
const MAY_BLOCK = typeof DedicatedWorkerGlobalScope === 'function';

/** Tells the processor that this is a spin, so that it gives way to a thread that shares its core. */
const pause = (Atomics as { pause?: () => void }).pause ?? ((): void => {});

/**
 * Reading the clock allocates, so a wait begins with a spin that is counted in turns, and that a steady frame does not
 * finish. A turn takes about 40 ns, so that spin adds up to a tenth to the wait. The clock is read between shorter ones.
 */
const TURNS_A_MS = 2048;
const MOST_TURNS = 32_768;

/** The wait in `read` for the frame that was just submitted. All the views of a service share it. */
export class Join {
  readonly #link: Link;
  readonly #pump: () => void;
  readonly #lateReads: LateReadCheck | null;
  /** True from a wait that ran out until the worker has caught up, so that a dead worker holds the game up once. */
  #missed = false;

  /**
   * @param pump Takes the newest result, and sends what waits.
   * @param lateReads For a transport on which there is nothing to wait on.
   */
  constructor(link: Link, pump: () => void, lateReads: LateReadCheck | null) {
    this.#lateReads = lateReads;
    this.#link = link;
    this.#pump = pump;
  }

  /** Comes before a frame is submitted. */
  noteSubmit(): void {
    this.#lateReads?.noteSubmit();
    if (!this.#missed) return;
    this.#pump();
    this.#missed = !this.#link.current;
  }

  /** Takes the newest result. On the `shared` transport, it waits up to `maxWaitMs` for that of the last frame. */
  wait(maxWaitMs: number): void {
    const link = this.#link;
    this.#pump();
    if (link.current) this.#missed = false;
    else if (maxWaitMs > 0 && this.#lateReads) this.#lateReads.noteLate(link.log.frame);
    else if (maxWaitMs > 0 && !this.#missed && link.transport.results)
      this.#missed = link.down || !this.#arrivesWithin(maxWaitMs);
  }

  #arrivesWithin(maxWaitMs: number): boolean {
    const turns = MAY_BLOCK ? 0 : Math.min(MOST_TURNS, maxWaitMs * TURNS_A_MS) | 0;
    if (this.#spin(turns)) return true;
    const deadline = performance.now() + maxWaitMs;
    for (let left = maxWaitMs; left > 0; left = deadline - performance.now()) {
      if (MAY_BLOCK) this.#link.transport.results!.block(left);
      if (this.#spin(1 + (turns >> 2))) return true;
    }
    return false;
  }

  /** Returns whether the frame has arrived. */
  #spin(turns: number): boolean {
    const link = this.#link;
    const results = link.transport.results!;
    for (let i = 0; i < turns; i++) {
      if (results.unread) {
        this.#pump();
        if (link.current) return true;
      } else {
        pause();
      }
    }
    return false;
  }
}
