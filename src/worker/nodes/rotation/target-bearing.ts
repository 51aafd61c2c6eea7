// Measures the way a target is heading, by its rotation or by its velocity, for `turnWith` and `recenter`. Angles are
// yaw, pitch and roll in degrees, held in x, y and z, and measured in the horizon.

import type { Frame } from '../../core/authoring/define-node.js';
import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, UNSET, Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Target } from '../../core/targets.js';
import { combine, inverseOf, toAngleVector, unrotate, wrapAngles } from '../../maths/rotations.js';
import { damp } from '../../maths/smoothing/damping.js';
import { evenOut, paceState } from '../../maths/smoothing/pace.js';

export const bearingState = {
  seen: pin.boolean(),
  place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
  direction: pin.direction(undefined, 'Its last move that was fast enough.', { hangsFrom: 'target' }),
  angles: pin.vec3(undefined, 'Its last yaw, pitch and roll.'),
  ...paceState,
};

interface BearingPins {
  readonly target: Target | null;
  readonly by: string;
  readonly minSpeed: number;
  readonly halfLife: number;
  readonly state: ValuesOf<typeof bearingState>;
}

/** Metres a second. Slower than this, a move has no direction to speak of. */
const CREEP = 1e-6;

const STILL = new Vector3();
const moved = new Vector3();
const local = new Vector3();
const angles = new Vector3();
const turn = new Quaternion();

/** What one frame shows of a target's bearing. The bearing itself is kept in the node's state, as `angles`. */
export class Bearing {
  /** How far the bearing turned in this frame. */
  readonly change: Vector3 = new Vector3();
  /** Whether the target teleported, or is seen for the first time. Its bearing then counts as unchanged. */
  jumped = false;
  /** Whether the node has a `minSpeed`, and the target is slower than that over the ground. */
  tooSlow = false;
  #byVelocity = false;
  #minSpeed = UNSET;
  readonly #halfLives = new Vector3();

  /** Updates the state, and this. With no target, the bearing is the horizon's own. */
  measure(pins: BearingPins, pose: Pose, frame: Frame): void {
    const { target, state } = pins;
    const halfLives = this.#halfLives;
    halfLives.x = halfLives.y = halfLives.z = pins.halfLife;
    this.#minSpeed = target ? pins.minSpeed : 0;
    this.#byVelocity = target !== null && pins.by === 'velocity';
    this.jumped = frame.teleported || !state.seen;
    moved.x = moved.y = moved.z = 0;
    if (target) {
      if (state.seen) evenOut(moved.subVectors(target.position, state.place), state, frame);
      else state.direction.set(0, 0, -1).applyQuaternion(target.quaternion);
      state.place.copy(target.position);
    }
    state.seen = true;

    const horizon = horizonOf(pose);
    const moving = this.#isMoving(moved, horizon, frame);
    if (this.#byVelocity) {
      if (moving) state.direction.copy(moved);
      anglesAlong(angles, unrotate(local.copy(state.direction), horizon));
    } else {
      toAngleVector(angles, combine(turn, inverseOf(turn, horizon), target ? target.quaternion : horizon));
    }
    wrapAngles(this.change.subVectors(angles, this.jumped ? angles : state.angles));
    state.angles.copy(angles);
    // A platform's turn has turned the camera already.
    if (target?.carried && !this.jumped) {
      const { x, y, z, w } = target.carried.turn;
      local.x = x;
      local.y = y;
      local.z = z;
      this.change.x -= 2 * Math.atan(unrotate(local, horizon).y / w) * DEGREES;
    }
  }

  /**
   * Damps a gap to the bearing as it was before `change`. A rotation changes through the frame, and a velocity at its
   * start.
   */
  settle(gap: Vector3, step: { readonly dt: number }): void {
    if (this.#byVelocity) damp(gap.sub(this.change), STILL, this.#halfLives, step);
    else damp(gap, this.change, this.#halfLives, step);
  }

  /** Whether a move over the ground is fast enough to count. It also sets `tooSlow`. */
  #isMoving(move: Vector3, horizon: Quaternion, { dt }: Frame): boolean {
    const { x, z } = unrotate(local.copy(move), horizon);
    const moving = dt > 0 && Math.sqrt(x * x + z * z) >= Math.max(this.#minSpeed, CREEP) * dt;
    this.tooSlow = !moving && dt > 0 && this.#minSpeed > 0;
    return moving;
  }
}

/** Sets `out` to the angles that look along a direction. */
function anglesAlong(out: Vector3, { x, y, z }: Vector3): void {
  out.x = (Math.atan2(-x, -z) * 180) / Math.PI;
  out.y = (Math.atan2(y, Math.sqrt(x * x + z * z)) * 180) / Math.PI;
  out.z = 0;
}
