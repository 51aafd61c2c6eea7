// The camera that a screen function is working with. Its numbers are fields, so that no call boxes one. Its vectors
// and their helpers are this folder's own: V8 boxes numbers in a helper that has met more than four classes of vector.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point, type ViewPose } from '../../core/pose/pose.js';

class Eye {
  readonly position: Vec3 = new Point();
  /** The camera's axes, in the world. */
  readonly right: Vec3 = new Point();
  readonly top: Vec3 = new Point();
  readonly ahead: Vec3 = new Point();
  /** Half the picture's size: in metres if `flat`, else in metres for each metre of depth. */
  halfWidth = 0.5;
  halfHeight = 0.5;
  shiftX = 0.5;
  shiftY = 0.5;
  flat = false;
  /** The rotation. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  w = 0.5;
}

export const eye: Eye = /* @__PURE__ */ new Eye();

/** Sets `eye` to the camera as it is drawn, or if `steady` to that camera without its shake. */
export function lookThrough(pose: CameraPose, steady: boolean, caller: string): void {
  if (typeof pose?.ready !== 'boolean') mismatch(caller, 'a pose from read()', pose);
  // A pose that a game has put together itself may have no lens shift and no shake.
  const { position, quaternion, lensShift, shake, shakeAngles } = pose as ViewPose;
  const { right, top, ahead } = eye;
  copy(eye.position, position);
  eye.x = quaternion.x;
  eye.y = quaternion.y;
  eye.z = quaternion.z;
  eye.w = quaternion.w;
  if (steady && shake) removeShake(shake, shakeAngles);
  const { x, y, z, w } = eye;
  right.x = 1 - 2 * (y * y + z * z);
  right.y = 2 * (x * y + w * z);
  right.z = 2 * (x * z - w * y);
  top.x = 2 * (x * y - w * z);
  top.y = 1 - 2 * (x * x + z * z);
  top.z = 2 * (y * z + w * x);
  ahead.x = 0 - 2 * (x * z + w * y);
  ahead.y = 2 * (w * x - y * z);
  ahead.z = 2 * (x * x + y * y) - 1;
  eye.flat = pose.projection === 'orthographic';
  eye.halfHeight = eye.flat ? pose.orthoHeight / 2 : Math.tan((pose.fov * Math.PI) / 360);
  eye.halfWidth = eye.halfHeight * pose.aspect;
  eye.shiftX = lensShift ? lensShift.x : 0;
  eye.shiftY = lensShift ? lensShift.y : 0;
}

/** Turns a screen position, with metres of depth in `z`, into the way from the eye to that point. */
export function unproject(point: Vec3): void {
  const { right, top, ahead } = eye;
  const depth = point.z;
  const scale = eye.flat ? 1 : depth;
  const x = (point.x + eye.shiftX) * eye.halfWidth * scale;
  const y = (point.y + eye.shiftY) * eye.halfHeight * scale;
  point.x = right.x * x + top.x * y + ahead.x * depth;
  point.y = right.y * x + top.y * y + ahead.y * depth;
  point.z = right.z * x + top.z * y + ahead.z * depth;
}

export function copy(to: Vec3, from: Readonly<Vec3>): void {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

export function add(to: Vec3, more: Readonly<Vec3>): void {
  to.x += more.x;
  to.y += more.y;
  to.z += more.z;
}

export function normalize(v: Vec3): void {
  // By the largest part first, or the squares of a huge vector would overflow.
  const size = Math.max(Math.abs(v.x), Math.abs(v.y), Math.abs(v.z));
  const x = v.x / size;
  const y = v.y / size;
  const z = v.z / size;
  const length = Math.sqrt(x * x + y * y + z * z);
  v.x = x / length;
  v.y = y / length;
  v.z = z / length;
}

/** Undoes what the worker's `applyShake` did: a move in world axes, and a turn in the camera's own. */
function removeShake(move: Vec3, angles: Vec3): void {
  eye.position.x -= move.x;
  eye.position.y -= move.y;
  eye.position.z -= move.z;
  // Roll, pitch, then yaw.
  for (let i = 0; i < 3; i++) {
    const half = ((i === 0 ? angles.z : i === 1 ? angles.y : angles.x) * Math.PI) / -360;
    if (half === 0) continue;
    const { x, y, z, w } = eye;
    const cosine = Math.cos(half);
    const sine = Math.sin(half);
    eye.x = x * cosine + sine * (i === 0 ? y : i === 1 ? w : -z);
    eye.y = y * cosine + sine * (i === 0 ? -x : i === 1 ? z : w);
    eye.z = z * cosine + sine * (i === 0 ? w : i === 1 ? -y : x);
    eye.w = w * cosine - sine * (i === 0 ? z : i === 1 ? x : y);
  }
}
