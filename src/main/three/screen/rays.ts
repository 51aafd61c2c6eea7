// Casts rays from the screen into the world, for picking and aiming.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point } from '../../core/pose/pose.js';
import { add, copy, camera, setCamera, normalize, unproject } from './screen-camera.js';

interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

const point = /* @__PURE__ */ new Point();

/**
 * The ray through a screen position (-1 to 1, y up) of the picture as it is drawn, shake included.
 *
 * @param out A three.js `Ray`, such as `raycaster.ray`, or any `{ origin, direction }`. It is returned.
 */
export function screenToRay<Out extends Ray>(pose: CameraPose, x: number, y: number, out: Out): Out {
  if (!Number.isFinite(x)) mismatch('screenToRay: x', 'a finite number of screen units', x);
  if (!Number.isFinite(y)) mismatch('screenToRay: y', 'a finite number of screen units', y);
  point.x = x;
  point.y = y;
  cast(pose, false, out, 'screenToRay');
  return out;
}

/**
 * The ray through the middle of the screen, without shake: where the player is aiming.
 *
 * @param out A three.js `Ray`, such as `raycaster.ray`, or any `{ origin, direction }`. It is returned.
 */
export function aimRay<Out extends Ray>(pose: CameraPose, out: Out): Out {
  point.x = point.y = 0;
  cast(pose, true, out, 'aimRay');
  return out;
}

function cast(pose: CameraPose, steady: boolean, out: Ray, caller: string): void {
  setCamera(pose, steady, caller);
  if (!out?.origin || !out.direction) mismatch(`${caller}: out`, 'a Ray, or { origin, direction }', out);
  point.z = camera.orthographic ? 0 : 1;
  unproject(point);
  if (camera.orthographic) add(camera.position, point);
  else normalize(point);
  copy(out.origin, camera.position);
  copy(out.direction, camera.orthographic ? camera.ahead : point);
}
