import { Quaternion, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';

const local = new Vector3();
const inverse = new Quaternion();

/**
 * Adds a push to a pose's shake, and the turn that goes with it: toward the push, and up for one that is backward. An
 * orthographic view only rolls, since any other turn would slide its layers apart.
 *
 * @param push Metres, in world axes.
 * @param feel `tilt` is in degrees a metre.
 */
export function addPush(push: Vector3, feel: { readonly tilt: number }, pose: Pose): void {
  const { shake, shakeAngles, scale } = pose.extras;
  const tilt = feel.tilt / scale;
  const { x, y, z } = local.copy(push).applyQuaternion(inverse.copy(pose.quaternion).conjugate());
  shake.add(push);
  shakeAngles.z -= (x * tilt) / 2;
  if (pose.projection === 'orthographic') return;
  shakeAngles.x -= x * tilt;
  shakeAngles.y += (y + z) * tilt;
}
