// three.js's `toArray` and `fromArray` see only typed arrays on a frame's path. One plain array would make them box.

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
