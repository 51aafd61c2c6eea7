// Smooths over a modifier whose input cannot be eased.

import { Quaternion, Vector3 } from '../../core/math.js';
import { boundLens } from '../../core/pose/lens-bounds.js';
import type { Pose } from '../../core/pose/pose.js';
import { subjectOf } from '../../core/pose/subject.js';
import { Fade } from '../layers/layer.js';

/** These names are part of the snapshot format. */
export const STEP_FIELDS = ['age', 'fadeOut', 'move', 'turn', 'lens'] as const;
export const SUBJECT_FIELDS = ['pivot', 'aim'] as const;

const arm = new Vector3();
const weights = new Vector3();
const part = new Quaternion();

/**
 * Hides the step that a modifier makes in a camera's pose when it changes an input that cannot be eased. The step is measured
 * in the camera's own frame and taken back, and that correction then fades away.
 */
export class FadingStep extends Fade {
  override end = 0;
  readonly move: Vector3 = new Vector3();
  /** The moves of those two points, which transitions go round. */
  readonly pivot: Vector3 = new Vector3();
  readonly aim: Vector3 = new Vector3();
  readonly turn: Quaternion = new Quaternion();
  /** Field of view, near, far and orthographic height. */
  readonly lens: Float64Array = new Float64Array(4);

  /** Returns whether the two differ. */
  measure(before: Pose, after: Pose): boolean {
    part.copy(after.quaternion).conjugate();
    this.move.subVectors(before.position, after.position).applyQuaternion(part);
    this.pivot.subVectors(before.pivot, after.pivot).applyQuaternion(part);
    if (after.aimed) this.aim.subVectors(subjectOf(before), after.aim).applyQuaternion(part);
    this.turn.multiplyQuaternions(part, before.quaternion);
    this.lens.set((['fov', 'near', 'far', 'orthoHeight'] as const).map((key) => before[key] - after[key]));
    const moved = !before.position.equals(after.position) || !before.quaternion.equals(after.quaternion);
    return (
      (moved || this.lens.some((gap) => gap !== 0)) &&
      Number.isFinite(this.move.lengthSq() + this.pivot.lengthSq() + this.aim.lengthSq())
    );
  }

  /** At the weight of the last `weigh`. */
  apply(pose: Pose): void {
    const { weight, lens } = this;
    const { x, y, z, w } = this.turn;
    weights.x = weights.y = weights.z = weight;
    pose.position.add(arm.multiplyVectors(weights, this.move).applyQuaternion(pose.quaternion));
    pose.pivot.add(arm.multiplyVectors(weights, this.pivot).applyQuaternion(pose.quaternion));
    pose.aim.add(arm.multiplyVectors(weights, this.aim).applyQuaternion(pose.quaternion));
    const sine = Math.sqrt(x * x + y * y + z * z);
    const half = Math.atan(sine / w) * weight;
    const scale = sine > 0 ? Math.sin(half) / sine : 0;
    part.x = x * scale;
    part.y = y * scale;
    part.z = z * scale;
    part.w = Math.cos(half);
    pose.quaternion.multiply(part);
    pose.fov += lens[0] * weight;
    pose.near += lens[1] * weight;
    pose.far += lens[2] * weight;
    pose.orthoHeight += lens[3] * weight;
    boundLens(pose);
  }
}
