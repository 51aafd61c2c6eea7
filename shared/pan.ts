// One frame of the `pan` node, on a record of words. The worker and the late correction both run it.

import { damp } from './damping.js';
import type { Vec3 } from './definition.js';
import { fields } from './fields.js';
import type { Input } from './pointer.js';
import { Triple } from './triple.js';

/**
 * `normal` is the index of the axis across the ground. `height` is the view's half height at the pivot and `distance` the
 * camera's from it, both at zoom 1. Zooms are logarithms. The state starts at `pivot`. The results are `scale`, which is
 * one over the zoom shown; the camera's `position`; the ground `underCursor`; and how far a flat view `reach`es.
 */
export const PAN = fields({
  normal: 1,
  perspective: 1,
  height: 1,
  distance: 1,
  aspect: 1,
  rotation: 4,
  minZoom: 1,
  maxZoom: 1,
  zoomHalfLife: 1,
  toCursor: 1,
  halfLife: 1,
  inertia: 1,
  edgeSize: 1,
  edgeSpeed: 1,
  min: 3,
  max: 3,
  pivot: 3,
  lag: 3,
  velocity: 3,
  zoom: 1,
  zoomLag: 1,
  scale: 1,
  position: 3,
  underCursor: 3,
  reach: 3,
});

/** Seconds: the half-life over which a drag's speed is averaged. */
const FLICK = 0.03;
/** A ray near the horizon is taken to meet the ground no more than this many times further off than usual. */
const FURTHEST = 10;

const lag = new Triple();
const move = new Triple();
const times = new Triple();
/** The camera's axes in the world. */
const axes = new Float64Array(9);
const [RIGHT, UP, BACK] = [0, 3, 6];
/** Points on the screen, and then the ground below each: from the pivot, at zoom 1. */
const points = new Float64Array(12);
const [PUSH, CURSOR, FROM, TO] = [0, 3, 6, 9];

export function stepPan(words: Float64Array, at: number, input: Readonly<Input>, step: { readonly dt: number }): void {
  const before = Math.exp(-words[at + PAN.zoom] - words[at + PAN.zoomLag]);
  stepZoom(words, at, input, step);
  const scale = (words[at + PAN.scale] = Math.exp(-words[at + PAN.zoom] - words[at + PAN.zoomLag]));
  findAxes(words, at + PAN.rotation);
  readPoints(words, at, input, step);
  for (let point = PUSH; point <= TO; point += 3) dropToGround(words, at, point);

  const { dragFrom, dragTo, grabbed } = input;
  const held = input.dragging || dragFrom.x !== dragTo.x || dragFrom.y !== dragTo.y;
  const inertia = words[at + PAN.inertia];
  times.x = words[at + PAN.halfLife];
  times.y = FLICK;
  times.z = inertia;
  for (let i = 0; i < 3; i++) {
    // Three things are damped at once: the smoothed push; a trail behind the drag, which gives its speed; and the coast.
    const velocity = grabbed ? 0 : words[at + PAN.velocity + i];
    const lagged = (lag.x = grabbed ? 0 : words[at + PAN.lag + i]);
    lag.y = (-velocity * FLICK) / Math.LN2;
    const toCoast = (lag.z = held ? 0 : (velocity * inertia) / Math.LN2);
    move.x = points[PUSH + i] * before;
    move.y = (points[FROM + i] - points[TO + i]) * before;
    move.z = 0;
    damp(lag, move, times, step);
    const zoomed = points[CURSOR + i] * (before - scale) * words[at + PAN.toCursor];
    const free = words[at + PAN.pivot + i] + (move.x + (lag.x - lagged) + move.y + (toCoast - lag.z) + zoomed);
    const low = words[at + PAN.min + i];
    const high = words[at + PAN.max + i];
    const bounded = low > high ? low / 2 + high / 2 : Math.min(Math.max(free, low), high);
    const pivot = i === words[at + PAN.normal] ? words[at + PAN.pivot + i] : bounded;
    const speed = Math.LN2 * (held ? -lag.y / FLICK : inertia > 0 ? lag.z / inertia : 0);
    words[at + PAN.pivot + i] = pivot;
    words[at + PAN.lag + i] = pivot === free ? lag.x : 0;
    words[at + PAN.velocity + i] = pivot === free ? speed : 0;

    const flat = words[at + PAN.perspective] === 0;
    const sides = Math.abs(axes[RIGHT + i]) * words[at + PAN.aspect] + Math.abs(axes[UP + i]);
    words[at + PAN.position + i] = pivot + axes[BACK + i] * words[at + PAN.distance] * (flat ? 1 : scale);
    words[at + PAN.underCursor + i] = pivot + points[CURSOR + i] * scale;
    words[at + PAN.reach + i] = flat ? sides * words[at + PAN.height] * scale : 0;
  }
}

