// Rotation arithmetic for the nodes that damp or limit angles, and for the framing solvers.
//
// Some of it has a counterpart in three.js that rounds differently. Stored recordings replay bit for bit, so the two are
// not interchangeable.

import { RADIANS, type Quaternion, type Vector3 } from '../core/math.js';
import { Angles, setFromAngles } from '../core/pose/angles.js';

const degrees = new Angles();

/** Turns `vector` by a rotation: from that rotation's own axes into the world's. */
export function rotate(vector: Vector3, rotation: Quaternion): Vector3 {
  return turnVector(vector, rotation, 1);
}

/** Turns `vector` back by a rotation: from the world's axes into that rotation's own. */
export function unrotate(vector: Vector3, rotation: Quaternion): Vector3 {
  return turnVector(vector, rotation, -1);
}

function turnVector(vector: Vector3, rotation: Quaternion, way: 1 | -1): Vector3 {
  const { x, y, z } = rotation;
  const w = rotation.w * way;
  const a = 2 * (y * vector.z - z * vector.y);
  const b = 2 * (z * vector.x - x * vector.z);
  const c = 2 * (x * vector.y - y * vector.x);
  vector.x += w * a + y * c - z * b;
  vector.y += w * b + z * a - x * c;
  vector.z += w * c + x * b - y * a;
  return vector;
}

/** Sets `out` to the rotation that undoes `rotation`. */
export function inverseOf(out: Quaternion, rotation: Quaternion): Quaternion {
  out.copy(rotation).w = -rotation.w;
  return out;
}

/** Sets `out` to `outer` after `inner`, of unit length. `out` may be either of them. */
export function combine(out: Quaternion, outer: Quaternion, inner: Quaternion): Quaternion {
  return toUnitTurn(out.multiplyQuaternions(outer, inner));
}

/** Sets `out` from an axis times radians. */
export function fromRotationVector(out: Quaternion, { x, y, z }: Vector3): Quaternion {
  const angle = Math.sqrt(x * x + y * y + z * z);
  const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  out.x = x * scale;
  out.y = y * scale;
  out.z = z * scale;
  out.w = Math.cos(angle / 2);
  return out;
}

/** Sets `out` from degrees of yaw, pitch and roll, held in x, y and z so that they can be damped or clamped together. */
export function fromAngleVector(out: Quaternion, angles: Vector3): Quaternion {
  degrees.yaw = angles.x;
  degrees.pitch = angles.y;
  degrees.roll = angles.z;
  return setFromAngles(out, degrees);
}

/** The reverse of `fromAngleVector`. Straight up or down, the yaw takes the whole turn and there is no roll. */
export function toAngleVector(out: Vector3, { x, y, z, w }: Quaternion): Vector3 {
  const backX = 2 * (x * z + w * y);
  const backZ = 1 - 2 * (x * x + y * y);
  const level = Math.sqrt(backX * backX + backZ * backZ);
  const vertical = level < 1e-7;
  out.x = Math.atan2(vertical ? 2 * (w * y - x * z) : backX, vertical ? 1 - 2 * (y * y + z * z) : backZ) / RADIANS;
  out.y = Math.atan2(2 * (w * x - y * z), level) / RADIANS;
  out.z = vertical ? 0 : Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)) / RADIANS;
  return out;
}

/** Brings each of three angles in degrees within half a turn of 0. */
export function wrapAngles(angles: Vector3): Vector3 {
  angles.x -= 360 * Math.round(angles.x / 360);
  angles.y -= 360 * Math.round(angles.y / 360);
  angles.z -= 360 * Math.round(angles.z / 360);
  return angles;
}

// These two stand in for three.js's `normalize`. In a long function V8 stops inlining, and then boxes the length.

/** Scales a quaternion to unit length. */
export function toUnitTurn(turn: Quaternion): Quaternion {
  const { x, y, z, w } = turn;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  turn.x = x / length;
  turn.y = y / length;
  turn.z = z / length;
  turn.w = w / length;
  return turn;
}

/** Scales a vector, which must not be zero, to unit length. */
export function toUnit(vector: Vector3): void {
  const { x, y, z } = vector;
  const length = Math.sqrt(x * x + y * y + z * z);
  vector.x = x / length;
  vector.y = y / length;
  vector.z = z / length;
}
