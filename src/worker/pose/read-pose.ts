import { POSE_AT, POSE_FIELDS, type PoseField } from '../../../shared/pose-fields.js';
import type { Pose } from './pose.js';

/** The inverse of `Pose.write`. For use between frames. */
export function readPose(pose: Pose, words: ArrayLike<number>, start = 0): Pose {
  for (const field of Object.keys(POSE_FIELDS) as PoseField[]) {
    const at = start + POSE_AT[field];
    if (field === 'orthographic') {
      pose.projection = words[at] === 0 ? 'perspective' : 'orthographic';
      continue;
    }
    const value = pose[field];
    if (typeof value === 'object') value.fromArray(words, at);
    else Object.assign(pose, { [field]: typeof value === 'boolean' ? words[at] !== 0 : words[at] });
  }
  return pose;
}
