import { UNSET } from '../../../core/math.js';
import type { KeepOut } from '../../../features/collision/keep-out.js';
import type { Feeler } from './feeler.js';
import type { SubjectSpace } from './subject-space.js';

/** Shares of the keep-out radius, beyond it: the room behind at which the camera begins to rise, and the distance that it keeps. */
const BEGINS = 0.27;
const KEEPS = 0.4;
/** If the subject stays there, it slowly goes on up by this share of the boom's length, for a view of the surroundings. */
const AMPLE = 0.35;
/** Seconds to go half the way up, half of that further way, and half the way back down. */
const HALF_LIVES = { up: 0.06, further: 0.35, down: 0.2 };

/** Raises the camera over the subject's head as the room behind the subject runs out. */
export class Rise {
  /** Whether it keeps a little further off than it must. A camera that cannot turn to look down does not. */
  generous = true;
  /** The metres that the booms tried so far need, and that would be ample. The caller sets both to 0 in each frame. */
  needed: number = UNSET;
  ample: number = UNSET;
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
    const eased = weight * weight * (3 - 2 * weight);
    const further = this.generous && room < radius ? AMPLE * Math.min(2 - (2 * room) / radius, 1) : 0;
    this.needed = Math.max(this.needed, eased * (over - (from.y - feet.y)));
    this.ample = Math.max(this.ample, this.needed + further * Math.sqrt(arm.x * arm.x + arm.y * arm.y + arm.z * arm.z));
  }

  advance(state: { lift: number }): void {
    const { needed, ample, dt } = this;
    const quick = needed + (state.lift - needed) * 2 ** (-dt / HALF_LIVES.up);
    const slow =
      ample + (state.lift - ample) * 2 ** (-dt / (ample > state.lift ? HALF_LIVES.further : HALF_LIVES.down));
    const lift = Math.max(quick, slow);
    state.lift = lift < 1e-4 ? 0 : lift;
  }
}