/** Another node has put the pivot at `to`. What was carrying it the other way stops. */
export function holdBack(words: Float64Array, at: number, to: Readonly<Vec3>): void {
  for (let i = 0; i < 3; i++) {
    const place = i === 0 ? to.x : i === 1 ? to.y : to.z;
    const pushed = place - words[at + PAN.pivot + i];
    if (i === words[at + PAN.normal]) continue;
    words[at + PAN.pivot + i] = place;
    if (pushed * words[at + PAN.velocity + i] < 0) words[at + PAN.velocity + i] = 0;
    if (pushed * words[at + PAN.lag + i] > 0) words[at + PAN.lag + i] = 0;
  }
}

function stepZoom(words: Float64Array, at: number, input: Readonly<Input>, step: { readonly dt: number }): void {
  const last = words[at + PAN.zoom];
  const zoom = Math.min(Math.max(last + Math.log(input.zoom), words[at + PAN.minZoom]), words[at + PAN.maxZoom]);
  lag.x = words[at + PAN.zoomLag];
  move.x = zoom - last;
  times.x = times.y = times.z = words[at + PAN.zoomHalfLife];
  damp(lag, move, times, step);
  words[at + PAN.zoom] = zoom;
  words[at + PAN.zoomLag] = lag.x;
}

function findAxes(words: Float64Array, at: number): void {
  const w = words[at + 3];
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    axes[3 * i + i] = 1 - 2 * (words[at + j] * words[at + j] + words[at + k] * words[at + k]);
    axes[3 * i + j] = 2 * (words[at + i] * words[at + j] + words[at + k] * w);
    axes[3 * i + k] = 2 * (words[at + i] * words[at + k] - words[at + j] * w);
  }
}

function readPoints(words: Float64Array, at: number, input: Readonly<Input>, step: { readonly dt: number }): void {
  const { pan, cursor, hasCursor, dragFrom, dragTo } = input;
  points[PUSH] = pan.x;
  points[PUSH + 1] = pan.y;
  points[CURSOR] = hasCursor ? cursor.x : 0;
  points[CURSOR + 1] = hasCursor ? cursor.y : 0;
  points[FROM] = dragFrom.x;
  points[FROM + 1] = dragFrom.y;
  points[TO] = dragTo.x;
  points[TO + 1] = dragTo.y;
  const size = Math.min(words[at + PAN.edgeSize], 1);
  for (let i = 0; i < 2 && size > 0 && !input.dragging; i++) {
    const depth = Math.min(Math.max((Math.abs(points[CURSOR + i]) - 1) / size + 1, 0), 1);
    const speed = words[at + PAN.edgeSpeed] / (i === 0 ? words[at + PAN.aspect] : 1);
    points[PUSH + i] += Math.sign(points[CURSOR + i]) * depth * speed * step.dt;
  }
}

/** A push is measured at the middle of the screen, as if the view were flat, so that pushes add up. */
function dropToGround(words: Float64Array, at: number, point: number): void {
  const normal = words[at + PAN.normal] | 0;
  const x = points[point] * words[at + PAN.height] * words[at + PAN.aspect];
  const y = points[point + 1] * words[at + PAN.height];
  const side = axes[BACK + normal] < -1e-6 ? -1 : 1;
  const steepness = Math.max(axes[BACK + normal] * side, 1 / FURTHEST);
  const above = (axes[RIGHT + normal] * x + axes[UP + normal] * y) * side;
  const distance = words[at + PAN.distance];
  const spreads = point !== PUSH && words[at + PAN.perspective] !== 0 && distance > 0;
  const stretch = spreads ? 1 / Math.max(1 - above / steepness / distance, 1 / FURTHEST) : 1;
  const further = spreads ? (stretch - 1) * distance : above / steepness;
  for (let i = 0; i < 3; i++) {
    points[point + i] =
      i === normal ? 0 : (axes[RIGHT + i] * x + axes[UP + i] * y) * stretch - axes[BACK + i] * further;
  }
}
