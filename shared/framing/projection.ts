// The projection solver's core: between a camera's own axes and the screen, and the turn that puts a point at a place on
// it. The main thread runs it too, for late poses, so it works on plain numbers: each thread has its own three.js classes.

import type { Vec3 } from '../definition.js';
import type { Rotation } from '../triple.js';
import { LENS } from './records.js';

/** What a solver knows of the frame. If `carried`, what has changed since the last one is a teleport. */
export interface Moment {
  dt: number;
  carried: boolean;
}

/** From the camera's axes to screen x and y, and depth. A point behind the camera lands far off, on its own side. */
export function toScreen(v: Vec3, words: Float64Array, lens: number): void {
  const half = words[lens + LENS.half] * (words[lens + LENS.flat] ? 1 : Math.max(-v.z, 1e-9));
  v.x = v.x / half / words[lens + LENS.aspect] - words[lens + LENS.shift];
  v.y = v.y / half - words[lens + LENS.shift + 1];
  v.z = -v.z;
}

/** From screen x and y, and a distance from the eye, to the camera's axes. */
export function fromScreen(v: Vec3, words: Float64Array, lens: number): void {
  const x = (v.x + words[lens + LENS.shift]) * words[lens + LENS.half] * words[lens + LENS.aspect];
  const y = (v.y + words[lens + LENS.shift + 1]) * words[lens + LENS.half];
  const flat = words[lens + LENS.flat] !== 0;
  const scale = flat ? 1 : v.z / Math.sqrt(x * x + y * y + 1);
  v.z = flat ? -Math.sqrt(Math.max(v.z * v.z - x * x - y * y, 1e-12)) : -scale;
  v.x = x * scale;
  v.y = y * scale;
}

/**
 * The yaw and pitch, with no roll, under which `line` runs along `ray` in the camera's axes, or comes nearest to it.
 *
 * @param angles Radians: yaw in x, pitch in y, and in z the steepest pitch allowed. What cannot be told is kept.
 */
export function solveTurn(line: Vec3, ray: Vec3, angles: Vec3): void {
  const level = Math.sqrt(line.x * line.x + line.z * line.z);
  const length = Math.sqrt(level * level + line.y * line.y);
  const upright = Math.sqrt(ray.y * ray.y + ray.z * ray.z);
  if (length < 1e-5) return;
  // Yaw leaves heights alone, so the pitch alone must bring the ray to the line's height. Of two answers, the flatter.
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
export function unturn(v: Vec3, angles: Vec3): void {
  const { x, y } = v;
  const z = x * Math.sin(angles.x) + v.z * Math.cos(angles.x);
  v.x = x * Math.cos(angles.x) - v.z * Math.sin(angles.x);
  v.y = y * Math.cos(angles.y) + z * Math.sin(angles.y);
  v.z = z * Math.cos(angles.y) - y * Math.sin(angles.y);
}

/** The rotation with a yaw of `angles.x` and a pitch of `angles.y`. */
export function setTurn(out: Rotation, angles: Vec3): void {
  const cy = Math.cos(angles.x / 2);
  const sy = Math.sin(angles.x / 2);
  const cp = Math.cos(angles.y / 2);
  const sp = Math.sin(angles.y / 2);
  out.x = cy * sp;
  out.y = sy * cp;
  out.z = -sy * sp;
  out.w = cy * cp;
}
