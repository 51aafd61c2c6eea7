import { UNSET } from '../../../core/math.js';
import type { KeepOut } from '../../../features/collision/keep-out.js';
import type { Feeler } from './feeler.js';
import type { SubjectSpace } from './subject-space.js';

/** Shares of the keep-out radius, beyond it: the room behind at which the camera begins to rise, and the distance that it keeps. */
const BEGINS = 0.27;
const KEEPS = 0.4;
/** Seconds to go half the way up, and half the way back down. */
const HALF_LIVES = { up: 0.06, down: 0.2 };

/** Raises the camera over the subject's head as the room behind the subject runs out. */
export class Rise {
  /** Whether it keeps a little further off than it must. A camera that cannot turn to look down does not. */
  generous = true;
  /** The metres that the booms tried so far need. The caller sets it to 0 in each frame. */
  needed: number = UNSET;
  dt: number = UNSET;
  readonly #keepOut: KeepOut;

  constructor(keepOut: KeepOut) {
    this.#keepOut = keepOut;
  }

  /** Takes in the boom that the feeler has just tried. */
  foresee(feeler: Feeler, space: SubjectSpace): void {
    const { hinge, end, feet, arm, share } = feeler;
    const { radius } = this.#keepOut;
    const { from, to } = space;
    const begins = radius * (1 + (this.generous ? BEGINS : 0.05));
    from.x = hinge.x + (end.x - hinge.x) * share;
    from.y = hinge.y + (end.y - hinge.y) * share;
    from.z = hinge.z + (end.z - hinge.z) * share;
    const level = Math.sqrt((from.x - feet.x) ** 2 + (from.z - feet.z) ** 2);
    if (share === 1 || level >= begins) return;

    // A floor that stops the boom still leaves room behind, and the camera slides out along it instead.
    const out = (begins - level) / Math.max(Math.sqrt(arm.x * arm.x + arm.z * arm.z), 1e-9);
    to.copy(from);
    to.x += arm.x * out;
    to.z += arm.z * out;
    if (!space.sweep()) return;
    const room = level + space.probe.distance;
    const weight = Math.min((begins - room) / (begins - radius + 1e-9), 1);
    const kept = radius * (1 + (this.generous ? KEEPS : 0));
    const over = Math.min(this.#keepOut.height, feeler.crouch) + Math.sqrt(Math.max(kept * kept - room * room, 0));
    this.needed = Math.max(this.needed, weight * weight * (3 - 2 * weight) * (over - (from.y - feet.y)));
  }

  advance(state: { lift: number }): void {
    const { needed } = this;
    const lift =
      needed + (state.lift - needed) * 2 ** (-this.dt / (needed > state.lift ? HALF_LIVES.up : HALF_LIVES.down));
    state.lift = lift < 1e-4 ? 0 : lift;
  }
}
