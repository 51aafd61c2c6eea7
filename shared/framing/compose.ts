// Holds a subject within zones of the screen, for one frame. `words[at]` is a `COMPOSE` record.

import { damp } from '../damping.js';
import type { Vec3 } from '../definition.js';
import { get, put, rotate, Triple } from '../triple.js';
import { fromScreen, solveTurn, toScreen, unturn, type Moment } from './projection.js';
import { COMPOSE as C, LENS } from './records.js';

const ray = new Triple();
const goal = new Triple();
const lag = new Triple();
const move = new Triple();
const times = new Triple();
const zone = { error: 0.5, move: 0.5, dead: 0.5, decay: 0.5 };

/**
 * Exact damping with a dead zone, for a steady move: the subject may come back to the zone, cross it, and leave by the
 * far side, all in one step. Outside it, the excess decays as in `damp`; `decay` is that function's x.
 */
function crossZone(): void {
  const { dead, decay } = zone;
  const way = zone.move < 0 ? -1 : 1;
  const speed = zone.move * way;
  let error = zone.error * way;
  let left = 1;
  if (!(decay < 1e9)) {
    error = Math.min(Math.max(error + speed, -dead), dead);
  } else if (decay < 1e-12) {
    error += speed;
  } else {
    let edge = -dead;
    const back = error < edge ? Math.log1p(((edge - error) * decay) / speed) / decay : 0;
    if (back < 1) {
      error = Math.max(error, edge);
      edge = dead;
      const inside = error < edge ? Math.min((edge - error) / speed, 1 - back) : 0;
      error += speed * inside;
      left = 1 - back - inside;
    }
    const lost = -Math.expm1(-decay * left);
    error += (edge - error + speed / decay) * lost;
  }
  zone.error = error * way;
}

/**
 * `goal` is where the subject belongs in the camera's axes, and `lag` leads from there to where it is.
 *
 * @param line From the eye to the subject. It becomes the camera's move.
 * @param stride The subject's move in this frame.
 */
export function composeByMoving(words: Float64Array, at: number, line: Vec3, stride: Vec3, moment: Moment): void {
  const lens = at + C.lens;
  const flat = words[lens + LENS.flat] !== 0;
  const live = words[at + C.live] !== 0;
  const distance = words[at + C.distance];
  rotate(line, words, at + C.frame, -1);
  rotate(stride, words, at + C.frame, -1);

  let depth = -line.z;
  if (distance >= 0) {
    lag.x = words[at + C.lag + 2];
    move.x = moment.carried ? 0 : distance - words[at + C.goal + 2] + stride.z;
    times.x = words[at + C.halfLife + 2];
    if (live) damp(lag, move, times, moment);
    depth = (words[at + C.goal + 2] = distance) + (words[at + C.lag + 2] = lag.x);
  }
  if (!flat) depth = Math.max(depth, 2 * words[lens + LENS.near]);
  line.z += depth;

  for (let axis = 0; axis < 2; axis++) {
    const half = words[lens + LENS.half] * (flat ? 1 : depth) * (axis ? 1 : words[lens + LENS.aspect]);
    const home = (words[at + C.screen + axis] + words[lens + LENS.shift + axis]) * half;
    const soft = words[at + C.soft + axis] * half;
    zone.error = words[at + C.lag + axis];
    zone.move = moment.carried ? 0 : (axis ? stride.y : stride.x) - home + words[at + C.goal + axis];
    zone.dead = words[at + C.dead + axis] * half;
    zone.decay = (moment.dt / Math.max(words[at + C.halfLife + axis], 0)) * Math.LN2;
    if (live) crossZone();
    const error = Math.min(Math.max(zone.error, -soft), soft);
    words[at + C.goal + axis] = home;
    words[at + C.lag + axis] = error;
    if (axis) line.y -= home + error;
    else line.x -= home + error;
  }
  rotate(line, words, at + C.frame, 1);
}

/** Sets `ray` to where a camera with these angles shows the subject. */
function look(words: Float64Array, at: number, line: Vec3, angles: Vec3): void {
  ray.x = line.x;
  ray.y = line.y;
  ray.z = line.z;
  unturn(ray, angles);
  toScreen(ray, words, at + C.lens);
}

/** Turns `angles` to show the subject at `ray`, a place on the screen. */
function turnTo(words: Float64Array, at: number, line: Vec3, angles: Vec3): void {
  ray.z = Math.sqrt(line.x * line.x + line.y * line.y + line.z * line.z);
  angles.z = Math.PI;
  fromScreen(ray, words, at + C.lens);
  solveTurn(line, ray, angles);
}

/** Turns `angles` just enough to bring the subject into the zone whose half sizes are at `words[sizes]`. */
function turnInto(words: Float64Array, at: number, sizes: number, line: Vec3, angles: Vec3): void {
  look(words, at, line, angles);
  const { x, y, z } = ray;
  const across = words[at + C.screen];
  const up = words[at + C.screen + 1];
  ray.x = Math.min(Math.max(x, across - words[sizes]), across + words[sizes]);
  // Behind the camera, its height on screen means nothing.
  ray.y = z > 0 ? Math.min(Math.max(y, up - words[sizes + 1]), up + words[sizes + 1]) : up;
  if (ray.x !== x || ray.y !== y || z <= 0) turnTo(words, at, line, angles);
}

/**
 * `goal` is the nearest yaw and pitch with the subject in the dead zone, `lag` leads from there to the camera's, and
 * `shown` is the subject's place on screen, which a teleport keeps.
 *
 * @param line From the eye to the subject.
 * @param angles Gets the yaw and pitch, in the horizon's frame.
 */
export function composeByTurning(words: Float64Array, at: number, line: Vec3, angles: Vec3, moment: Moment): void {
  const live = words[at + C.live] !== 0;
  rotate(line, words, at + C.frame, -1);
  get(move, words, at + C.goal);
  get(lag, words, at + C.lag);
  angles.x = move.x + lag.x;
  angles.y = move.y + lag.y;
  if (moment.carried && words[at + C.shown + 2] > 0) {
    get(ray, words, at + C.shown);
    turnTo(words, at, line, angles);
  }
  goal.x = angles.x;
  goal.y = angles.y;
  turnInto(words, at, at + C.dead, line, goal);

  move.x = moment.carried ? 0 : goal.x - move.x;
  move.y = moment.carried ? 0 : goal.y - move.y;
  if (moment.carried && words[at + C.shown + 2] > 0) {
    lag.x = angles.x - goal.x;
    lag.y = angles.y - goal.y;
  }
  move.z = lag.z = 0;
  if (live) damp(lag, move, get(times, words, at + C.halfLife), moment);
  angles.x = goal.x + lag.x;
  angles.y = goal.y + lag.y;
  if (words[at + C.soft] < Infinity) turnInto(words, at, at + C.soft, line, angles);

  lag.x = angles.x - goal.x;
  lag.y = angles.y - goal.y;
  put(goal, words, at + C.goal);
  put(lag, words, at + C.lag);
  look(words, at, line, angles);
  // Far off the screen, a place on it no longer tells the turn.
  if (Math.abs(ray.x) + Math.abs(ray.y) > 4) ray.z = 0;
  put(ray, words, at + C.shown);
}
