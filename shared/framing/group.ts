// Frames a group for one frame. `words[at]` is a `FIT` record.

import { damp } from '../damping.js';
import type { Vec3 } from '../definition.js';
import { SIGHT } from '../guide.js';
import { get, put, rotate, Triple } from '../triple.js';
import { Fit } from './fit.js';
import type { Moment } from './projection.js';
import { FIT as F, LENS, MEMBER } from './records.js';

/** The share of a loose fit's own lens within which a zoom that is easing back arrives. Pixel art needs it to arrive. */
const ARRIVED = 5e-4;

const fit = new Fit();
const center = new Triple();
const point = new Triple();
const lag = new Triple();
const times = new Triple();

/** Finds the members' weighted centre, and their spheres about it. A weight under 1 draws a member in toward it. */
function gather(words: Float64Array, at: number): void {
  const end = at + (words[at + 1] | 0);
  const fading = at + F.size + words[at + F.settled] * MEMBER.size;
  const joined = words[at + F.joined];
  const fade = joined * joined * (3 - 2 * joined);
  let heaviest = 0;
  let total = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) heaviest = Math.max(heaviest, words[i + MEMBER.weight]);
  center.x = center.y = center.z = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) {
    const weight = (words[i + MEMBER.weight] / heaviest) * (i < fading ? 1 : fade);
    const share = weight > 0 ? weight / (total += weight) : 0;
    get(point, words, i + SIGHT.position);
    center.x += (point.x - center.x) * share;
    center.y += (point.y - center.y) * share;
    center.z += (point.z - center.z) * share;
  }
  if (fit.spheres.length < end - at) fit.spheres = new Float64Array(2 * (end - at));
  fit.count = 0;
  for (let i = at + F.size; i < end; i += MEMBER.size) {
    const share = Math.min(words[i + MEMBER.weight] / Math.min(heaviest, 1), 1) * (i < fading ? 1 : fade);
    get(point, words, i + SIGHT.position);
    point.x = (point.x - center.x) * share;
    point.y = (point.y - center.y) * share;
    point.z = (point.z - center.z) * share;
    rotate(point, words, at + F.frame, -1);
    put(point, fit.spheres, 4 * fit.count);
    fit.spheres[4 * fit.count++ + 3] = words[at + F.radius] * share;
  }
}

/** Sets the eye's z, or `fit.half`, so that the outermost sphere touches the edge. A loose fit only ever backs off. */
function tighten(words: Float64Array, at: number): void {
  const { eye, spheres } = fit;
  const lens = at + F.lens;
  let clear = -Infinity;
  for (let i = 0; i < 4 * fit.count; i += 4) clear = Math.max(clear, spheres[i + 2] + spheres[i + 3]);
  // A little more, or rounding would put a lone point on the wrong side of the near plane.
  clear += 1.001 * words[lens + LENS.near];
  if (words[at + F.zooms]) {
    eye.z = Math.max(eye.z, clear);
    let narrow = words[at + F.least + 1];
    let wide = words[at + F.most + 1];
    fit.half = narrow;
    fit.measure(words, lens);
    for (let i = fit.short > 0 ? 50 : 0; i > 0; i--) {
      fit.half = Math.sqrt(narrow * wide);
      fit.measure(words, lens);
      if (fit.short > 0) narrow = fit.half;
      else wide = fit.half;
    }
  } else {
    const given = words[at + F.tight] ? -Infinity : eye.z;
    eye.z = 0;
    fit.measure(words, lens);
    eye.z = Math.max(Math.min(Math.max(fit.short, clear, words[at + F.least]), words[at + F.most]), given);
    fit.measure(words, lens);
  }
}

/** Moves `fit.eye` across by the least that brings the spheres into view, or centres them if they do not fit. */
function slideIn(words: Float64Array, at: number): void {
  const { eye, room } = fit;
  fit.measure(words, at + F.lens);
  eye.x = room[0] > room[1] ? (room[0] + room[1]) / 2 : Math.min(Math.max(eye.x, room[0]), room[1]);
  eye.y = room[2] > room[3] ? (room[2] + room[3]) / 2 : Math.min(Math.max(eye.y, room[2]), room[3]);
}

