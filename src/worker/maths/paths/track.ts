// Measures a path, so that `rail` and the curved transitions can move along it by distance, and find its nearest place
// to a point.

import type { Path } from '../../../../shared/definition.js';
import { finite } from '../../../../shared/finite.js';
import { inRuns, runAtOnce, type Pieces } from '../../../../shared/pieces.js';
import { Words } from '../../../../shared/words.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { spansOf, TERM_WORDS, type Spans } from './spans.js';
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

/** About a millisecond's work. */
const SPANS_AT_A_TIME = 512;

// A piece's record: its span, the u at its two ends, and at its start the distance along the track and the point.
const SPAN = 0;
const FROM = 1;
const TO = 2;
const DISTANCE = 3;
const POINT = 4;
const PIECE_WORDS = 7;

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
  /** The gap at some place that counts. Nothing farther away than this needs trying. */
  bound = UNSET;
}

const sample = new Sample();
const { point, velocity } = sample;
const stretch = new Stretch();
const search = new NearestSearch();
/** One end of the range that a search is limited to. */
const rangeEnd = new Spot();

const tracks = new WeakMap<Path, Track>();

/** The track for a path. A path is frozen, so it is measured only once: beforehand, or in the first tick that sees it. */
export function trackOf(path: Path): Track {
  const track = tracks.get(path) ?? runAtOnce(measure(path));
  if (!finite(track.length)) throw new RangeError('the path is too long to measure');
  return track;
}

/** Measures a path for `trackOf`, a few spans at a time. */
export function* measure(path: Path): Pieces<Track> {
  if (path.points.length < 2) throw new RangeError('a path needs two or more points');
  const spans = spansOf(path);
  const track = new Track(path, spans);
  yield* inRuns(spans.count, SPANS_AT_A_TIME, (from, to) => track.addSpans(spans, from, to));
  tracks.set(path, track);
  return track;
}

/** A path of any kind, by distance along it. */
export class Track {
  /** Metres. */
  length: number = UNSET;
  readonly closed: boolean;
  /** The path's first point. */
  readonly origin: Vector3;
  /** By span, then by falling power: x, y, z and the weight. */
  readonly #terms: Float64Array;
  readonly #spanWords: number;
  /** A record for each piece, and one more for the end. A piece is named by the index of its first word. */
  readonly #pieces: Words;

  constructor(path: Path, { count, order }: Spans) {
    this.length = 0;
    this.closed = path.closed;
    this.origin = setFromTriple(new Vector3(), path.points[0]);
    this.#spanWords = order * TERM_WORDS;
    this.#terms = new Float64Array(count * this.#spanWords);
    this.#pieces = new Words((count * 2 ** LEAST_DEPTH + 1) * PIECE_WORDS);
  }

