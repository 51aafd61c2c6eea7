// Measures a path, so that `rail` and the curved transitions can move along it by distance, and find its nearest place
// to a point.

import type { Path } from '../../../../shared/definition.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { spansOf } from './spans.js';
import { setFromTriple } from './triples.js';

/** A place on a track: the question and the answer. Make one outside the tick, and reuse it. */
export class Spot {
  /** Metres along the track. */
  distance = 0;
  /** For `nearest`: only places within this many metres of `distance`, along the track, count. */
  range = Infinity;
  readonly position: Vector3 = new Vector3();
  /** A unit vector along the track, or zero if it has no length. */
  readonly tangent: Vector3 = new Vector3();
}

/** Each span is measured in pieces: at least 2³, and more where the sum has not settled to this share of its length. */
const LEAST_DEPTH = 3;
const MOST_DEPTH = 24;
const SETTLED = 1e-10;

/** A root search gives up after this many steps. */
const MOST_STEPS = 40;

/** The nodes and weights of five-point Gauss–Legendre quadrature, from 0 to 1. */
const NODES = [0.046910077030668, 0.230765344947158, 0.5, 0.769234655052842, 0.953089922969332];
const WEIGHTS = [0.118463442528095, 0.239314335249683, 0.284444444444444, 0.239314335249683, 0.118463442528095];

// The private methods pass their numbers in objects of the three classes below, since V8 would box them as arguments or
// results. A literal would not do: it shares its hidden class with any other that begins with the same keys.

/** A place on a span. `#evaluate` reads `u`, which runs from 0 to 1, and sets the point and its derivative. */
class Sample {
  u = UNSET;
  readonly point = new Vector3();
  readonly velocity = new Vector3();
}

/** A stretch of a span. `#measure` reads the u at its two ends, and sets its length in metres. */
class Stretch {
  from = UNSET;
  to = UNSET;
  length = UNSET;
}

/** The search for the place nearest to `goal`. */
class NearestSearch {
  readonly goal = new Vector3();
  /** The place being tried: metres along the track, and from the goal. `slope` is positive where that gap grows. */
  distance = UNSET;
  gap = UNSET;
  slope = UNSET;
  /** The same two lengths for the best place so far. */
  bestDistance = UNSET;
  bestGap = UNSET;
}

const sample = new Sample();
const { point, velocity } = sample;
const stretch = new Stretch();
const search = new NearestSearch();
/** One end of the range that a search is limited to. */
const rangeEnd = new Spot();

const tracks = new WeakMap<Path, Track>();

/** The track for a path. A path is frozen, so it is measured only once, in the first tick that sees it. */
export function trackOf(path: Path): Track {
  let track = tracks.get(path);
  if (!track) tracks.set(path, (track = new Track(path)));
  return track;
}

/** A path of any kind, by distance along it. */
export class Track {
  /** Metres. */
  readonly length: number = UNSET;
  readonly closed: boolean;
  /** The path's first point. */
  readonly origin: Vector3;
  /** By span, then by falling power: x, y, z and the weight. */
  readonly #terms: Float64Array;
  readonly #order: number;
  /** By piece: its span, and the u at its two ends. */
  readonly #spans: number[] = [];
  readonly #from: number[] = [];
  readonly #to: number[] = [];
  /** By piece, and one more for the end: the distance at its start, and that point. */
  readonly #distances: number[] = [0];
  readonly #points: number[] = [];

  constructor(path: Path) {
    if (path.points.length < 2) throw new RangeError('a path needs two or more points');
    const spans = spansOf(path);
    this.closed = path.closed;
    this.origin = setFromTriple(new Vector3(), path.points[0]);
    this.#order = spans[0][0].length;
    this.#terms = Float64Array.from(
      spans.flatMap((span) =>
        span[0]
          .map((_, n) => span.map((part) => part[n]))
          .toReversed()
          .flat(),
      ),
    );
    spans.forEach((_, span) => this.#divide(span, 0, 1, 0, 0));
    sample.u = 1;
    this.#evaluate(spans.length - 1);
    this.#points.push(point.x, point.y, point.z);
    this.length = this.#distances.at(-1)!;
    if (!Number.isFinite(this.length)) throw new RangeError('the path is too long to measure');
  }

