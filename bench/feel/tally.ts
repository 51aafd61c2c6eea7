// Counts the frames in which one kind of fault shows, and remembers where to look for it.

export interface Moment {
  /** The first frame is 0. */
  frame: number;
  /** Seconds since the first frame. */
  time: number;
}

export interface Fault {
  frames: number;
  /** Frames in a row count as one, so this is alike at any frame rate. */
  count: number;
  /** Seconds that the longest run of frames lasted. */
  longest: number;
  first: Moment | null;
  /** For a pop, the largest one, with its `size` in metres. Otherwise the start of the longest run, and its seconds. */
  worst: (Moment & { size: number }) | null;
}

export class Tally {
  readonly fault: Fault = { frames: 0, count: 0, longest: 0, first: null, worst: null };
  #run: { start: Moment; seconds: number } | null = null;

  /** Takes every frame, faulty or not. A fault with no `size` is measured by how long it lasts. */
  add(faulty: boolean, now: Moment, dt: number, size?: number): void {
    const { fault } = this;
    if (!faulty) {
      this.#run = null;
      return;
    }
    if (!this.#run) fault.count++;
    const run = (this.#run ??= { start: now, seconds: 0 });
    run.seconds += dt;
    fault.frames++;
    fault.first ??= now;
    fault.longest = Math.max(fault.longest, run.seconds);
    const candidate = size === undefined ? { ...run.start, size: run.seconds } : { ...now, size };
    if (!fault.worst || candidate.size > fault.worst.size) fault.worst = candidate;
  }
}
