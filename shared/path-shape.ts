// Checks the parts of a path that give its kind of curve, such as tangents and knots. Both threads check paths.

import type { Path } from './definition.js';
import { checkList, fail } from './errors.js';

/** What one part, or each of its items, must be. `checkValue` takes this as its shape. */
interface PartShape {
  readonly type: 'choice' | 'number' | 'vec3';
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

/** What each kind of path takes beside its points. The first is the default. */
const KINDS: Record<NonNullable<Path['kind']>, string[]> = {
  catmullRom: ['alpha'],
  linear: [],
  bezier: [],
  hermite: ['tangents'],
  bSpline: ['degree'],
  nurbs: ['degree', 'weights', 'knots'],
};

const PARTS: Record<string, PartShape> = {
  kind: { type: 'choice', options: Object.keys(KINDS) },
  alpha: { type: 'number', min: 0, max: 1 },
  degree: { type: 'number', min: 1, max: 7 },
  tangents: { type: 'vec3' },
  weights: { type: 'number', min: 0.001, max: 1000 },
  knots: { type: 'number' },
};

/** The parts that are lists, with an item for each point or knot. */
const LISTS = ['tangents', 'weights', 'knots'];

export const PATH_KEYS = ['points', 'closed', ...Object.keys(PARTS)];

/** The degree of a B-spline or NURBS: cubic, unless it says otherwise or has too few points. */
export function degreeOf({ degree, points }: Path): number {
  return degree ?? Math.min(3, points.length - 1);
}

/** Returns `plain` with a checked copy of each part of `given`, or throws. */
export function checkPathShape(
  plain: Path,
  given: Record<string, unknown>,
  at: string,
  check: (shape: PartShape, value: unknown, at: string) => unknown,
): Path {
  const path = { ...plain };
  for (const [key, shape] of Object.entries(PARTS)) {
    const [value, place] = [given[key], `${at}.${key}`];
    if (value === undefined) continue;
    const kind = path.kind ?? 'catmullRom';
    if (key !== 'kind' && !KINDS[kind].includes(key)) fail(place, `a path of kind "${kind}" has none`);
    const checked = LISTS.includes(key)
      ? checkList(value, place).map((item, i) => check(shape, item, `${place}[${i}]`))
      : check(shape, value, place);
    Object.assign(path, { [key]: checked });
  }

  const { kind, closed, tangents, weights, knots } = path;
  const [count, degree] = [path.points.length, degreeOf(path)];
  const need = (met: boolean, key: string, what: string): boolean => met || fail(`${at}.${key}`, `needs ${what}`);
  need(kind !== 'bezier' || count % 3 === (closed ? 0 : 1), 'points', `3 for each span${closed ? '' : ', and 1 more'}`);
  need(kind !== 'hermite' || tangents?.length === count, 'tangents', 'one for each point');
  need(!weights || weights.length === count, 'weights', 'one for each point');
  need(degree % 1 === 0 && degree < count, 'degree', 'a whole number under the count of points');
  if (knots) {
    need(!closed, 'knots', 'an open path');
    need(knots.length === count + degree + 1, 'knots', `${count + degree + 1} numbers: points + degree + 1`);
    need(knots.every((knot, i) => !(knot < knots[i - 1])) && knots[degree] < knots[count], 'knots', 'to rise');
  }
  return path;
}
