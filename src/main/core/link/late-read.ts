import type { WireEvent } from '../../../../shared/protocol.js';

const MESSAGE =
  'On the "message" transport, a read that follows submit in the same task gets the frame before, so the camera lags. ' +
  'Read and draw first, then update the game and submit; or use the transport "auto", which is exact in any order.';

/** Warns once if a game on the `message` transport reads a frame before its answer can have come. */
export class LateReadCheck {
  readonly #report: (event: WireEvent) => void;
  /** Whether the task of the next `submit` is to be watched. That costs a microtask, which a game that reads in time is spared. */
  #suspect = true;
  #inSubmitTask = false;
  #warned = false;
  readonly #leaveTask = (): void => {
    this.#inSubmitTask = false;
  };

  constructor(report: (event: WireEvent) => void) {
    this.#report = report;
  }

  noteSubmit(): void {
    if (!this.#suspect || this.#warned) return;
    this.#suspect = false;
    this.#inSubmitTask = true;
    queueMicrotask(this.#leaveTask);
  }

  /** A `read` has found only an earlier pose than this frame's. */
  noteLate(frame: number): void {
    this.#suspect = true;
    if (!this.#inSubmitTask || this.#warned) return;
    this.#warned = true;
    this.#report({ type: 'warning', code: 'read-late', message: MESSAGE, frame });
  }
}
