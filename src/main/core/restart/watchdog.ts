// Notices a worker that has stopped answering.

const CHECK_MS = 50;

/** Starting a timer costs as much as a frame, so it runs on through this many idle checks. */
const IDLE_CHECKS = 6;

/** A hidden page's workers may be starved of time, so a check there counts for this much of one. */
const HIDDEN_SHARE = 0.1;

export interface Watched {
  /** Called at each check. `idle`: nothing is owed. `silent`: something is, and nothing has come since the last check. */
  check(): 'idle' | 'answering' | 'silent';
  /** How many milliseconds of silence make a hang. */
  readonly patience: number;
  hung(): void;
}

/**
 * Notices a worker that has stopped answering. It counts its own checks and reads no clock, so the time in which this
 * thread was paused, frozen or busy counts as one check. Its timer stops soon after nothing is owed.
 */
export class Watchdog {
  readonly #watched: Watched;
  #timer: ReturnType<typeof setInterval> | undefined;
  #silence = 0;
  #idle = 0;

  constructor(watched: Watched) {
    this.#watched = watched;
  }

  readonly arm = (): void => {
    this.#timer ??= setInterval(this.#check, CHECK_MS);
  };

  /** Starts the count again. */
  reset(): void {
    this.#silence = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#silence = this.#idle = 0;
  }

  readonly #check = (): void => {
    const state = this.#watched.check();
    this.#idle = state === 'idle' ? this.#idle + 1 : 0;
    if (this.#idle === IDLE_CHECKS) return this.stop();
    if (state !== 'silent') return this.reset();
    this.#silence += globalThis.document?.hidden ? CHECK_MS * HIDDEN_SHARE : CHECK_MS;
    // One check proves nothing: after a pause of this thread, it may run before the answer's message does.
    if (this.#silence < Math.max(this.#watched.patience, 2 * CHECK_MS)) return;
    this.reset();
    this.#watched.hung();
  };
}
