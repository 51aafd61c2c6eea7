/**
 * Decides `pose.cut` for one view, so that the pose that is drawn has it however often the game reads.
 *
 * A cut is flagged from the read that first sees it until the next `submit`. If the game had already read since its last
 * `submit`, and was then ready to wait as long, that earlier pose is the one that it drew. The cut is then flagged again
 * after the next `submit`, for as long as reads give the same frame.
 */
export class CutFlag {
  /** The engine's count of cuts, as last read. */
  #cuts = 0;
  #flagged = false;
  /** The longest wait that a read has allowed since the last `submit`; negative before the first read. */
  #patience = -0.5;
  /** Whether a cut has been seen only by a read that was not drawn, since the last `submit` and before it. */
  #undrawn = false;
  #carried = false;
  /** The frame that the first read since the last `submit` gave. */
  #firstFrame = 0;

  noteSubmit(): void {
    this.#carried = this.#undrawn || (this.#carried && this.#patience < 0);
    this.#flagged = this.#undrawn = false;
    this.#patience = -0.5;
  }

  /** A restore is flagged until the next `submit` only, so that the frames after it are those of the saved game. */
  noteRestore(cuts: number): void {
    this.#flagged ||= cuts !== this.#cuts;
    this.#cuts = cuts;
  }

  /** Returns `pose.cut` for a read that gives this frame, by which the engine had counted this many cuts. */
  read(cuts: number, frame: number, maxWaitMs: number): boolean {
    if (this.#patience < 0) this.#firstFrame = frame;
    if (cuts > this.#cuts) {
      this.#cuts = cuts;
      this.#flagged = true;
      this.#undrawn = maxWaitMs <= this.#patience;
    }
    if (maxWaitMs > this.#patience) this.#patience = maxWaitMs;
    return this.#flagged || (this.#carried && frame === this.#firstFrame);
  }
}
