// Stores a collider's matrix as the position, quaternion and scale that it was made of. Those are fewer numbers, and a
// physics engine's are 32-bit floats, which the matrix's are not. The formula is part of version 2 of the recording
// format, so it is written out here and may not change with three.js.

import type { Turn } from '../collision/placed-collider.js';
import type { NumericCall } from './recording-format.js';

/** A position, a quaternion and a scale. */
export const PLACEMENT_NUMBERS = 10;

/** Their bits in a mask of those numbers. */
const POSITION = 0b111;
const QUATERNION = 0b1111000;

const isSingle = (value: number): boolean => Math.fround(value) === value;

/** The call that stores a move. It holds the whole matrix unless `turn` gives back every bit, as under a turned parent. */
export function colliderMove(collider: number, matrix: number[], turn: Turn | undefined): NumericCall {
  const whole = { call: 'moveCollider', collider, numbers: matrix } as const;
  if (!turn) return whole;
  const { quaternion: q, scale, normalized } = turn;
  const [position, quaternion] = [matrix.slice(9), [q.x, q.y, q.z, q.w]];
  const numbers = [...position, ...quaternion, scale.x, scale.y, scale.z];
  if (!matrixOf(numbers, normalized).every((value, i) => Object.is(value, matrix[i]))) return whole;
  const singles = (position.every(isSingle) ? POSITION : 0) | (quaternion.every(isSingle) ? QUATERNION : 0);
  return { ...whole, numbers, singles, normalized };
}

/** @param normalized Whether the quaternion is made a unit one first, as a shape's is. */
export function matrixOf([px, py, pz, x, y, z, w, sx, sy, sz]: number[], normalized: boolean): number[] {
  if (normalized) {
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    [x, y, z, w] = [x * inverse, y * inverse, z * inverse, w * inverse];
  }
  const [x2, y2, z2] = [x + x, y + y, z + z];
  const [xx, xy, xz, yy, yz, zz, wx, wy, wz] = [x * x2, x * y2, x * z2, y * y2, y * z2, z * z2, w * x2, w * y2, w * z2];
  // An object's matrix is multiplied by its parents', which turns -0 into 0. Adding -0 changes nothing.
  const zero = normalized ? -0 : 0;
  return [
    (1 - (yy + zz)) * sx + zero,
    (xy + wz) * sx + zero,
    (xz - wy) * sx + zero,
    (xy - wz) * sy + zero,
    (1 - (xx + zz)) * sy + zero,
    (yz + wx) * sy + zero,
    (xz + wy) * sz + zero,
    (yz - wx) * sz + zero,
    (1 - (xx + yy)) * sz + zero,
    px,
    py,
    pz,
  ];
}
