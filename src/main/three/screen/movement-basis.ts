// Finds the directions in which a stick should move a character, as seen from the camera.

import type { Vec3 } from '../../../../shared/definition.js';
import { mismatch } from '../../../../shared/errors.js';
import type { CameraPose } from '../../core/api/pose.js';
import { Point } from '../../core/pose/pose.js';
import { copy, camera, setCamera, normalize } from './screen-camera.js';

/** The sine of the angle from the vertical within which the top of the picture takes over from the view axis. */
const STEEP = 0.25;
/** A cross product whose squared length is below this has no usable direction. */
const DEGENERATE = 1e-12;

const up = /* @__PURE__ */ new Point();

/**
 * The level directions in which "forward" and "right" on a stick should move a character, without shake. Both have length
 * 1, and are square to `pose.up`. Looking straight down, forward is the top of the picture.
 *
 * @param out Two vectors. It is returned.
 */
export function movementBasis<Out extends { readonly forward: Vec3; readonly right: Vec3 }>(
  pose: CameraPose,
  out: Out,
): Out {
  setCamera(pose, true, 'movementBasis');
  if (!out?.forward || !out.right) mismatch('movementBasis: out', 'two vectors, { forward, right }', out);
  const { ahead, top, right } = camera;
  up.x = up.z = 0;
  up.y = 1;
  if (pose.up) copy(up, pose.up);
  const rise = ahead.x * up.x + ahead.y * up.y + ahead.z * up.z;
  const level = Math.sqrt(Math.max(1 - rise * rise, 0));
  // With no roll the two agree, so the mix changes nothing. With roll, it keeps forward from spinning near the vertical.
  const share = Math.max(1 - level / STEEP, 0) * -Math.sign(rise);
  top.x = ahead.x + top.x * share;
  top.y = ahead.y + top.y * share;
  top.z = ahead.z + top.z * share;
  cross(right, top, up);
  // Upside down, there is one pitch at which the view axis and the top of the picture cancel out.
  if (right.x * right.x + right.y * right.y + right.z * right.z < DEGENERATE) cross(right, ahead, up);
  normalize(right);
  cross(ahead, up, right);
  copy(out.forward, ahead);
  copy(out.right, right);
  return out;
}

function cross(out: Vec3, a: Vec3, b: Vec3): void {
  out.x = a.y * b.z - a.z * b.y;
  out.y = a.z * b.x - a.x * b.z;
  out.z = a.x * b.y - a.y * b.x;
}
