import { Quaternion, Vector3 } from '../math.js';
import { Pose } from '../pose/pose.js';
import { subjectOf } from '../pose/subject.js';
import type { Tick } from './tick.js';

/** A subject may move across a camera's view by this many times its distance in a second, and by these metres more. */
const TOP_SPEED = { distances: 4, metres: 10 };

const live = new Vector3();
const inverse = new Quaternion();

/**
 * Keeps the subject of a camera in a blend from jumping, as it would when an enemy is released or another is chosen. The
 * camera's own picture does not show that, but a transition that goes round the subject would.
 */
export class SteadySubject {
  /** Whether `arm` has been measured since the camera was last alone on screen. */
  known = false;
  /** From the camera to its subject, in its own axes. */
  readonly arm: Vector3 = new Vector3();
  #copy: Pose | null = null;
  /** The view's count at the last `follow`, since a camera may be an end of two blends. */
  #followedAt = -1;

  /** Returns the pose, or a copy whose subject is on its way to the pose's. */
  follow(pose: Pose, step: { readonly dt: number }, tick: Tick): Pose {
    const { arm } = this;
    const dt = this.#followedAt === tick.count ? 0 : step.dt;
    this.#followedAt = tick.count;
    live.subVectors(subjectOf(pose), pose.position).applyQuaternion(inverse.copy(pose.quaternion).conjugate());
    const gap = Math.sqrt((live.x - arm.x) ** 2 + (live.y - arm.y) ** 2 + (live.z - arm.z) ** 2);
    const distance = Math.sqrt(arm.x * arm.x + arm.y * arm.y + arm.z * arm.z);
    const share = ((TOP_SPEED.distances * distance + TOP_SPEED.metres) * dt + 1e-6) / gap;
    const jumps = this.known && !tick.teleported && !pose.cut && share < 1 && gap < Infinity;
    this.known = gap < Infinity;
    if (!jumps) {
      if (this.known) arm.copy(live);
      return pose;
    }
    arm.x += (live.x - arm.x) * share;
    arm.y += (live.y - arm.y) * share;
    arm.z += (live.z - arm.z) * share;
    const copy = (this.#copy ??= new Pose()).copy(pose);
    copy.aim.copy(arm).applyQuaternion(pose.quaternion).add(pose.position);
    copy.aimed = true;
    return copy;
  }
}
