// Fits spheres into a picture, exactly: each of its four edges is a plane, which is pushed in until it touches one.

import { damp } from '../damping.js';
import type { Vec3 } from '../definition.js';
import { SIGHT } from '../guide.js';
import { get, put, rotate, Triple } from '../triple.js';
import type { Moment } from './projection.js';
import { FIT as F, LENS, MEMBER } from './records.js';

/** Everything here is in the camera's axes, in which z points back. */
export class Fit {
  /** Each is x, y, z and a radius. */
  spheres: Float64Array = new Float64Array(64);
  count = 0;
  /** The lens's half height, and the share of the screen to fill. */
  half = 0.5;
  fill = 0.5;
  /** Whether the eye may move across. If not, it stays at its x and y. */
  slides = true;
  readonly eye: Vec3 = new Triple();
  /** After `measure`: the least and the most x from which all is in view at the eye's z, then the same for y. */
  readonly room: Float64Array = new Float64Array(4);
  /** After `measure`: how much further back the eye must be. Above 0 if they do not fit, whatever the projection. */
  short = 0.5;

  measure(words: Float64Array, lens: number): void {
    const { spheres, eye, room } = this;
    const flat = words[lens + LENS.flat] !== 0;
    this.short = -Infinity;
    for (let axis = 0; axis < 2; axis++) {
      const half = this.half * (axis ? 1 : words[lens + LENS.aspect]);
      const high = (words[lens + LENS.shift + axis] + this.fill) * half;
      const low = (words[lens + LENS.shift + axis] - this.fill) * half;
      const highSlant = flat ? 1 : Math.sqrt(1 + high * high);
      const lowSlant = flat ? 1 : Math.sqrt(1 + low * low);
      let least = -Infinity;
      let most = Infinity;
      for (let i = 0; i < 4 * this.count; i += 4) {
        const depth = flat ? 1 : eye.z - spheres[i + 2];
        least = Math.max(least, spheres[i + axis] - high * depth + spheres[i + 3] * highSlant);
        most = Math.min(most, spheres[i + axis] - low * depth - spheres[i + 3] * lowSlant);
      }
      room[2 * axis] = least;
      room[2 * axis + 1] = most;
      const place = axis ? eye.y : eye.x;
      const short = this.slides
        ? (least - most) / (2 * this.fill * half)
        : Math.max((least - place) / Math.max(high, 1e-3 * half), (place - most) / Math.max(-low, 1e-3 * half));
      this.short = Math.max(this.short, short);
    }
  }
}

const fit = new Fit();
const center = new Triple();
const point = new Triple();
const lag = new Triple();
const times = new Triple();

/** Finds the members' weighted centre, and their spheres about it. A weight under 1 draws a member in toward it. */
function gather(words: Float64Array, at: number): void {
  const end = at + (words[at + 1] | 0);
  let heaviest = 0;
  let total = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) heaviest = Math.max(heaviest, words[i + MEMBER.weight]);
  center.x = center.y = center.z = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) {
    const weight = words[i + MEMBER.weight] / heaviest;
    const share = weight > 0 ? weight / (total += weight) : 0;
    get(point, words, i + SIGHT.position);
    center.x += (point.x - center.x) * share;
    center.y += (point.y - center.y) * share;
    center.z += (point.z - center.z) * share;
  }
  if (fit.spheres.length < end - at) fit.spheres = new Float64Array(2 * (end - at));
  fit.count = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) {
    const share = Math.min(words[i + MEMBER.weight] / Math.min(heaviest, 1), 1);
    get(point, words, i + SIGHT.position);
    point.x = (point.x - center.x) * share;
    point.y = (point.y - center.y) * share;
    point.z = (point.z - center.z) * share;
    rotate(point, words, at + F.frame, -1);
    put(point, fit.spheres, 4 * fit.count);
    fit.spheres[4 * fit.count++ + 3] = words[at + F.radius] * share;
  }
}

/** Moves `fit.eye`, or sets `fit.half`, so that the outermost sphere touches the edge. */
function tighten(words: Float64Array, at: number): void {
  const { eye, room, spheres } = fit;
  const lens = at + F.lens;
  let clear = -Infinity;
  for (let i = 0; i < 4 * fit.count; i += 4) clear = Math.max(clear, spheres[i + 2] + spheres[i + 3]);
  // A little more, or rounding would put a lone point on the wrong side of the near plane.
  clear += 1.001 * words[lens + LENS.near];
  if (words[at + F.zooms]) {
    eye.z = Math.max(eye.z, clear);
    let narrow = words[at + F.least + 1];
    let wide = words[at + F.most + 1];
    for (let i = 0; i < 50; i++) {
      fit.half = Math.sqrt(narrow * wide);
      fit.measure(words, lens);
      if (fit.short > 0) narrow = fit.half;
      else wide = fit.half;
    }
  } else {
    eye.z = 0;
    fit.measure(words, lens);
    eye.z = Math.min(Math.max(fit.short, clear, words[at + F.least]), words[at + F.most]);
    fit.measure(words, lens);
  }
  if (!fit.slides) return;
  eye.x = (room[0] + room[1]) / 2;
  eye.y = (room[2] + room[3]) / 2;
}

/**
 * Frames the members of the `FIT` record at `words[at]`, for one frame. `goal` leads from their centre to the eye in the
 * camera's axes, so an earlier node's turn swings the camera round them undamped.
 *
 * @param eye Where the camera is. It becomes where the camera goes.
 */
export function frameMembers(words: Float64Array, at: number, eye: Vec3, moment: Moment): void {
  gather(words, at);
  fit.eye.x = eye.x - center.x;
  fit.eye.y = eye.y - center.y;
  fit.eye.z = eye.z - center.z;
  rotate(fit.eye, words, at + F.frame, -1);
  fit.half = words[at + F.lens + LENS.half];
  fit.fill = 1 - words[at + F.padding];
  fit.slides = words[at + F.centers] !== 0;
  tighten(words, at);

  const live = words[at + F.live] !== 0;
  const moved = moment.carried ? 0 : 1;
  point.x = center.x - words[at + F.center];
  point.y = center.y - words[at + F.center + 1];
  point.z = center.z - words[at + F.center + 2];
  rotate(point, words, at + F.frame, -1);
  point.x = (point.x + fit.eye.x - words[at + F.goal]) * moved;
  point.y = (point.y + fit.eye.y - words[at + F.goal + 1]) * moved;
  point.z = (point.z + fit.eye.z - words[at + F.goal + 2]) * moved;
  get(lag, words, at + F.lag);
  if (live) damp(lag, point, get(times, words, at + F.halfLife), moment);
  put(center, words, at + F.center);
  put(fit.eye, words, at + F.goal);
  put(lag, words, at + F.lag);
  eye.x = fit.eye.x + lag.x;
  eye.y = fit.eye.y + lag.y;
  eye.z = fit.eye.z + lag.z;
  rotate(eye, words, at + F.frame, 1);
  eye.x += center.x;
  eye.y += center.y;
  eye.z += center.z;

  lag.x = words[at + F.lag + 3];
  point.x = (fit.half - words[at + F.goal + 3]) * moved;
  times.x = words[at + F.halfLife + 3];
  if (live) damp(lag, point, times, moment);
  const half = (words[at + F.goal + 3] = fit.half) + (words[at + F.lag + 3] = lag.x);
  words[at + F.half] = Math.min(Math.max(half, words[at + F.least + 1]), words[at + F.most + 1]);
}
