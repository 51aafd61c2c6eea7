// Vectors for the steps that both threads run. Each thread has its own copy of three.js's classes, so these use neither.

import type { Vec3 } from './definition.js';

export interface Rotation extends Vec3 {
  w: number;
}

/** A vector; or yaw, pitch and roll. */
export class Triple implements Vec3 {
  x = 0;
  y = 0;
  z = 0;
}

export function get(out: Vec3, words: Float64Array, at: number): Vec3 {
  out.x = words[at];
  out.y = words[at + 1];
  out.z = words[at + 2];
  return out;
}

export function put({ x, y, z }: Vec3, words: Float64Array, at: number): void {
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
}

export function turnBy(v: Vec3, { x, y, z, w }: Rotation): Vec3 {
  const a = 2 * (y * v.z - z * v.y);
  const b = 2 * (z * v.x - x * v.z);
  const c = 2 * (x * v.y - y * v.x);
  v.x += w * a + y * c - z * b;
  v.y += w * b + z * a - x * c;
  v.z += w * c + x * b - y * a;
  return v;
}

const turn = { x: 0.5, y: 0.5, z: 0.5, w: 0.5 };

/** Turns `v` by the quaternion at `words[at]`, or for `way` -1 back. */
export function rotate(v: Vec3, words: Float64Array, at: number, way: 1 | -1): void {
  turn.x = words[at];
  turn.y = words[at + 1];
  turn.z = words[at + 2];
  turn.w = words[at + 3] * way;
  turnBy(v, turn);
}
