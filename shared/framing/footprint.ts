// Keeps what a camera sees of a plane within a box. `words[at]` is a `FOOTPRINT` record.

import { clampToBox } from '../confine.js';
import type { Vec3 } from '../definition.js';
import { get, put, rotate, Triple } from '../triple.js';
import { FOOTPRINT as P, LENS } from './records.js';

/** A corner that sees the horizon is taken to dip by this much. */
const LEAST_DIP = 0.01;

/** Pixels that snapping may move the camera by, with a little to spare. */
const SNAP = 0.501;

const box = { min: new Triple(), max: new Triple(), softEdge: 0.5 };
const vector = new Triple();
/** Three triples: the eye, then where a corner's ray starts from it and which way that runs. Later, the eye's bounds. */
const scratch = new Float64Array(9);
/** From the eye to where each corner of the picture meets the plane. */
const corners = new Float64Array(12);
/** Along each axis, the most that a corner moves when the eye moves by 1 to its right and by 1 up. */
const sway = new Float64Array(3);
/** The camera's right, then its up. */
const axes = new Float64Array(6);

function findCorners(words: Float64Array, at: number): void {
  const lens = at + P.lens;
  const flat = words[lens + LENS.flat] !== 0;
  const normal = words[at + P.normal] | 0;
  const above = scratch[normal] - words[at + P.level];
  for (let i = 0; i < 2; i++) {
    vector.x = 1 - i;
    vector.y = i;
    vector.z = 0;
    rotate(vector, words, at + P.frame, 1);
    put(vector, axes, 3 * i);
  }
  sway[0] = sway[1] = sway[2] = 0;
  for (let i = 0; i < 4; i++) {
    const x = ((i & 1 ? 1 : -1) + words[lens + LENS.shift]) * words[lens + LENS.half] * words[lens + LENS.aspect];
    const y = ((i & 2 ? 1 : -1) + words[lens + LENS.shift + 1]) * words[lens + LENS.half];
    for (let part = 0; part < 2; part++) {
      const spreads = flat === (part === 0);
      vector.x = spreads ? x : 0;
      vector.y = spreads ? y : 0;
      vector.z = -part;
      rotate(vector, words, at + P.frame, 1);
      put(vector, scratch, 3 + 3 * part);
    }
    const side = above < 0 ? -1 : 1;
    const dip = Math.max(-side * scratch[6 + normal], LEAST_DIP);
    for (let axis = 0; axis < 3; axis++) {
      const run = (side * scratch[6 + axis]) / dip;
      corners[3 * i + axis] = scratch[3 + axis] + run * (above + scratch[3 + normal]);
      const moved = Math.abs(axes[axis] + run * axes[normal]) + Math.abs(axes[3 + axis] + run * axes[3 + normal]);
      sway[axis] = Math.max(sway[axis], moved);
    }
  }
}

/**
 * Of the two corners on each side, the inner one is held to the box. Under perspective or a yaw the outer one could only be
 * held by never showing the box's own corners.
 *
 * @param excess As for `clampToBox`.
 */
export function clampFootprint(words: Float64Array, at: number, eye: Vec3, excess: Vec3): void {
  put(eye, scratch, 0);
  findCorners(words, at);
  const pixel = words[at + P.pixel];
  const high = (2 * words[at + P.lens + LENS.half]) / pixel;
  const wide = high * words[at + P.lens + LENS.aspect];
  const flat = words[at + P.lens + LENS.flat] !== 0;
  const off = flat ? Math.abs(Math.round(high) - high) + Math.abs(Math.round(wide) - wide) : 1;
  for (let axis = 0; axis < 3; axis++) {
    const a = corners[axis];
    const b = corners[3 + axis];
    const c = corners[6 + axis];
    const d = corners[9 + axis];
    const one = Math.max(Math.min(a, b), Math.min(c, d));
    const other = Math.min(Math.max(a, b), Math.max(c, d));
    for (let end = 0; end < 2; end++) {
      const edge = words[at + (end ? P.max : P.min) + axis];
      // Snapping keeps an upright picture of whole pixels inside an edge on the grid. Any other it may move out.
      const exact = off + Math.abs(sway[axis] - 1) + Math.abs(Math.round(edge / pixel) - edge / pixel) < 1e-6;
      const spare = exact ? 0 : SNAP * pixel * sway[axis];
      const bound = end ? edge - Math.max(one, other) - spare : edge - Math.min(one, other) + spare;
      scratch[3 + 3 * end + axis] = axis !== words[at + P.normal] ? bound : end ? Infinity : -Infinity;
    }
  }
  get(box.min, scratch, 3);
  get(box.max, scratch, 6);
  box.softEdge = words[at + P.softEdge];
  clampToBox(eye, box, excess);
}
