// Works out `pose.yaw` and `pose.pitch` from the pose's rotation, in the frame of its horizon.

import { Quaternion, type QuaternionLike } from 'three';
import { EXTRA_AT } from '../../../../shared/pose-fields.js';

const DEGREES = 180 / Math.PI;
/** A unit vector whose level part is shorter than this points straight up or down. */
const VERTICAL = 1e-7;

const horizon = new Quaternion();
const own = new Quaternion();
const heading = { yaw: NaN, pitch: NaN };

/** Returns a reused object. A pose with no extras has a horizon of four zeros, which `normalize` makes level. */
export function headingOf(rotation: QuaternionLike, extras: Float64Array): typeof heading {
  horizon.fromArray(extras, EXTRA_AT.horizon).normalize().invert();
  const { x, y, z, w } = own.set(rotation.x, rotation.y, rotation.z, rotation.w).premultiply(horizon);
  const backX = 2 * (x * z + w * y);
  const backZ = 1 - 2 * (x * x + y * y);
  const level = Math.sqrt(backX * backX + backZ * backZ);
  // Straight up or down, the picture's right gives the yaw.
  const yaw = level < VERTICAL ? Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z)) : Math.atan2(backX, backZ);
  // Adding 0 turns a negative zero into a plain one.
  heading.yaw = yaw * DEGREES + 0;
  heading.pitch = Math.atan2(2 * (w * x - y * z), level) * DEGREES + 0;
  return heading;
}
