// Rounds numbers, and reads vectors and rotations.

import { Euler, MathUtils, Quaternion } from 'three';

export const AXES = ['x', 'y', 'z'];

/** Returns the parts of a vector in any of the forms that a definition may have. One number stands for them all. */
export function partsOf(value: unknown, count: number): (number | undefined)[] {
  return AXES.slice(0, count).map((axis, i) => {
    if (typeof value !== 'object' || value === null) return typeof value === 'number' ? value : undefined;
    return (value as number[])[i] ?? (value as Record<string, number>)[axis];
  });
}

/** Rounds to some decimal places. Adding zero turns -0, which JSON cannot hold, into 0. */
export function round(value: number, digits: number): number {
  return Number(value.toFixed(digits)) + 0;
}

/** Returns the yaw, the pitch and the roll of a quaternion, in degrees. */
export function anglesOf(quaternion: readonly number[]): number[] {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion().fromArray(quaternion), 'YXZ');
  return [y, x, z].map(MathUtils.radToDeg);
}
