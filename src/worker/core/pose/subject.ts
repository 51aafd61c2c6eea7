// What a pose is a picture of. Transitions swing round it, and keep it on screen.

import type { Vector3 } from '../math.js';
import type { Pose } from './pose.js';

/** The point that a pose aims at, or else its pivot. */
export function subjectOf(pose: Pose): Vector3 {
  return pose.aimed ? pose.aim : pose.pivot;
}
