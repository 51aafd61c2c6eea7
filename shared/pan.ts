// One frame of the `pan` node, on a record of words. The worker and the late correction both run it.

import { damp } from './damping.js';
import type { Vec3 } from './definition.js';
import { fields } from './fields.js';
import type { Input } from './pointer.js';
import { Triple } from './triple.js';
import { copyWords } from './words.js';
import { stepZoom, ZOOM } from './zoom.js';

/**
 * `normal` is the index of the axis across the ground. `height` is the view's half height at the pivot and `distance` the
 * camera's from it, both at zoom 1. On `terrain`, `ground` is the height for the pivot and `level`
 * that of the ground under the cursor. The state starts at `pivot`; `pinned` says that the player last dragged or zoomed,
 * so the ground under the cursor must stay there. The results are the share by which a zoom has just `shrunk` the view;
 * `scale`, which is one over the zoom shown; the camera's `position`; the ground `underCursor`; and how far a flat view
 * `reach`es.
 */
export const PAN = fields({
  normal: 1,
  perspective: 1,
  height: 1,
  distance: 1,
  aspect: 1,
  rotation: 4,
  toCursor: 1,
  halfLife: 1,
  inertia: 1,
  edgeSize: 1,
  edgeSpeed: 1,
  min: 3,
  max: 3,
  terrain: 1,
  terrainHalfLife: 1,
  ground: 1,
  level: 1,
  following: 1,
  target: 3,
  warped: 1,
  pivot: 3,
  lastRotation: 4,
  lastTarget: 3,
  lastGround: 1,
  pinned: 1,
  lag: 3,
  velocity: 3,
  zoom: ZOOM.size,
  shrunk: 1,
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
/** Points on the screen, and then the ground below each, from the pivot. `GRIP` is `FROM` before this frame's turn. */
const points = new Float64Array(15);
const [PUSH, CURSOR, FROM, TO, GRIP] = [0, 3, 6, 9, 12];

/** Moves the pivot along the ground. `settlePan` ends the frame. */
export function stepPan(words: Float64Array, at: number, input: Readonly<Input>, step: { readonly dt: number }): void {
  const zoom = at + PAN.zoom;
  const before = (words[at + PAN.scale] = Math.exp(-words[zoom + ZOOM.goal] - words[zoom + ZOOM.lag]));
  readPoints(words, at, input, step);
  if (points[PUSH] !== 0 || points[PUSH + 1] !== 0) words[at + PAN.pinned] = 0;
  findAxes(words, at + PAN.lastRotation);
  dropToGround(words, at, GRIP);
  findAxes(words, at + PAN.rotation);
  for (let point = PUSH; point <= TO; point += 3) dropToGround(words, at, point);
  copyWords(words, at + PAN.rotation, at + PAN.rotation + 4, words, at + PAN.lastRotation);
  stepZoom(words, zoom, input, step);
  const scale = (words[at + PAN.scale] = Math.exp(-words[zoom + ZOOM.goal] - words[zoom + ZOOM.lag]));
  words[at + PAN.shrunk] = words[at + PAN.perspective] * Math.max(1 - scale / before, 0) * words[at + PAN.toCursor];

  const { dragFrom, dragTo, grabbed } = input;
  const held = input.dragging || dragFrom.x !== dragTo.x || dragFrom.y !== dragTo.y;
  const following = words[at + PAN.following] !== 0;
  const inertia = words[at + PAN.inertia];
  times.x = words[at + PAN.halfLife];
  times.y = FLICK;
  times.z = inertia;
  for (let i = 0; i < 3; i++) {
    const low = words[at + PAN.min + i];
    const high = words[at + PAN.max + i];
    // Only the target's way within the bounds counts, or the pivot would not come back with it.
    const target = words[at + PAN.target + i];
    const last = words[at + PAN.lastTarget + i];
    const carried = Math.min(Math.max(target, low), high) - Math.min(Math.max(last, low), high);
    const warp = words[at + PAN.warped] * carried;
    words[at + PAN.lastTarget + i] = target;
    if (carried !== 0) words[at + PAN.pinned] = 0;

    // Three things are damped at once: the smoothed push; a trail behind the drag, which gives its speed; and the coast.
    const velocity = grabbed ? 0 : words[at + PAN.velocity + i];
    const lagged = (lag.x = grabbed && !following ? 0 : words[at + PAN.lag + i]);
    lag.y = (-velocity * FLICK) / Math.LN2;
    const toCoast = (lag.z = held ? 0 : (velocity * inertia) / Math.LN2);
    move.x = points[PUSH + i] * before + (carried - warp);
    move.y = points[FROM + i] - points[TO + i];
    move.z = 0;
    damp(lag, move, times, step);
    // A press does not lose the target: the pivot waits, and catches up when it is let go.
    if (held && following) lag.x = lagged - (carried - warp);
    const zoomed = points[CURSOR + i] * (before - scale) * words[at + PAN.toCursor];
    const turned = held ? points[GRIP + i] - points[FROM + i] : 0;
    const moved = move.x + (lag.x - lagged) + move.y + (toCoast - lag.z) + zoomed + turned + warp;
    const free = words[at + PAN.pivot + i] + moved;
    const bounded = low > high ? low / 2 + high / 2 : Math.min(Math.max(free, low), high);
    const across = words[at + PAN.pivot + i] + (words[at + PAN.terrain] === 0 ? target - last : 0);
    const pivot = i === words[at + PAN.normal] ? across : bounded;
    const speed = Math.LN2 * (held ? -lag.y / FLICK : inertia > 0 ? lag.z / inertia : 0);
    words[at + PAN.pivot + i] = pivot;
    words[at + PAN.lag + i] = pivot === free ? lag.x : 0;
    words[at + PAN.velocity + i] = pivot === free ? speed : 0;
  }
  if (held || input.zoom !== 1) words[at + PAN.pinned] = 1;
}

/** Moves the pivot to the terrain's height, and writes the results. It uses what `stepPan` has just found. */
export function settlePan(words: Float64Array, at: number, step: { readonly dt: number }): void {
  if (words[at + PAN.terrain] !== 0) rise(words, at, step);
  const scale = words[at + PAN.scale];
  for (let i = 0; i < 3; i++) {
    const pivot = words[at + PAN.pivot + i];
    const flat = words[at + PAN.perspective] === 0;
    const sides = Math.abs(axes[RIGHT + i]) * words[at + PAN.aspect] + Math.abs(axes[UP + i]);
    words[at + PAN.position + i] = pivot + axes[BACK + i] * words[at + PAN.distance] * (flat ? 1 : scale);
    words[at + PAN.underCursor + i] = pivot + points[CURSOR + i] * scale;
    words[at + PAN.reach + i] = flat ? sides * words[at + PAN.height] * scale : 0;
  }
}

/** A pinned camera goes up and down along the cursor's ray, so whatever is on that ray stays under the cursor. */
function rise(words: Float64Array, at: number, step: { readonly dt: number }): void {
  const y = words[at + PAN.pivot + 1];
  const pinned = words[at + PAN.pinned];
  lag.x = y - words[at + PAN.lastGround];
  move.x = words[at + PAN.ground] - words[at + PAN.lastGround];
  times.x = times.y = times.z = words[at + PAN.terrainHalfLife];
  damp(lag, move, times, step);
  let risen = (words[at + PAN.lastGround] = words[at + PAN.ground]) + lag.x - y;

  const steepness = Math.max(axes[BACK + 1], 1 / FURTHEST);
  const distance = words[at + PAN.distance];
  const above = words[at + PAN.level] - y;
  // Zooming in nears the ground under the cursor by the zoom's factor, and sinking stops well short of it.
  if (pinned !== 0) {
    risen = Math.max(risen, Math.min(above - (steepness * distance * words[at + PAN.scale]) / 2, 0));
    risen += above * words[at + PAN.shrunk];
  }
  words[at + PAN.pivot + 1] = y + risen;
  for (let i = 0; i < 3 && pinned !== 0; i += 2) {
    const spread = distance > 0 ? (words[at + PAN.perspective] * points[CURSOR + i]) / distance : 0;
    const slid = words[at + PAN.pivot + i] + (risen * (axes[BACK + i] - spread)) / steepness;
    const low = words[at + PAN.min + i];
    const high = words[at + PAN.max + i];
    if (low <= high) words[at + PAN.pivot + i] = Math.min(Math.max(slid, low), high);
  }
}

/** Another node has put the pivot at `to`. What was carrying it the other way stops. */
export function holdBack(words: Float64Array, at: number, to: Readonly<Vec3>): void {
  for (let i = 0; i < 3; i++) {
    const place = i === 0 ? to.x : i === 1 ? to.y : to.z;
    const pushed = place - words[at + PAN.pivot + i];
    if (i === words[at + PAN.normal]) continue;
    words[at + PAN.pivot + i] = place;
    if (pushed !== 0) words[at + PAN.pinned] = 0;
    if (pushed * words[at + PAN.velocity + i] < 0) words[at + PAN.velocity + i] = 0;
    if (pushed * words[at + PAN.lag + i] > 0) words[at + PAN.lag + i] = 0;
  }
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
  points[GRIP] = points[FROM] = dragFrom.x;
  points[GRIP + 1] = points[FROM + 1] = dragFrom.y;
  points[TO] = dragTo.x;
  points[TO + 1] = dragTo.y;
  const size = Math.min(words[at + PAN.edgeSize], 1);
  for (let i = 0; i < 2 && size > 0 && !input.dragging; i++) {
    const depth = Math.min(Math.max((Math.abs(points[CURSOR + i]) - 1) / size + 1, 0), 1);
    const speed = words[at + PAN.edgeSpeed] / (i === 0 ? words[at + PAN.aspect] : 1);
    points[PUSH + i] += Math.sign(points[CURSOR + i]) * depth * speed * step.dt;
  }
}

/**
 * A push is measured at the middle of the screen, as if the view were flat, so that pushes add up. It and the cursor land
 * on the pivot's plane, at zoom 1. The points of a drag land at the level of the ground that is held, at the zoom shown.
 */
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
  const scale = point < FROM ? 1 : words[at + PAN.scale];
  const raised = point < FROM ? 0 : words[at + PAN.terrain] * (words[at + PAN.level] - words[at + PAN.pivot + 1]);
  const nearer = spreads ? Math.min(raised / steepness, distance * scale * (1 - 1 / FURTHEST)) : raised / steepness;
  const size = spreads ? scale - nearer / distance : scale;
  for (let i = 0; i < 3; i++) {
    const onPlane = (axes[RIGHT + i] * x + axes[UP + i] * y) * stretch - axes[BACK + i] * further;
    points[point + i] = i === normal ? 0 : onPlane * size + axes[BACK + i] * nearer;
  }
}
