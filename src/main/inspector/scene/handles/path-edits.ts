// Moves, inserts and removes the points of a path of any kind. Each function returns a new path that is still valid.

import type { Path } from '../../../../../shared/definition.js';
import { readPath } from '../../common/paths.js';
import { between, distance, minus, plus, rounded, type Point } from './space.js';

/** What was read from each written path, so that a path that stays the same is measured once. */
const paths = new WeakMap<object, Path | undefined>();

export function pathOf(written: unknown): Path | undefined {
  if (typeof written !== 'object' || written === null) return undefined;
  if (!paths.has(written)) paths.set(written, readPath(written));
  return paths.get(written);
}

/** A path needs two points, so one point alone is written twice. */
export function isSingle({ points }: Path): boolean {
  return points.length === 2 && distance(points[0], points[1]) === 0;
}

/** Whether the curve is led by this point, and does not pass through it as a Bézier's anchor. */
export function isControl({ kind }: Path, index: number): boolean {
  return kind === 'bezier' && index % 3 !== 0;
}

/** A Bézier's anchor takes its control points along. */
export function movePoint(path: Path, index: number, to: Point, digits: number): Path {
  const { points, closed, kind } = path;
  if (isSingle(path)) return { ...path, points: [to, to] };
  const step = minus(to, points[index]);
  const beside = [index + 1, index === 0 && closed ? points.length - 1 : index - 1];
  const carried = kind === 'bezier' && !isControl(path, index) ? beside : [];
  const place = (point: Point, i: number): Point =>
    carried.includes(i) ? rounded(plus(point, step), digits, point) : point;
  return { ...path, points: points.map(place).with(index, to) };
}

/** Splits a Bézier span in the middle, by de Casteljau's algorithm, which keeps the curve as it is. */
export function splitSpan(path: Path, anchor: number, digits: number): Path {
  const { points } = path;
  const [a, b, c, d] = [0, 1, 2, 3].map((i) => points[(anchor + i) % points.length]);
  const [ab, bc, cd] = [between(a, b), between(b, c), between(c, d)];
  const [before, after] = [between(ab, bc), between(bc, cd)];
  const added = [ab, before, between(before, after), after, cd].map((point) => rounded(point, digits));
  return { ...path, points: points.toSpliced(anchor + 1, 2, ...added) };
}

/** Returns the number of the last point that the curve has as an anchor. */
export function lastAnchor({ kind, closed, points }: Path): number {
  return points.length - (kind === 'bezier' && closed ? 3 : 1);
}

/** Adds a point after the one numbered `after`, which for a Bézier must be an anchor. */
export function insertPoint(path: Path, after: number, point: Point, digits: number): Path {
  const { points, tangents, weights, knots, closed } = path;
  if (isSingle(path)) return { ...path, points: [points[0], point] };
  const at = after + 1;
  const [last, next] = [points[after], points[at] ?? (closed ? points[0] : undefined)];
  if (path.kind === 'bezier') {
    const toward = (other: Point, share: number): Point => rounded(between(point, other, share), digits);
    if (!next) return { ...path, points: [...points, toward(last, 2 / 3), toward(last, 1 / 3), point] };
    const added = [toward(last, 1 / 3), point, toward(points[(after + 3) % points.length], 1 / 3)];
    return { ...path, points: points.toSpliced(at + 1, 0, ...added) };
  }
  const tangent = rounded(next ? minus(between(last, next), last) : minus(point, last), digits);
  return {
    ...path,
    points: points.toSpliced(at, 0, point),
    ...(tangents && { tangents: tangents.toSpliced(at, 0, tangent) }),
    ...(weights && { weights: weights.toSpliced(at, 0, 1) }),
    ...(knots && { knots: withKnot(knots, points.length, at) }),
  };
}

/** Adds a knot in the middle of the span that is nearest to a new point, of those that the curve runs over. */
function withKnot(knots: readonly number[], count: number, at: number): number[] {
  const degree = knots.length - count - 1;
  const spans = knots.flatMap((knot, i) => (i >= degree && i < count && knot < knots[i + 1] ? i : []));
  const far = (span: number): number => Math.abs(span - at - (degree - 1) / 2);
  const span = spans.reduce((best, each) => (far(each) < far(best) ? each : best));
  return knots.toSpliced(span + 1, 0, (knots[span] + knots[span + 1]) / 2);
}

/**
 * Returns undefined if the path cannot do without that point.
 * @param least The fewest points that its node takes.
 */
export function removePoint(path: Path, index: number, least: number): Path | undefined {
  const { points, tangents, weights, knots, closed, degree } = path;
  const count = points.length;
  if (path.kind === 'bezier') {
    if (isControl(path, index) || count < (closed ? 9 : 7)) return undefined;
    if (index > 0) return { ...path, points: points.toSpliced(Math.min(index - 1, count - 3), 3) };
    return { ...path, points: closed ? [...points.slice(3, -1), points[2]] : points.slice(3) };
  }
  const order = knots ? knots.length - count : (degree ?? 0) + 1;
  if (count <= Math.max(least, order)) return undefined;
  return {
    ...path,
    points: points.toSpliced(index, 1),
    ...(tangents && { tangents: tangents.toSpliced(index, 1) }),
    ...(weights && { weights: weights.toSpliced(index, 1) }),
    ...(knots && { knots: knots.toSpliced(Math.min(Math.max(index + (order >> 1), order), count - 1), 1) }),
  };
}
