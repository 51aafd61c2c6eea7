// Turns every kind of path into one form, spans of rational polynomials, for `Track` to measure. three.js's curves
// evaluate the same shapes, but allocate as they do, and keep constant speed only to a table of 200 chords.

import type { Path } from '../../../../shared/definition.js';
import { degreeOf } from '../../../../shared/path-shape.js';

/** A term has the coefficients of x, y and z, each times the weight, and then that of the weight. */
export const TERM_WORDS = 4;

/** Polynomials in u, which runs from 0 to 1 along each span. */
export interface Spans {
  readonly count: number;
  /** How many terms each has. */
  readonly order: number;
  /** Writes a span's terms, by falling power, from `terms[at]` on. They must be zero before. */
  write(span: number, terms: Float64Array, at: number): void;
}

/** The spans are measured from the path's first point, so that a path far from the origin loses no digits. */
export function spansOf(path: Path): Spans {
  return path.kind === 'bSpline' || path.kind === 'nurbs' ? basisSpans(path) : cubicSpans(path);
}

/** Each span is a Hermite cubic. The kinds differ in its tangents. */
function cubicSpans({ kind = 'catmullRom', closed, points, tangents, alpha = 0.5 }: Path): Spans {
  const count = points.length;
  const stride = kind === 'bezier' ? 3 : 1;
  /** Four points in a row: a Bézier span's own, or else the span's ends between their neighbours. */
  const row = new Float64Array(12);
  const interval = (at: number): number =>
    ((row[at + 3] - row[at]) ** 2 + (row[at + 4] - row[at + 1]) ** 2 + (row[at + 5] - row[at + 2]) ** 2) ** (alpha / 2);

  function takePoint(i: number, at: number): void {
    // An open path is extended past each end by mirroring the point next to that end.
    const mirrored = !closed && (i < 0 || i >= count);
    const point = points[mirrored ? (i < 0 ? 0 : count - 1) : (i + count) % count];
    for (let axis = 0; axis < 3; axis++) {
      row[at + axis] = point[axis] - points[0][axis];
      if (mirrored) row[at + axis] += point[axis] - points[i < 0 ? 1 : count - 2][axis];
    }
  }

  function write(span: number, terms: Float64Array, at: number): void {
    for (let k = 0; k < 4; k++) takePoint(kind === 'bezier' ? 3 * span + k : span - 1 + k, 3 * k);
    // Catmull-Rom knots are spaced by distance to the power `alpha` (Yuksel, Schaefer and Keyser, 2011).
    const own = kind === 'catmullRom' ? interval(3) : 0;
    const before = own && (interval(0) || own);
    const after = own && (interval(6) || own);
    for (let axis = 0; axis < 3; axis++) {
      const [a, b, c, d] = [row[axis], row[axis + 3], row[axis + 6], row[axis + 9]];
      const gap = kind === 'bezier' ? d - a : c - b;
      let [leave, arrive] = [gap, gap];
      if (kind === 'bezier') [leave, arrive] = [3 * (b - a), 3 * (d - c)];
      if (kind === 'hermite') [leave, arrive] = [tangents![span][axis], tangents![(span + 1) % count][axis]];
      if (own > 0) {
        leave = own * ((b - a) / before - (c - a) / (before + own) + gap / own);
        arrive = own * (gap / own - (d - b) / (own + after) + (d - c) / after);
      }
      terms[at + axis] = leave + arrive - 2 * gap;
      terms[at + axis + TERM_WORDS] = 3 * gap - 2 * leave - arrive;
      terms[at + axis + 2 * TERM_WORDS] = leave;
      terms[at + axis + 3 * TERM_WORDS] = kind === 'bezier' ? a : b;
    }
    terms[at + 4 * TERM_WORDS - 1] = 1;
  }

  return { count: (closed ? count : count - 1) / stride, order: 4, write };
}

/** De Boor's algorithm, run on polynomials. An open path's default knots pin it to its ends; a closed one's are even. */
function basisSpans(path: Path): Spans {
  const { points, closed, weights } = path;
  const degree = degreeOf(path);
  const count = points.length + (closed ? degree : 0);
  const knot = (i: number): number => path.knots?.[i] ?? (closed ? i : Math.min(Math.max(i, degree), count));
  /** The knot that each span starts at. */
  const starts: number[] = [];
  for (let k = degree; k < count; k++) if (knot(k) !== knot(k + 1)) starts.push(k);
  /** A polynomial for each control point of a span, laid out as the span is. */
  const size = (degree + 1) * TERM_WORDS;
  const rows = new Float64Array((degree + 1) * size);

  function write(span: number, terms: Float64Array, at: number): void {
    const k = starts[span];
    rows.fill(0);
    for (let j = 0; j <= degree; j++) {
      const i = (k - degree + j) % points.length;
      const constant = (j + 1) * size - TERM_WORDS;
      const weight = (rows[constant + 3] = weights?.[i] ?? 1);
      for (let axis = 0; axis < 3; axis++) rows[constant + axis] = (points[i][axis] - points[0][axis]) * weight;
    }
    for (let round = 1; round <= degree; round++) {
      for (let j = degree; j >= round; j--) {
        const low = knot(k - degree + j);
        const width = knot(k + 1 + j - round) - low;
        const start = (knot(k) - low) / width;
        const rate = (knot(k + 1) - knot(k)) / width;
        // Each round raises the power by one.
        for (let end = (j + 1) * size, n = end - (round + 1) * TERM_WORDS; n < end; n++) {
          const lower = n + TERM_WORDS;
          const raised = lower < end ? rate * (rows[lower] - rows[lower - size]) : 0;
          rows[n] = rows[n - size] + start * (rows[n] - rows[n - size]) + raised;
        }
      }
    }
    for (let n = 0; n < size; n++) terms[at + n] = rows[degree * size + n];
  }

  return { count: starts.length, order: degree + 1, write };
}
