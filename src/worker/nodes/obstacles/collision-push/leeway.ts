import { UNSET, type Vector3 } from '../../../core/math.js';
import { stayAwake } from '../../../core/pose/rest.js';

/** Seconds for which it waits before it goes back out. */
const HOLD = 0.3;
/** Metres. A limit that comes back to within this of the last one starts the wait again, as each step of a stair does. */
const SAME_LIMIT = 0.15;
/** Seconds for the speed to go half the way to the one that is wanted. */
const SPEED_HALF_LIFE = 0.04;
/** It aims to be in place this many seconds before a limit arrives, and takes at least as long to get there. */
const LEAD = 0.08;
/** Metres a second: the fastest that it plans to move, and the slowest that it goes back out. */
const TOP_SPEED = 15;
const LEAST_SPEED = 0.1;

/**
 * A length that obstacles cut short: that of the boom, or the camera's height under a ceiling. It closes in just in time
 * for the limits that are foreseen, holds a moment, and then eases back out.
 *
 * It keeps two vectors of state. `motion` has the metres that it falls short in x, its speed in y, and the full length in z.
 * `hold` has the limit that it may go back out to in x, the seconds left to wait in y, and the last nearest limit in z.
 */
export class Leeway {
  /** The length with no obstacle, and the length now. */
  full: number = UNSET;
  value: number = UNSET;
  /** Only a limit that holds now takes it below this. One that is yet to come, or that has gone, does not. */
  least: number = -Infinity;
  /** For `foresee`, a limit and the seconds until it comes. For `advance`, the limit that holds now. */
  limit: number = UNSET;
  seconds: number = UNSET;
  dt: number = UNSET;
  /** How much faster than the clock the wait and the way out go. */
  pace: number = UNSET;
  returnHalfLife: number = UNSET;
  scale: number = UNSET;
  /** The nearest limit that is foreseen, and the speed that meets all of them in time. */
  #nearest = UNSET;
  #urge = UNSET;
  /** The most that it can be now, and still meet all of them at its top speed. */
  #latest = UNSET;

  /** Takes up the state, once `full` is set. The value grows with the full length, but does not shrink with it. */
  begin(motion: Vector3): void {
    this.value = this.full - Math.max(motion.x - Math.max(motion.z - this.full, 0), 0);
    this.#nearest = this.#latest = this.full;
    this.#urge = 0;
  }

  foresee(): void {
    const limit = Math.max(this.limit, this.least);
    this.#nearest = Math.min(this.#nearest, limit);
    this.#urge = Math.max(this.#urge, (this.value - limit) / Math.max(this.seconds - LEAD, LEAD));
    this.#latest = Math.min(this.#latest, limit + TOP_SPEED * this.scale * Math.max(this.seconds - LEAD, 0));
  }

  advance(motion: Vector3, hold: Vector3): void {
    const { full, dt, pace, scale } = this;
    const nearest = Math.min(this.#nearest, Math.max(this.limit, this.least));
    const pressed =
      nearest < hold.x - 1e-6 || (hold.y > 0 && nearest < Math.min(hold.z - 1e-6, hold.x + SAME_LIMIT * scale));
    hold.y = pressed && nearest < full ? HOLD : Math.max(hold.y - dt * pace, 0);
    hold.x = hold.y > 0 ? Math.min(hold.x, nearest) : nearest;
    hold.z = nearest;

    const before = Math.max(this.value, Math.min(this.least, this.limit, full));
    const room = hold.x - before;
    const outward = room > 0 ? (room * pace * Math.LN2) / Math.max(this.returnHalfLife, 1e-3) + LEAST_SPEED * scale : 0;
    const wanted = this.#urge > 0 ? -Math.min(this.#urge, TOP_SPEED * scale) : Math.min(outward, TOP_SPEED * scale);
    const speed = motion.y + (wanted - motion.y) * (1 - 2 ** (-dt / SPEED_HALF_LIFE));
    const moved = before + speed * dt;
    this.value = Math.min(
      Math.max(moved, Math.min(before, nearest)),
      Math.max(before, hold.x),
      this.limit,
      this.#latest,
    );
    motion.x = full - this.value;
    motion.y = this.value === moved || (speed < 0 && this.value < moved) ? speed : 0;
    motion.z = full;
    if (dt > 0 && hold.y > 0 && this.value < nearest) stayAwake();
  }
}