  /** Wraps `spot.distance` round a closed track, or stops it at the ends of an open one, and fills in the rest. */
  place(spot: Spot): void {
    const { length } = this;
    const distances = this.#distances;
    if (this.closed && length > 0) spot.distance = (spot.distance % length) + (spot.distance < 0 ? length : 0);
    const distance = (spot.distance = Math.min(Math.max(spot.distance, 0), length));
    let piece = 0;
    for (let last = this.#spans.length - 1; piece < last;) {
      const middle = (piece + last + 1) >> 1;
      if (distances[middle] <= distance && distances[middle] < length) piece = middle;
      else last = middle - 1;
    }

    // Newton's method, kept inside a bracket, finds the u at which the wanted length of the piece has been covered.
    const span = this.#spans[piece];
    const wanted = distance - distances[piece];
    const whole = distances[piece + 1] - distances[piece];
    let low = (stretch.from = this.#from[piece]);
    let high = this.#to[piece];
    stretch.to = low + (whole > 0 ? ((high - low) * wanted) / whole : 0);
    for (let i = 0; i < MOST_STEPS; i++) {
      this.#measure(span);
      sample.u = stretch.to;
      this.#evaluate(span);
      const excess = stretch.length - wanted;
      if (Math.abs(excess) <= 1e-11 * whole + 1e-15 * distance) break;
      if (excess > 0) high = stretch.to;
      else low = stretch.to;
      const next = stretch.to - excess / Math.sqrt(velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2);
      stretch.to = next > low && next < high ? next : (low + high) / 2;
    }
    spot.position.addVectors(point, this.origin);

    // A handle of no length stops the curve for an instant. Its direction is then that of a moment nearer the middle.
    if (velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2 <= 1e-16 * whole * whole) {
      sample.u += sample.u < 0.5 ? 1e-6 : -1e-6;
      this.#evaluate(span);
    }
    const speed = Math.sqrt(velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2);
    spot.tangent.x = spot.tangent.y = spot.tangent.z = speed > 0 ? 1 / speed : 0;
    spot.tangent.multiply(velocity);
  }

  /** Sets `spot.distance` to that of the place nearest to a point. With a `range`, the ends of the range count too. */
  nearest(to: Vector3, spot: Spot): void {
    const { length } = this;
    const { distance, range } = spot;
    const goal = search.goal.subVectors(to, this.origin);
    search.bestGap = Infinity;
    search.bestDistance = distance;
    const limited = range < (this.closed ? length / 2 : length);
    for (let side = -1; limited && side <= 1; side += 2) {
      rangeEnd.distance = distance + side * range;
      this.place(rangeEnd);
      const { x, y, z } = point.sub(goal);
      search.gap = Math.sqrt(x * x + y * y + z * z);
      if (search.gap < search.bestGap) search.bestDistance = rangeEnd.distance;
      search.bestGap = Math.min(search.bestGap, search.gap);
    }

    // The first pass tries the ends of the pieces. The second looks inside each that is long enough to beat the best.
    const points = this.#points;
    const distances = this.#distances;
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0, before = UNSET; i < distances.length; i++) {
        const x = points[3 * i] - goal.x;
        const y = points[3 * i + 1] - goal.y;
        const z = points[3 * i + 2] - goal.z;
        const gap = Math.sqrt(x * x + y * y + z * z);
        const reach = before + gap;
        before = search.gap = gap;
        search.distance = distances[i];
        if (pass === 1) {
          if (i === 0 || reach - distances[i] + distances[i - 1] > 2 * search.bestGap) continue;
          if (!this.#searchPiece(i - 1)) continue;
        }
        const away = Math.abs(search.distance - distance);
        if (limited && (this.closed ? Math.min(away, length - away) : away) > range) continue;
        // Rounding must not let a corner beat the true foot beside it.
        if (search.gap > search.bestGap * (pass === 1 ? 1 + 1e-14 : 1 - 1e-14)) continue;
        search.bestGap = search.gap;
        search.bestDistance = search.distance;
      }
    }
    spot.distance = search.bestDistance;
  }

