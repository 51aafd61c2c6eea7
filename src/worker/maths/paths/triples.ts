// Converts between vectors and the plain arrays that a path is written in. three.js's `toArray` and `fromArray` must
// see only typed arrays: after one plain array, V8 would box the numbers that they handle in every frame.

import type { Vector3 } from '../../core/math.js';

export function tripleOf({ x, y, z }: Vector3): [number, number, number] {
  return [x, y, z];
}

export function setFromTriple(out: Vector3, [x, y, z]: readonly number[]): Vector3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}
