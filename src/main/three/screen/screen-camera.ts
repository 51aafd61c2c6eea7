// The camera that the screen functions work with, set from a pose at the start of each call. They pass numbers in
// object fields and use the vector helpers below, because V8 allocates for a fraction that is passed as an argument, or
// read in a helper that has seen more than four classes of vector.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point, type ViewPose } from '../../core/pose/pose.js';
import { drawnBy } from '../drawn-by.js';

/** Starting a field at a fraction makes V8 store it as a float from the first, so that writes do not allocate. */
const FLOAT = 0.5;

class ScreenCamera {
  readonly position: Vec3 = new Point();
  /** The camera's axes, in the world. */
  readonly right: Vec3 = new Point();
  readonly top: Vec3 = new Point();
  readonly ahead: Vec3 = new Point();
  /** Half the picture's size: in metres if orthographic, and otherwise in metres for each metre of depth. */
  halfWidth = FLOAT;
  halfHeight = FLOAT;
  shiftX = FLOAT;
  shiftY = FLOAT;
  /** The clip planes. */
  near = FLOAT;
  far = FLOAT;
  orthographic = false;
  /** The rotation, as a quaternion. */
  qx = FLOAT;
  qy = FLOAT;
  qz = FLOAT;
  qw = FLOAT;
}

export const camera: ScreenCamera = /* @__PURE__ */ new ScreenCamera();

/** Sets `camera` to the pose as it is drawn, or if `steady`, to that pose without its shake. */
export function setCamera(pose: CameraPose, steady: boolean, caller: string): void {
  if (typeof pose?.ready !== 'boolean') mismatch(caller, 'a pose from read()', pose);
  // A pose that a game has put together itself may have no lens shift and no shake.
  const { position, quaternion, lensShift, shake, shakeAngles } = pose as ViewPose;
  const { right, top, ahead } = camera;
  copy(camera.position, position);
  camera.qx = quaternion.x;
  camera.qy = quaternion.y;
  camera.qz = quaternion.z;
  camera.qw = quaternion.w;
  if (steady && shake) removeShake(shake, shakeAngles);
  const { qx: x, qy: y, qz: z, qw: w } = camera;
  right.x = 1 - 2 * (y * y + z * z);
  right.y = 2 * (x * y + w * z);
  right.z = 2 * (x * z - w * y);
  top.x = 2 * (x * y - w * z);
  top.y = 1 - 2 * (x * x + z * z);
  top.z = 2 * (y * z + w * x);
  ahead.x = 0 - 2 * (x * z + w * y);
  ahead.y = 2 * (w * x - y * z);
  ahead.z = 2 * (x * x + y * y) - 1;
  camera.orthographic = pose.projection === 'orthographic';
  camera.halfHeight = camera.orthographic ? pose.orthoHeight / 2 : Math.tan((pose.fov * Math.PI) / 360);
  const lens = drawnBy.get(pose);
  if (lens) {
    lens.measure(pose);
    camera.halfWidth = camera.halfHeight * lens.aspect.drawn * lens.scaleX;
    camera.halfHeight *= lens.scaleY;
    camera.shiftX = lens.shiftX / lens.scaleX;
    camera.shiftY = lens.shiftY / lens.scaleY;
    camera.near = lens.near.drawn;
    camera.far = lens.far.drawn;
  } else {
    camera.halfWidth = camera.halfHeight * pose.aspect;
    camera.shiftX = lensShift ? lensShift.x : 0;
    camera.shiftY = lensShift ? lensShift.y : 0;
    camera.near = pose.near;
    camera.far = pose.far;
  }
}

/** Turns a screen position, with metres of depth in `z`, into the offset from the camera to that point. */
export function unproject(point: Vec3): void {
  const { right, top, ahead } = camera;
  const depth = point.z;
  const scale = camera.orthographic ? 1 : depth;
  const x = (point.x + camera.shiftX) * camera.halfWidth * scale;
  const y = (point.y + camera.shiftY) * camera.halfHeight * scale;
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
  // Dividing by the largest part first keeps the squares of a huge vector from overflowing.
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
  camera.position.x -= move.x;
  camera.position.y -= move.y;
  camera.position.z -= move.z;
  // Each pass multiplies by the inverse of one turn: roll, then pitch, then yaw.
  for (let i = 0; i < 3; i++) {
    const half = ((i === 0 ? angles.z : i === 1 ? angles.y : angles.x) * Math.PI) / -360;
    if (half === 0) continue;
    const { qx: x, qy: y, qz: z, qw: w } = camera;
    const cosine = Math.cos(half);
    const sine = Math.sin(half);
    camera.qx = x * cosine + sine * (i === 0 ? y : i === 1 ? w : -z);
    camera.qy = y * cosine + sine * (i === 0 ? -x : i === 1 ? z : w);
    camera.qz = z * cosine + sine * (i === 0 ? w : i === 1 ? -y : x);
    camera.qw = w * cosine - sine * (i === 0 ? z : i === 1 ? x : y);
  }
}
