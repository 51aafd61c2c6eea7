import type { ViewGuard } from '../../core/world-host.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Tick } from '../../core/tree/tick.js';

const angles = new Angles();
const turn = new Quaternion();
const steady = new Vector3();
const scales = new Vector3();

function turnOf({ x, y, z }: Vector3): Quaternion {
  angles.yaw = x;
  angles.pitch = y;
  angles.roll = z;
  return setFromAngles(turn, angles);
}

/** Adds the shake to a view's output, as far as the colliders allow. The extras are left holding what was added. */
export function applyShake(pose: Pose, tick: Tick, guard: ViewGuard | undefined): void {
  const { position } = pose;
  const { shake, shakeAngles } = pose.extras;
  scales.x = scales.y = scales.z = tick.shakes.scale;
  shake.multiply(scales);
  shakeAngles.multiply(scales);
  const { x, y, z } = shakeAngles;
  if (x === 0 && y === 0 && z === 0 && shake.x === 0 && shake.y === 0 && shake.z === 0) return;

  const sum = x * x + y * y + z * z + (position.x + shake.x) + (position.y + shake.y) + (position.z + shake.z);
  if (sum - sum !== 0) {
    shake.copy(shakeAngles.set(0, 0, 0));
    return;
  }
  steady.copy(position);
  position.add(shake);
  pose.quaternion.multiply(turnOf(shakeAngles));
  guard?.sweepFrom(steady, pose, tick);
  shake.subVectors(position, steady);
}
