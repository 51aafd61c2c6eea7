import type { Vector3 } from '../math.js';
import type { Pose } from './pose.js';

/** What a pose is a picture of. */
export function subjectOf(pose: Pose): Vector3 {
  return pose.aimed ? pose.aim : pose.pivot;
}

/** False if the camera stands on its own pivot and aims at nothing. */
export function hasSubject(pose: Pose): boolean {
  const { x, y, z } = subjectOf(pose);
  const at = pose.position;
  return Math.abs(x - at.x) + Math.abs(y - at.y) + Math.abs(z - at.z) > 1e-5;
}
