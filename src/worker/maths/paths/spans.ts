// Turns every kind of path into one form, spans of rational polynomials, for `Track` to measure. three.js's curves
// evaluate the same shapes, but allocate as they do, and keep constant speed only to a table of 200 chords.

import type { Path } from '../../../../shared/definition.js';
import { degreeOf } from '../../../../shared/path-shape.js';

/** The coefficients of u⁰, u¹ and so on, for u from 0 to 1. */
type Polynomial = number[];

/** The polynomials for x, y and z, each times the weight; then the one for the weight. */
export type Span = Polynomial[];

type Point = readonly number[];

const AXES = [0, 1, 2];

/** The spans are measured from the path's first point, so that a path far from the origin loses no digits. */
export function spansOf(path: Path): Span[] {
  const { kind = 'catmullRom', closed } = path;
  const points = path.points.map((point) => minus(point, path.points[0]));
  if (kind === 'bSpline' || kind === 'nurbs') return basisSpans(path, points);

  const count = points.length;
  // An open path is extended past each end by mirroring the point next to that end.
  const at = (i: number): Point => {
    if (closed || (i >= 0 && i < count)) return points[(i + count) % count];
    const [end, inner] = i < 0 ? [points[0], points[1]] : [points[count - 1], points[count - 2]];
    return minus(end, minus(inner, end));
  };
  const stride = kind === 'bezier' ? 3 : 1;
  return Array.from({ length: (closed ? count : count - 1) / stride }, (_, span) => {
    const i = span * stride;
    const [from, to] = [at(i), at(i + stride)];
    if (kind === 'linear') return cubic(from, to, minus(to, from), minus(to, from));
    if (kind === 'hermite') return cubic(from, to, path.tangents![i], path.tangents![(i + 1) % count]);
    if (kind === 'bezier') return cubic(from, to, minus(at(i + 1), from, 3), minus(to, at(i + 2), 3));
    return catmullRom(at(i - 1), from, to, at(i + 2), path.alpha ?? 0.5);
  });
}

function minus(a: Point, b: Point, scale = 1): Point {
  return AXES.map((i) => (a[i] - b[i]) * scale);
}

/** The Hermite cubic between two points, with a tangent at each. */
function cubic(from: Point, to: Point, leave: Point, arrive: Point): Span {
  const gap = minus(to, from);
  const parts = AXES.map((i) => [
    from[i],
    leave[i],
    3 * gap[i] - 2 * leave[i] - arrive[i],
    leave[i] + arrive[i] - 2 * gap[i],
  ]);
  return [...parts, [1, 0, 0, 0]];
}

/** A Catmull-Rom span whose knots are spaced by distance to the power `alpha` (Yuksel, Schaefer and Keyser, 2011). */
function catmullRom(before: Point, from: Point, to: Point, after: Point, alpha: number): Span {
  const interval = (a: Point, b: Point): number => Math.hypot(...minus(a, b)) ** alpha;
  const own = interval(from, to);
  const tangent = (a: Point, b: Point, c: Point): Point => {
    const [first, second] = [interval(a, b) || own, interval(b, c) || own];
    const slope = (i: number): number =>
      (b[i] - a[i]) / first - (c[i] - a[i]) / (first + second) + (c[i] - b[i]) / second;
    return AXES.map((i) => (own > 0 ? own * slope(i) : 0));
  };
  return cubic(from, to, tangent(before, from, to), tangent(from, to, after));
}

/** De Boor's algorithm, run on polynomials. An open path's default knots pin it to its ends; a closed one's are even. */
function basisSpans(path: Path, points: Point[]): Span[] {
  const degree = degreeOf(path);
  const count = points.length + (path.closed ? degree : 0);
  const knots =
    path.knots ??
    Array.from({ length: count + degree + 1 }, (_, i) => (path.closed ? i : Math.min(Math.max(i, degree), count)));
  const spans: Span[] = [];
  for (let k = degree; k < count; k++) {
    if (knots[k] === knots[k + 1]) continue;
    const rows = Array.from({ length: degree + 1 }, (_, j): Span => {
      const i = (k - degree + j) % points.length;
      return [...points[i], 1].map((part) => [part * (path.weights?.[i] ?? 1), ...Array<number>(degree).fill(0)]);
    });
    for (let round = 1; round <= degree; round++) {
      for (let j = degree; j >= round; j--) {
        const low = knots[k - degree + j];
        const width = knots[k + 1 + j - round] - low;
        const [start, rate] = [(knots[k] - low) / width, (knots[k + 1] - knots[k]) / width];
        rows[j] = rows[j].map((b, part) => {
          const a = rows[j - 1][part];
          return a.map((_, n) => a[n] + start * (b[n] - a[n]) + (n > 0 ? rate * (b[n - 1] - a[n - 1]) : 0));
        });
      }
    }
    spans.push(rows[degree]);
  }
  return spans;
}
