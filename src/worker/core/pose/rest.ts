// Judges whether a view's picture has stopped changing, so that a game can draw on demand.

import { EXTRA_AT, EXTRA_WORDS } from '../../../../shared/pose-fields.js';
import type { WordReader, Words } from '../../../../shared/words.js';
import { RADIANS, TIME_EPSILON, UNSET } from '../math.js';
import { extrasOf } from './extras.js';
import type { Pose } from './pose.js';

/** A camera has settled when it has less than this to go, in screen units: an eighth of a pixel at 1080 lines. */
const SETTLED = 2.5e-4;
/** Screen units a second. Slower than `STILL` is rounding error; faster than `BRISK` is never rest, however it slows. */
const STILL = 1e-5;
const BRISK = 0.01;
/** One calm frame could be the turning point of a swing, or a frame in which the game's physics did not step. */
const CALM_FRAMES = 3;

// A picture's words: the position, the rotation, then numbers whose changes are about screen units as they are.
const ROTATION = 3;
const LENS = 7;
const EXTRAS = 12;
const WORDS = EXTRAS + EXTRA_WORDS;

/** Views are evaluated one after another, and each takes this down when it begins. */
let expected = false;

/** Says that the picture may change later with no word from the game, as after a delay. Call it on each such tick. */
export function stayAwake(): void {
  expected = true;
}

/** What `Rest` needs of a view's tick. */
interface Step {
  readonly dt: number;
  readonly realDt: number;
  readonly aspect: number;
}

/** One view's judge. It compares each picture with the one before, and with the one at which the rest began. */
export class Rest {
  /** 0 while the picture moves. Each period of rest has a new number, so that a move between two results that are read still shows. */
  period = 0;
  #periods = 0;
  #calmFrames = 0;
  #now = new Float64Array(WORDS);
  #before = new Float64Array(WORDS);
  /** The picture when this rest began. */
  readonly #first = new Float64Array(WORDS);
  /** The last size, near and far; then half the picture's height, and the logarithms of that, of near and of far. */
  readonly #lens = new Float64Array(7);
  /** How many of the words have ever been in use. */
  #used = EXTRAS;
  /** How many screen units a metre and a quaternion's unit make, and the gap that `#measure` last found. */
  #perMetre = UNSET;
  #perTurn = UNSET;
  #gap = UNSET;
  /** Of the last frame in which time passed: its speed, its seconds, and whether it was calm. */
  #speed = 0;
  #dt = UNSET;
  #slowing = true;

  /** Comes before the view's nodes. A trial tick since the last frame, in any view, does not count. */
  begin(): void {
    expected = false;
  }

  /** @param timed Whether something is under way that ends by the clock, such as a blend. */
  judge(pose: Pose, step: Step, timed: boolean): void {
    this.#take(pose, step);
    this.#measure(this.#before);
    const { dt } = step;
    let calm = !timed;
    if (dt < TIME_EPSILON) {
      // A pause, in which only real time passes, holds all that runs by the clock. A frame of no time at all tells nothing.
      calm = this.#gap < STILL / 60 && (step.realDt > 0 || (calm && this.#slowing));
    } else {
      const speed = this.#gap / dt;
      // Damping closes a fixed share of its gap each second, so what is left is the speed over that rate.
      const rate = speed < BRISK ? Math.log(this.#speed / speed) / ((dt + this.#dt) / 2) : 0;
      // Once at rest the estimate is all rounding error, so only a rise in speed ends it.
      const slowing = this.period === 0 ? speed < SETTLED * rate : speed < 1.5 * this.#speed;
      this.#slowing = speed < STILL || (slowing && speed < BRISK);
      calm &&= this.#slowing;
      this.#speed = speed;
      this.#dt = dt;
    }
    if (this.period !== 0) this.#measure(this.#first);
    calm &&= !expected && (this.period === 0 || this.#gap < 2 * SETTLED);

    if (!calm) {
      this.period = this.#calmFrames = 0;
    } else if (this.period === 0 && ++this.#calmFrames === CALM_FRAMES) {
      this.period = ++this.#periods;
      this.#first.set(this.#now);
    }
  }

  capture(words: Words): void {
    words.push(this.period, this.#periods, this.#calmFrames, this.#used, this.#speed, this.#dt, +this.#slowing);
    words.push(...this.#now, ...this.#first);
  }

  resume(reader: WordReader): void {
    this.period = reader.int();
    this.#periods = reader.int();
    this.#calmFrames = reader.int();
    this.#used = reader.int();
    this.#speed = reader.number();
    this.#dt = reader.number();
    this.#slowing = reader.int() !== 0;
    this.#now.set(reader.take(WORDS));
    this.#first.set(reader.take(WORDS));
  }

  #take(pose: Pose, step: Step): void {
    const words = this.#before;
    this.#before = this.#now;
    this.#now = words;
    const flat = pose.projection === 'orthographic';
    const lens = this.#lens;
    const size = flat ? -pose.orthoHeight : pose.fov;
    if (size !== lens[0] || pose.near !== lens[1] || pose.far !== lens[2]) {
      lens[0] = size;
      lens[3] = flat ? pose.orthoHeight / 2 : Math.tan((pose.fov * RADIANS) / 2);
      lens[4] = Math.log(lens[3]);
      lens[5] = Math.log((lens[1] = pose.near));
      lens[6] = Math.log((lens[2] = pose.far));
    }
    const half = lens[3];
    pose.position.toArray(words);
    pose.quaternion.toArray(words, ROTATION);
    words[LENS] = lens[4];
    words[LENS + 1] = step.aspect;
    words[LENS + 2] = lens[5];
    words[LENS + 3] = lens[6];
    words[LENS + 4] = flat ? 1 : 0;
    // A move shows most on what is nearest, which is taken to be ten times as far as the near plane.
    this.#perMetre = 1 / (flat ? half : 10 * pose.near * half);
    this.#perTurn = flat ? 20 : 2 / Math.min(half, 1);
    if (pose.givenExtras) this.#used = WORDS;
    if (this.#used === WORDS) extrasOf(pose).write(words, EXTRAS);
    // The horizon shows only through the rotation.
    for (let i = 0; i < 4; i++) words[EXTRAS + EXTRA_AT.horizon + i] = 0;
    // A quaternion and its negative are one rotation, and nodes may give either.
    let dot = 0;
    for (let i = ROTATION; i < LENS; i++) dot += words[i] * this.#before[i];
    for (let i = ROTATION; i < LENS && dot < 0; i++) words[i] = -words[i];
  }

  #measure(other: Float64Array): void {
    const now = this.#now;
    let gap = 0;
    for (let i = 0; i < this.#used; i++) {
      const change = (now[i] - other[i]) * (i < ROTATION ? this.#perMetre : i < LENS ? this.#perTurn : 1);
      gap += change * change;
    }
    this.#gap = Math.sqrt(gap);
  }
}