/** Damps the zoom toward `fit.half`, which becomes the zoom shown. */
function easeZoom(words: Float64Array, at: number, moment: Moment): void {
  const goal = fit.half;
  const least = words[at + F.least + 1];
  lag.x = words[at + F.lag + 3];
  point.x = moment.carried ? 0 : goal - words[at + F.goal + 3];
  times.x = words[at + F.halfLife + 3];
  if (words[at + F.live] !== 0) damp(lag, point, times, moment);
  if (words[at + F.tight] === 0) {
    // The zoom may use up the padding, but no more.
    lag.x = Math.max(lag.x, -goal * words[at + F.padding]);
    if (goal === least && Math.abs(lag.x) < ARRIVED * least) lag.x = 0;
  }
  words[at + F.goal + 3] = goal;
  words[at + F.lag + 3] = lag.x;
  fit.half = words[at + F.half] = Math.min(Math.max(goal + lag.x, least), words[at + F.most + 1]);
}

/** Damps the eye toward the middle of its room. `goal` leads there from the centre, and `lag` on to `fit.eye`. */
function trail(words: Float64Array, at: number, moment: Moment): void {
  const { eye, room } = fit;
  if (fit.slides) {
    eye.x = (room[0] + room[1]) / 2;
    eye.y = (room[2] + room[3]) / 2;
  }
  const moved = moment.carried ? 0 : 1;
  point.x = center.x - words[at + F.center];
  point.y = center.y - words[at + F.center + 1];
  point.z = center.z - words[at + F.center + 2];
  rotate(point, words, at + F.frame, -1);
  point.x = (point.x + eye.x - words[at + F.goal]) * moved;
  point.y = (point.y + eye.y - words[at + F.goal + 1]) * moved;
  point.z = (point.z + eye.z - words[at + F.goal + 2]) * moved;
  get(lag, words, at + F.lag);
  if (words[at + F.live] !== 0) damp(lag, point, get(times, words, at + F.halfLife), moment);
  put(eye, words, at + F.goal);
  put(lag, words, at + F.lag);
  eye.x += lag.x;
  eye.y += lag.y;
  eye.z += lag.z;
}

/** Gives way at once, and eases back. `goal` is the eye as it was given, and `lag` is how far it has given way. */
function giveWay(words: Float64Array, at: number, moment: Moment): void {
  const { eye } = fit;
  point.x = point.y = point.z = 0;
  get(lag, words, at + F.lag);
  if (words[at + F.live] !== 0) damp(lag, point, get(times, words, at + F.halfLife), moment);
  get(point, words, at + F.goal);
  eye.x += lag.x;
  eye.y += lag.y;
  eye.z = Math.max(eye.z, point.z + lag.z);
  if (fit.slides) slideIn(words, at);
  if (fit.slides && fit.short > 0 && words[at + F.led] !== 0) {
    // Only a group that the whole picture cannot hold is given up for its leader.
    fit.count = 1;
    fit.fill = 1;
    slideIn(words, at);
  }
  words[at + F.lag] = eye.x - point.x;
  words[at + F.lag + 1] = eye.y - point.y;
  words[at + F.lag + 2] = eye.z - point.z;
}

/**
 * Frames the members of the `FIT` record at `words[at]`, for one frame. `goal` leads from their centre to the eye in the
 * camera's axes, so an earlier node's turn swings the camera round them undamped.
 *
 * @param eye Where the camera is. It becomes where the camera goes.
 */
export function frameMembers(words: Float64Array, at: number, eye: Vec3, moment: Moment): void {
  const joinTime = words[at + F.joinTime];
  words[at + F.joined] = joinTime > 0 ? Math.min(words[at + F.joined] + moment.dt / joinTime, 1) : 1;
  gather(words, at);
  fit.eye.x = eye.x - center.x;
  fit.eye.y = eye.y - center.y;
  fit.eye.z = eye.z - center.z;
  rotate(fit.eye, words, at + F.frame, -1);
  fit.half = words[at + F.lens + LENS.half];
  fit.fill = 1 - words[at + F.padding];
  fit.slides = words[at + F.centers] !== 0;
  const tight = words[at + F.tight] !== 0;
  if (!tight) put(fit.eye, words, at + F.goal);
  tighten(words, at);
  easeZoom(words, at, moment);
  if (tight) trail(words, at, moment);
  else giveWay(words, at, moment);

  put(center, words, at + F.center);
  rotate(fit.eye, words, at + F.frame, 1);
  eye.x = fit.eye.x + center.x;
  eye.y = fit.eye.y + center.y;
  eye.z = fit.eye.z + center.z;
}
