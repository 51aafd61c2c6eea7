// Not three's `fromArray` and `toArray`: once a game has given those other kinds of array, they box every number.

import type { Quaternion, Vector3 } from 'three';

export function load(out: Vector3, words: Float64Array, at: number): Vector3 {
  out.x = words[at];
  out.y = words[at + 1];
  out.z = words[at + 2];
  return out;
}

export function store({ x, y, z }: Vector3, words: Float64Array, at: number): void {
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
}

export function loadTurn(out: Quaternion, words: Float64Array, at: number): Quaternion {
  out.x = words[at];
  out.y = words[at + 1];
  out.z = words[at + 2];
  out.w = words[at + 3];
  return out;
}

export function storeTurn({ x, y, z, w }: Quaternion, words: Float64Array, at: number): void {
  words[at] = x;
  words[at + 1] = y;
  words[at + 2] = z;
  words[at + 3] = w;
}
