// Converts between a rotation and its yaw, pitch and roll.

import { DEGREES, RADIANS, Vector3, type Quaternion } from '../math.js';

/** A direction of view, in degrees. Positive yaw turns left, and positive pitch looks up. */
export interface Heading {
  yaw: number;
  pitch: number;
}

/** A rotation in degrees, in Euler order YXZ. */
export class Angles implements Heading {
  yaw = 0;
  pitch = 0;
  roll = 0;
}

export function setFromAngles(out: Quaternion, angles: Readonly<Angles>): Quaternion {
  const yaw = (angles.yaw * RADIANS) / 2;
  const pitch = (angles.pitch * RADIANS) / 2;
  const roll = (angles.roll * RADIANS) / 2;
  const cy = Math.cos(yaw);
  const sy = Math.sin(yaw);
  const cp = Math.cos(pitch);
  const sp = Math.sin(pitch);
  const cr = roll === 0 ? 1 : Math.cos(roll);
  const sr = roll === 0 ? 0 : Math.sin(roll);
  out.x = cy * sp * cr + sy * cp * sr;
  out.y = sy * cp * cr - cy * sp * sr;
  out.z = cy * cp * sr - sy * sp * cr;
  out.w = cy * cp * cr + sy * sp * sr;
  return out;
}

/** A unit vector whose level part is shorter than this points straight up or down. */
const VERTICAL = 1e-7;

const axis = new Vector3();

/** The yaw and pitch that a rotation looks along. Straight up or down, the top of the picture gives the yaw. */
export function headingOf(rotation: Quaternion, out: Heading): void {
  axis.set(0, 0, 1).applyQuaternion(rotation);
  const level = Math.sqrt(axis.x * axis.x + axis.z * axis.z);
  out.pitch = Math.atan2(-axis.y, level) * DEGREES;
  if (level < VERTICAL) axis.set(0, axis.y > 0 ? -1 : 1, 0).applyQuaternion(rotation);
  out.yaw = Math.atan2(axis.x, axis.z) * DEGREES;
}
