// Works out `pose.yaw` and `pose.pitch` from the pose's rotation, in the frame of its horizon.

import { EXTRA_AT } from '../../../../shared/pose-fields.js';
import { EXTRAS, type ViewPose } from './pose.js';

const DEGREES = 180 / Math.PI;
/** A unit vector whose level part is shorter than this points straight up or down. */
const VERTICAL = 1e-7;

/** @param tilted Whether the pose has extras, and so a horizon. */
export function findHeading(pose: ViewPose, tilted: boolean): void {
  const extras = pose[EXTRAS];
  const q = pose.quaternion;
  const hx = extras[EXTRA_AT.horizon];
  const hy = extras[EXTRA_AT.horizon + 1];
  const hz = extras[EXTRA_AT.horizon + 2];
  const hw = tilted ? extras[EXTRA_AT.horizon + 3] : 1;
  // This is the horizon's inverse times the rotation. It is written out so that no number is boxed.
  const x = hw * q.x - hx * q.w - hy * q.z + hz * q.y;
  const y = hw * q.y - hy * q.w - hz * q.x + hx * q.z;
  const z = hw * q.z - hz * q.w - hx * q.y + hy * q.x;
  const w = hw * q.w + hx * q.x + hy * q.y + hz * q.z;
  const backX = 2 * (x * z + w * y);
  const backZ = 1 - 2 * (x * x + y * y);
  const level = Math.sqrt(backX * backX + backZ * backZ);
  // Straight up or down, the picture's right gives the yaw. Adding 0 turns a negative zero into a plain one.
  const vertical = level < VERTICAL;
  pose.yaw =
    Math.atan2(vertical ? 2 * (w * y - x * z) : backX, vertical ? 1 - 2 * (y * y + z * z) : backZ) * DEGREES + 0;
  pose.pitch = Math.atan2(2 * (w * x - y * z), level) * DEGREES + 0;
}
