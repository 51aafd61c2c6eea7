// Converts places between a definition and the game, and rounds what is written.

import { Euler, MathUtils, Quaternion, Vector3 } from 'three';
import { round } from '../../common/numbers.js';
import type { Triple } from '../../model/types.js';
import type { Space } from './types.js';

export type Point = readonly [number, number, number];

/** A coordinate that has moved by less than this has not moved, and keeps all its digits. */
const UNMOVED = 1e-7;

export function worldSpace(origin: Point): Space {
  return { position: minus([0, 0, 0], origin), quaternion: [0, 0, 0, 1] };
}

export function toGame({ position, quaternion }: Space, point: Point): Triple {
  return plus(new Vector3(...point).applyQuaternion(new Quaternion(...quaternion)).toArray(), position);
}

export function fromGame({ position, quaternion }: Space, point: Point): Triple {
  return new Vector3(...minus(point, position)).applyQuaternion(new Quaternion(...quaternion).invert()).toArray();
}

export function plus(a: Point, b: Point, times = 1): Triple {
  return [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];
}

export function minus(a: Point, b: Point): Triple {
  return plus(a, b, -1);
}

export function between(a: Point, b: Point, share = 0.5): Triple {
  return plus(a, minus(b, a), share);
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(...minus(a, b));
}

/** Rounds each coordinate of `to`, but keeps any that is still that of `from`. */
export function rounded(to: Point, digits: number, from?: Point): Triple {
  return to.map((part, i) => (from && Math.abs(part - from[i]) < UNMOVED ? from[i] : round(part, digits))) as Triple;
}

/** Rounds yaw, pitch and roll to a tenth of a degree, within half a turn of 0. */
export function roundedAngles(to: Point, from?: Point): Triple {
  const wrapped = to.map((angle, i) => (angle === from?.[i] ? angle : angle - 360 * Math.round(angle / 360)));
  return rounded(wrapped as Triple, 1, from);
}

export function quaternionOf(angles: Point): Space['quaternion'] {
  const [yaw, pitch, roll] = angles.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(pitch, yaw, roll, 'YXZ')).toArray();
}

/** Returns the yaw and the pitch of a line, with no roll. */
export function bearingOf([x, y, z]: Point): Triple {
  const yaw = x === 0 && z === 0 ? 0 : Math.atan2(-x, -z);
  return [MathUtils.radToDeg(yaw), MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))), 0];
}

/** Reads a vector in any of the forms that a definition may give it. */
export function tripleOf(value: unknown): Triple | undefined {
  if (typeof value === 'number') return [value, value, value];
  const { x, y, z } = (value ?? {}) as Record<string, unknown>;
  const parts: unknown[] = Array.isArray(value) ? value : [x, y, z];
  return parts.length === 3 && parts.every((part) => typeof part === 'number') ? ([...parts] as Triple) : undefined;
}