  /**
   * Finds where the line to the goal is square to a piece, by false position (Illinois). Makes that the place being
   * tried.
   */
  #searchPiece(piece: number): boolean {
    const span = this.#spans[piece];
    let low = (sample.u = this.#from[piece]);
    this.#approach(span);
    let falling = search.slope;
    let high = (sample.u = this.#to[piece]);
    this.#approach(span);
    let rising = search.slope;
    if (!(falling <= 0 && rising >= 0)) return false;
    for (let i = 0, side = 0; i < MOST_STEPS && high - low > 1e-13; i++) {
      sample.u = falling < 0 && rising > 0 ? low + ((high - low) * falling) / (falling - rising) : (low + high) / 2;
      this.#approach(span);
      if (search.slope === 0) break;
      if (search.slope < 0) {
        low = sample.u;
        falling = search.slope;
        if (side < 0) rising /= 2;
      } else {
        high = sample.u;
        rising = search.slope;
        if (side > 0) falling /= 2;
      }
      side = search.slope < 0 ? -1 : 1;
    }
    stretch.from = this.#from[piece];
    stretch.to = sample.u;
    this.#measure(span);
    search.distance = stretch.length + this.#distances[piece];
    return true;
  }

  /** Sets the search's gap and slope at `sample.u`. */
  #approach(span: number): void {
    this.#evaluate(span);
    const { x, y, z } = point.sub(search.goal);
    search.gap = Math.sqrt(x * x + y * y + z * z);
    search.slope = x * velocity.x + y * velocity.y + z * velocity.z;
  }

  /** Halves a stretch of a span until its length has settled, and records each piece. */
  #divide(span: number, from: number, to: number, depth: number, spanLength: number): void {
    const lengthOf = (a: number, b: number): number => {
      stretch.from = a;
      stretch.to = b;
      this.#measure(span);
      return stretch.length;
    };
    const middle = (from + to) / 2;
    const [halves, length] = [lengthOf(from, middle) + lengthOf(middle, to), lengthOf(from, to)];
    const scale = Math.max(spanLength, halves);
    const rounding = 1e-13 * (Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z));
    if (depth < LEAST_DEPTH || (depth < MOST_DEPTH && Math.abs(halves - length) > SETTLED * scale + rounding)) {
      this.#divide(span, from, middle, depth + 1, scale);
      this.#divide(span, middle, to, depth + 1, scale);
      return;
    }
    sample.u = from;
    this.#evaluate(span);
    this.#spans.push(span);
    this.#from.push(from);
    this.#to.push(to);
    this.#points.push(point.x, point.y, point.z);
    this.#distances.push(this.#distances.at(-1)! + length);
  }

  /** Sets `stretch.length` to the metres between `stretch.from` and `stretch.to`. */
  #measure(span: number): void {
    let sum = 0;
    for (let i = 0; i < NODES.length; i++) {
      sample.u = stretch.from + (stretch.to - stretch.from) * NODES[i];
      this.#evaluate(span);
      sum += WEIGHTS[i] * Math.sqrt(velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2);
    }
    stretch.length = sum * (stretch.to - stretch.from);
  }

  /** Sets `point` and `velocity` at `sample.u`, by Horner's rule. */
  #evaluate(span: number): void {
    const terms = this.#terms;
    const u = sample.u;
    let x = 0,
      y = 0,
      z = 0,
      w = 0,
      dx = 0,
      dy = 0,
      dz = 0,
      dw = 0;
    for (let i = span * this.#order * 4, end = i + this.#order * 4; i < end; i += 4) {
      dx = dx * u + x;
      dy = dy * u + y;
      dz = dz * u + z;
      dw = dw * u + w;
      x = x * u + terms[i];
      y = y * u + terms[i + 1];
      z = z * u + terms[i + 2];
      w = w * u + terms[i + 3];
    }
    const inverse = 1 / w;
    velocity.x = (dx - (point.x = x * inverse) * dw) * inverse;
    velocity.y = (dy - (point.y = y * inverse) * dw) * inverse;
    velocity.z = (dz - (point.z = z * inverse) * dw) * inverse;
  }
}
