import type { Path } from '../../../../shared/definition.js';
import { Vector3 } from '../../core/math.js';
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

/** Five-point Gauss–Legendre, from 0 to 1. */
const NODES = [0.046910077030668, 0.230765344947158, 0.5, 0.769234655052842, 0.953089922969332];
const WEIGHTS = [0.118463442528095, 0.239314335249683, 0.284444444444444, 0.239314335249683, 0.118463442528095];

/** The arguments and results of the private methods, which as doubles would be boxed. */
const at = { u: 0.5, from: 0.5, to: 0.5, length: 0.5, slope: 0.5, gap: 0.5, best: 0.5, found: 0.5 };
const point = new Vector3();
const velocity = new Vector3();
const goal = new Vector3();

const tracks = new WeakMap<Path, Track>();

/** A path is frozen, so it is measured once, in the first tick that sees it. */
export function trackOf(path: Path): Track {
  let track = tracks.get(path);
  if (!track) tracks.set(path, (track = new Track(path)));
  return track;
}

/** A path of any kind, by distance along it. */
export class Track {
  /** Metres. */
  readonly length: number = 0.5;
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
    at.u = 1;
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

    // Newton's method, kept inside a bracket.
    const span = this.#spans[piece];
    const wanted = distance - distances[piece];
    const whole = distances[piece + 1] - distances[piece];
    let low = (at.from = this.#from[piece]);
    let high = this.#to[piece];
    at.to = low + (whole > 0 ? ((high - low) * wanted) / whole : 0);
    for (let i = 0; i < 40; i++) {
      this.#measure(span);
      at.u = at.to;
      this.#evaluate(span);
      const excess = at.length - wanted;
      if (Math.abs(excess) <= 1e-11 * whole + 1e-15 * distance) break;
      if (excess > 0) high = at.to;
      else low = at.to;
      const next = at.to - excess / Math.sqrt(velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2);
      at.to = next > low && next < high ? next : (low + high) / 2;
    }
    spot.position.addVectors(point, this.origin);

    // A handle of no length stops the curve for an instant. Its direction is then that of a moment nearer the middle.
    if (velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2 <= 1e-16 * whole * whole) {
      at.u += at.u < 0.5 ? 1e-6 : -1e-6;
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
    goal.subVectors(to, this.origin);
    at.best = Infinity;
    at.found = distance;
    const limited = range < (this.closed ? length / 2 : length);
    for (let side = -1; limited && side <= 1; side += 2) {
      edge.distance = distance + side * range;
      this.place(edge);
      const { x, y, z } = point.sub(goal);
      at.gap = Math.sqrt(x * x + y * y + z * z);
      if (at.gap < at.best) at.found = edge.distance;
      at.best = Math.min(at.best, at.gap);
    }

    // First the corners of the pieces. Then the inside of each piece that is long enough to come nearer than the best.
    const points = this.#points;
    const distances = this.#distances;
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0, before = 0.5; i < distances.length; i++) {
        const x = points[3 * i] - goal.x;
        const y = points[3 * i + 1] - goal.y;
        const z = points[3 * i + 2] - goal.z;
        const gap = Math.sqrt(x * x + y * y + z * z);
        const reach = before + gap;
        before = at.gap = gap;
        at.length = distances[i];
        if (pass === 1) {
          if (i === 0 || reach - distances[i] + distances[i - 1] > 2 * at.best) continue;
          if (!this.#searchPiece(i - 1)) continue;
        }
        const away = Math.abs(at.length - distance);
        if (limited && (this.closed ? Math.min(away, length - away) : away) > range) continue;
        // Rounding must not let a corner beat the true foot beside it.
        if (at.gap > at.best * (pass === 1 ? 1 + 1e-14 : 1 - 1e-14)) continue;
        at.best = at.gap;
        at.found = at.length;
      }
    }
    spot.distance = at.found;
  }

  /** Finds where the line to `goal` is square to a piece, by false position (Illinois). Sets `at.gap` and `at.length`. */
  #searchPiece(piece: number): boolean {
    const span = this.#spans[piece];
    let low = (at.u = this.#from[piece]);
    this.#approach(span);
    let falling = at.slope;
    let high = (at.u = this.#to[piece]);
    this.#approach(span);
    let rising = at.slope;
    if (!(falling <= 0 && rising >= 0)) return false;
    for (let i = 0, side = 0; i < 40 && high - low > 1e-13; i++) {
      at.u = falling < 0 && rising > 0 ? low + ((high - low) * falling) / (falling - rising) : (low + high) / 2;
      this.#approach(span);
      if (at.slope === 0) break;
      if (at.slope < 0) {
        low = at.u;
        falling = at.slope;
        if (side < 0) rising /= 2;
      } else {
        high = at.u;
        rising = at.slope;
        if (side > 0) falling /= 2;
      }
      side = at.slope < 0 ? -1 : 1;
    }
    at.from = this.#from[piece];
    at.to = at.u;
    this.#measure(span);
    at.length += this.#distances[piece];
    return true;
  }

  #approach(span: number): void {
    this.#evaluate(span);
    const { x, y, z } = point.sub(goal);
    at.gap = Math.sqrt(x * x + y * y + z * z);
    at.slope = x * velocity.x + y * velocity.y + z * velocity.z;
  }

  #divide(span: number, from: number, to: number, depth: number, spanLength: number): void {
    const lengthOf = (a: number, b: number): number => {
      at.from = a;
      at.to = b;
      this.#measure(span);
      return at.length;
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
    at.u = from;
    this.#evaluate(span);
    this.#spans.push(span);
    this.#from.push(from);
    this.#to.push(to);
    this.#points.push(point.x, point.y, point.z);
    this.#distances.push(this.#distances.at(-1)! + length);
  }

  /** Sets `at.length` to the metres between `at.from` and `at.to`. */
  #measure(span: number): void {
    let sum = 0;
    for (let i = 0; i < NODES.length; i++) {
      at.u = at.from + (at.to - at.from) * NODES[i];
      this.#evaluate(span);
      sum += WEIGHTS[i] * Math.sqrt(velocity.x ** 2 + velocity.y ** 2 + velocity.z ** 2);
    }
    at.length = sum * (at.to - at.from);
  }

  /** Sets `point` and `velocity` at `at.u`, by Horner's rule. */
  #evaluate(span: number): void {
    const terms = this.#terms;
    const u = at.u;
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

const edge = new Spot();
