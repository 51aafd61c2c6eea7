// Projects a point in the world onto the screen, for labels and markers.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point } from '../../core/pose/pose.js';
import { copy, camera, setCamera } from './screen-camera.js';

/** A point that is nearer than this, or behind the camera, is projected as if it were this many metres ahead. */
const MIN_DEPTH = 1e-9;

const place = /* @__PURE__ */ new Point();

/**
 * Where a point is drawn, shake included. Returns whether that is on screen, and between `near` and `far`.
 *
 * @param out Gets the screen position (-1 to 1, y up), and in `z` the metres along the view axis. A point behind a
 * perspective camera lands far off, on its own side. It may be `point` itself.
 */
export function worldToScreen(pose: CameraPose, point: Readonly<Vec3> | readonly number[], out: Vec3): boolean {
  setCamera(pose, false, 'worldToScreen');
  if (Array.isArray(point)) {
    place.x = +point[0];
    place.y = +point[1];
    place.z = +point[2];
  } else if (point && typeof (point as Vec3).z === 'number') {
    copy(place, point as Vec3);
  } else {
    place.z = NaN;
  }
  const { position, right, top, ahead } = camera;
  const x = place.x - position.x;
  const y = place.y - position.y;
  const z = place.z - position.z;
  if (!Number.isFinite(x + y + z)) mismatch('worldToScreen: point', 'three finite numbers', point);
  if (typeof out !== 'object' || !out) mismatch('worldToScreen: out', 'a Vector3, or { x, y, z }', out);
  const depth = x * ahead.x + y * ahead.y + z * ahead.z;
  const scale = camera.orthographic ? 1 : Math.max(depth, MIN_DEPTH);
  const across = (x * right.x + y * right.y + z * right.z) / scale / camera.halfWidth - camera.shiftX;
  const upward = (x * top.x + y * top.y + z * top.z) / scale / camera.halfHeight - camera.shiftY;
  out.x = across;
  out.y = upward;
  out.z = depth;
  return pose.ready && Math.abs(across) <= 1 && Math.abs(upward) <= 1 && depth >= camera.near && depth <= camera.far;
}
