// Holds each angle of a rotation between limits, measured from a target or the horizon. `limitRotation` uses it, and so
// does `setRotation`, whose limits meet. Angles are yaw, pitch and roll in degrees, held in x, y and z.

import type { Frame } from '../../core/authoring/define-node.js';
import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import type { Heading } from '../../core/pose/angles.js';
import { horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Target } from '../../core/targets.js';
import { clampToBox } from '../../maths/framing/clamp.js';
import { combine, fromAngleVector, inverseOf, toAngleVector, wrapAngles } from '../../maths/rotations.js';

export const referenceState = {
  seen: pin.boolean(),
  turn: pin.quaternion(undefined, 'How the target was last turned.', { hangsFrom: 'target' }),
};

interface ReferencePins {
  readonly target: Target | null;
  readonly state: ValuesOf<typeof referenceState>;
}

const angles = new Vector3();
const turn = new Quaternion();
const inverse = new Quaternion();

/** A node sets the limits for each frame, and then calls `apply`. */
export class TurnLimits {
  readonly min: Vector3 = new Vector3();
  readonly max: Vector3 = new Vector3();
  softEdge = 0;
  /** Turns the reference that the limits are measured from. */
  readonly offset: Vector3 = new Vector3();

  readonly #reference = new Quaternion();
  /** After `#clamp`: the rotation's own angles, the same within the limits, and what lay beyond the soft edge. */
  readonly #free = new Vector3();
  readonly #held = new Vector3();
  readonly #excess = new Vector3();

  /** Lifts every limit. */
  clear(): void {
    const { min, max } = this;
    min.x = min.y = min.z = -Infinity;
    max.x = max.y = max.z = Infinity;
  }

  /** Limits the pose's rotation. If the player steers the pose, it holds the heading back too. */
  apply({ target, state }: ReferencePins, pose: Pose, { heading }: Frame): void {
    if (target) state.turn.copy(target.quaternion);
    state.seen ||= target !== null;
    const horizon = horizonOf(pose);
    const reference = combine(this.#reference, state.seen ? state.turn : horizon, fromAngleVector(turn, this.offset));
    this.#clamp(pose.quaternion);
    if (!this.#held.equals(this.#free)) combine(pose.quaternion, reference, fromAngleVector(turn, this.#held));
    if (pose.steered) this.#holdBack(heading, horizon);
  }

  /** Only what lies beyond the soft edge is taken back: the rest would be softened again in every frame. */
  #holdBack(heading: Heading, horizon: Quaternion): void {
    const { yaw, pitch } = heading;
    const free = this.#free;
    const excess = this.#excess;
    angles.x = yaw;
    angles.y = pitch;
    angles.z = 0;
    this.#clamp(combine(turn, horizon, fromAngleVector(turn, angles)));
    if (excess.x === 0 && excess.y === 0) return;
    free.x -= excess.x;
    free.y -= excess.y;
    combine(turn, this.#reference, fromAngleVector(turn, free));
    toAngleVector(angles, combine(turn, inverseOf(inverse, horizon), turn));
    angles.x -= yaw;
    angles.y -= pitch;
    steer(heading, wrapAngles(angles));
  }

  #clamp(rotation: Quaternion): void {
    const free = toAngleVector(this.#free, combine(inverse, inverseOf(inverse, this.#reference), rotation));
    // The yaw goes by whole turns to the middle of its range, if both its limits are finite.
    const middle = this.min.x / 2 + this.max.x / 2;
    if (middle - middle === 0) free.x -= 360 * Math.round((free.x - middle) / 360);
    clampToBox(this.#held.copy(free), this, this.#excess.set(0, 0, 0));
  }
}

function steer(heading: Heading, by: Vector3): void {
  heading.yaw += by.x;
  heading.pitch += by.y;
}
