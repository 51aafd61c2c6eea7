import { TIME_EPSILON } from './math.js';

/** A target that has not moved for this many of its steps is standing. */
const STANDING = 1.25;
/** A move that comes within this share of a step is none: the game draws the target between its steps after all. */
const TOO_SOON = 0.4;
/** Seconds that are longer than that for any step. */
const LONG = 2;

/** The time that has passed for a target which moves only on fixed steps. It is told from the target's moves. */
export class StepClock {
  /** The seconds of one step; 0 if the target moves freely. */
  step = 0;
  /** The frame's seconds, and those of the steps that the target took in it. */
  frameDt = 0;
  dt = 0;
  /** Seconds since its last move, and the metres of each step then. */
  waited = LONG;
  stride = 0;

  /** @param move Whether the target has moved or turned in this frame, and by how many metres. */
  advance(move: { readonly moved: boolean; readonly metres: number }, frame: { readonly dt: number }): void {
    const { step } = this;
    const dt = (this.dt = this.frameDt = frame.dt);
    if (dt < TIME_EPSILON) return;
    this.waited = Math.min(this.waited + dt, LONG);
    if (!move.moved) {
      if (this.waited < STANDING * step) this.dt = 0;
      return;
    }
    // A long frame holds one of two numbers of steps, and the length of the move tells which.
    const fewest = Math.max(Math.floor(dt / step), 1);
    const steps =
      this.stride > 0 && dt > fewest * step && move.metres > (fewest + 0.5) * this.stride ? fewest + 1 : fewest;
    if (this.waited > TOO_SOON * step) this.dt = steps * step;
    this.stride = move.metres / steps;
    this.waited = 0;
  }
}
