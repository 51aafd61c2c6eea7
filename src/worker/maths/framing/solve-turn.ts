// Solves for the yaw and pitch that put a point at a given place in the picture. Angles here are radians.

import type { Quaternion, Vector3 } from '../../core/math.js';

/**
 * Finds the yaw and pitch, with no roll, under which `line` runs along `ray` in the camera's axes, or comes nearest to it.
 *
 * @param angles Radians: yaw in x, pitch in y, and in z the steepest pitch allowed. What cannot be told is kept.
 */
export function solveTurn(line: Vector3, ray: Vector3, angles: Vector3): void {
  const level = Math.sqrt(line.x * line.x + line.z * line.z);
  const length = Math.sqrt(level * level + line.y * line.y);
  const upright = Math.sqrt(ray.y * ray.y + ray.z * ray.z);
  if (length < 1e-5) return;
  // Yaw leaves heights alone, so the pitch alone must bring the ray to the line's height. Of two answers, it takes the flatter.
  if (upright > 1e-12) {
    const sine = ((line.y / length) * Math.sqrt(ray.x * ray.x + upright * upright)) / upright;
    const way = ray.z > 0 ? -1 : 1;
    const pitch = way * (Math.asin(Math.min(Math.max(sine, -1), 1)) - Math.atan2(ray.y, Math.abs(ray.z)));
    angles.y = Math.min(Math.max(pitch, -angles.z), angles.z);
  }
  if (level < 1e-4 * length) return;
  const ahead = -ray.y * Math.sin(angles.y) - ray.z * Math.cos(angles.y);
  const turn = Math.atan2(-line.x, -line.z) - Math.atan2(-ray.x, ahead) - angles.x;
  angles.x += turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
}

/** Takes `v` into the axes of a camera with that yaw and pitch. */
export function unturn(v: Vector3, angles: Vector3): void {
  const { x, y } = v;
  const z = x * Math.sin(angles.x) + v.z * Math.cos(angles.x);
  v.x = x * Math.cos(angles.x) - v.z * Math.sin(angles.x);
  v.y = y * Math.cos(angles.y) + z * Math.sin(angles.y);
  v.z = z * Math.cos(angles.y) - y * Math.sin(angles.y);
}

/** Sets `out` to the rotation with a yaw of `angles.x` and a pitch of `angles.y`. */
export function setTurn(out: Quaternion, angles: Vector3): void {
  const cy = Math.cos(angles.x / 2);
  const sy = Math.sin(angles.x / 2);
  const cp = Math.cos(angles.y / 2);
  const sp = Math.sin(angles.y / 2);
  out.x = cy * sp;
  out.y = sy * cp;
  out.z = -sy * sp;
  out.w = cy * cp;
}