  /** Measures the next spans. */
  addSpans(spans: Spans, from: number, to: number): void {
    for (let span = from; span < to; span++) {
      spans.write(span, this.#terms, span * this.#spanWords);
      // Each quarter is checked against its two halves.
      for (let i = 0, parts = 2 ** (LEAST_DEPTH - 1); i < parts; i++) {
        const length = this.#lengthOf(span, i / parts, (i + 1) / parts);
        this.#divide(span, i / parts, (i + 1) / parts, length, LEAST_DEPTH, parts * length);
      }
    }
    if (to === spans.count) this.#addPiece(to - 1, 1, 1, 0);
  }

  /** Wraps `spot.distance` round a closed track, or stops it at the ends of an open one, and fills in the rest. */
  place(spot: Spot): void {
    const { length } = this;
    const pieces = this.#pieces.data;
    if (this.closed && length > 0) spot.distance = (spot.distance % length) + (spot.distance < 0 ? length : 0);
    const distance = (spot.distance = Math.min(Math.max(spot.distance, 0), length));
    search.distance = distance;
    const piece = this.#pieceAt();

    // Newton's method, kept inside a bracket, finds the u at which the wanted length of the piece has been covered.
    const span = pieces[piece + SPAN] | 0;
    const wanted = distance - pieces[piece + DISTANCE];
    const whole = pieces[piece + PIECE_WORDS + DISTANCE] - pieces[piece + DISTANCE];
    let low = (stretch.from = pieces[piece + FROM]);
    let high = pieces[piece + TO];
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

    const { data: pieces, length: end } = this.#pieces;
    search.distance = distance;
    this.#tryStart(this.#pieceAt());
    search.bound = limited ? search.bestGap : search.gap;

    // The first pass tries the ends of the pieces. The second looks inside each that is long enough to beat the best.
    for (let pass = 0; pass < 2; pass++) {
      for (let piece = 0; piece < end; piece += PIECE_WORDS) {
        this.#tryStart(piece);
        // The gap shrinks by no more than the distance gone, so a stretch that starts far off is passed over.
        const spare = 0.999 * search.gap - Math.min(search.bound, search.bestGap);
        const next = Math.min(piece + PIECE_WORDS, end - PIECE_WORDS);
        const whole = pieces[next + DISTANCE] - search.distance;
        if (spare > whole) {
          search.distance += spare;
          if (search.distance > length) break;
          piece = Math.max(piece, this.#pieceAt() - PIECE_WORDS);
          continue;
        }
        if (pass === 1) {
          const before = search.gap;
          this.#tryStart(next);
          if (next === piece || before + search.gap - whole > 2 * search.bestGap || !this.#searchPiece(piece)) continue;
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

  /** The piece that holds `search.distance`. */
  #pieceAt(): number {
    const pieces = this.#pieces.data;
    let first = 0;
    for (let last = this.#pieces.length / PIECE_WORDS - 2; first < last;) {
      const middle = (first + last + 1) >> 1;
      const start = pieces[middle * PIECE_WORDS + DISTANCE];
      if (start <= search.distance && start < this.length) first = middle;
      else last = middle - 1;
    }
    return first * PIECE_WORDS;
  }

  /** Makes the start of a piece the place being tried. */
  #tryStart(piece: number): void {
    const pieces = this.#pieces.data;
    const x = pieces[piece + POINT] - search.goal.x;
    const y = pieces[piece + POINT + 1] - search.goal.y;
    const z = pieces[piece + POINT + 2] - search.goal.z;
    search.gap = Math.sqrt(x * x + y * y + z * z);
    search.distance = pieces[piece + DISTANCE];
  }

  /**
   * Finds where the line to the goal is square to a piece, by false position (Illinois). Makes that the place being
   * tried.
   */
  #searchPiece(piece: number): boolean {
    const pieces = this.#pieces.data;
    const span = pieces[piece + SPAN] | 0;
    let low = (sample.u = pieces[piece + FROM]);
    this.#approach(span);
    let falling = search.slope;
    let high = (sample.u = pieces[piece + TO]);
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
    stretch.from = pieces[piece + FROM];
    stretch.to = sample.u;
    this.#measure(span);
    search.distance = stretch.length + pieces[piece + DISTANCE];
    return true;
  }

  /** Sets the search's gap and slope at `sample.u`. */
  #approach(span: number): void {
    this.#evaluate(span);
    const { x, y, z } = point.sub(search.goal);
    search.gap = Math.sqrt(x * x + y * y + z * z);
    search.slope = x * velocity.x + y * velocity.y + z * velocity.z;
  }

  /**
   * Halves a stretch of a span until its length has settled, and records each piece.
   * @param depth How many halvings of the span give one of its halves.
   */
  #divide(span: number, from: number, to: number, length: number, depth: number, spanLength: number): void {
    const middle = (from + to) / 2;
    const first = this.#lengthOf(span, from, middle);
    const second = this.#lengthOf(span, middle, to);
    const scale = Math.max(spanLength, first + second);
    const rounding = 1e-13 * (Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z));
    if (depth <= MOST_DEPTH && Math.abs(first + second - length) > SETTLED * scale + rounding) {
      this.#divide(span, from, middle, first, depth + 1, scale);
      this.#divide(span, middle, to, second, depth + 1, scale);
    } else if (depth > LEAST_DEPTH) {
      this.#addPiece(span, from, to, length);
    } else {
      this.#addPiece(span, from, middle, first);
      this.#addPiece(span, middle, to, second);
    }
  }

  #addPiece(span: number, from: number, to: number, length: number): void {
    sample.u = from;
    this.#evaluate(span);
    this.#pieces.push(span, from, to, this.length, point.x, point.y, point.z);
    this.length += length;
  }

  #lengthOf(span: number, from: number, to: number): number {
    stretch.from = from;
    stretch.to = to;
    this.#measure(span);
    return stretch.length;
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
    for (let i = span * this.#spanWords, end = i + this.#spanWords; i < end; i += TERM_WORDS) {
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
