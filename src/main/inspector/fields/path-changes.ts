// Changes a path's kind or its points, and keeps the parts that must go with them in step.

import type { Path } from '../../../../shared/definition.js';
import { round } from '../common/numbers.js';

export type PathKind = NonNullable<Path['kind']>;
type Point = Path['points'][number];

/** Returns `from + share * (a - b)`, without a tail of digits. */
const along = (from: Point, share: number, a: Point, b: Point): Point =>
  from.map((part, i) => round(part + share * (a[i] - b[i]), 6)) as unknown as Point;
const ZERO: Point = [0, 0, 0];

/** The tangent that a uniform Catmull-Rom curve has at each point. */
function tangentsOf(points: readonly Point[], closed: boolean): Point[] {
  return points.map((point, i) => {
    const [before, after] = [i - 1, i + 1].map((at) => points[closed ? (at + points.length) % points.length : at]);
    return along(ZERO, before && after ? 0.5 : 1, after ?? point, before ?? point);
  });
}

/** The points that a Hermite or a Bézier path runs through, with the tangent at each. Others get smooth tangents. */
function framesOf(path: Path): { points: readonly Point[]; tangents: readonly Point[] } {
  const { kind, points, closed } = path;
  if (kind !== 'bezier')
    return {
      points,
      tangents: path.tangents ?? tangentsOf(points, closed),
    };
  const through = points.filter((_, i) => i % 3 === 0);
  const tangentAt = (at: number): Point =>
    points[at + 1] ? along(ZERO, 3, points[at + 1], points[at]) : along(ZERO, 3, points[at], points[at - 1]);
  return { points: through, tangents: through.map((_, i) => tangentAt(3 * i)) };
}

/** Makes it another kind through the same points. A Bézier path gains or loses its control points. */
export function withKind(path: Path, kind: PathKind | undefined): Path {
  const { closed } = path;
  const { points, tangents } = framesOf(path);
  if (kind === 'hermite') return { kind, points, closed, tangents };
  if (kind !== 'bezier')
    return { kind, points, closed, degree: /bSpline|nurbs/.test(kind ?? '') ? path.degree : undefined };
  const spans = points.flatMap((point, i) => {
    const next = (i + 1) % points.length;
    if (next === 0 && !closed) return [point];
    return [point, along(point, 1 / 3, tangents[i], ZERO), along(points[next], -1 / 3, tangents[next], ZERO)];
  });
  return { kind, points: spans, closed };
}

export function withClosed(path: Path, closed: boolean): Path {
  const { kind, points } = path;
  if (closed === path.closed) return path;
  if (kind !== 'bezier') return { ...path, closed, knots: undefined };
  if (!closed) return { ...path, closed, points: points.slice(0, -2) };
  // The new span leaves the last point, and arrives at the first, without a corner.
  const [first, last] = [points[0], points.at(-1)!];
  const handles = [along(last, 1, last, points.at(-2)!), along(first, 1, first, points[1])];
  return { ...path, closed, points: [...points, ...handles] };
}

/** Adds a point after the last: straight on, or for a closed path half of the way back to the first. */
export function withNewPoint(path: Path): Path {
  const { kind, points, closed, tangents, weights } = path;
  const stride = kind === 'bezier' ? 3 : 1;
  const end = points.length - (closed ? stride : 1);
  const last = points[end];
  const next = closed ? along(last, 0.5, points[0], last) : along(last, 1, last, points[end - stride]);
  const [third, twoThirds, beyond] = [1 / 3, 2 / 3, 4 / 3].map((share) => along(last, share, next, last));
  const grown =
    kind !== 'bezier'
      ? [...points, next]
      : closed
        ? points.toSpliced(end + 2, 0, twoThirds, next, beyond)
        : [...points, third, twoThirds, next];
  return {
    ...path,
    points: grown,
    tangents: tangents && [...tangents, along(ZERO, 1, next, last)],
    weights: weights && [...weights, 1],
    knots: undefined,
  };
}

/** Removes a point. In a Bézier path, the point that it runs through goes together with its control points. */
export function withoutPoint(path: Path, index: number): Path {
  const { kind, points, closed, tangents, weights, degree } = path;
  const count = points.length;
  let gone = [index];
  if (kind === 'bezier') {
    const at = 3 * Math.round(index / 3);
    const start = closed ? at - 1 : Math.min(Math.max(at - 1, 0), count - 3);
    gone = [0, 1, 2].map((i) => (start + i + count) % count);
  }
  const keep = <Item>(list: readonly Item[]): Item[] => list.filter((_, i) => !gone.includes(i));
  const left = keep(points);
  if (left.length < (kind === 'bezier' ? 4 : 2)) throw new Error('A path needs two points to run through');
  // A closed Bézier path must still start at a point that it runs through.
  if (kind === 'bezier' && closed && gone.includes(0)) left.push(left.shift()!);
  return {
    ...path,
    points: left,
    tangents: tangents && keep(tangents),
    weights: weights && keep(weights),
    degree: degree && Math.min(degree, left.length - 1),
    knots: undefined,
  };
}
