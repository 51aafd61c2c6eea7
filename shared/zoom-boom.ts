// One frame of the `zoomBoom` node, on a record of words. The worker and the late correction both run it.

import { damp } from './damping.js';
import { fields } from './fields.js';
import type { Input } from './pointer.js';
import { put, rotate, Triple } from './triple.js';

/**
 * Lengths from `min` to `lag` are logarithms. `width` and `height` are half the view's size, for each metre of the boom.
 * The state starts at `length`; `offset` leads from the hinge to the pivot, and `arm` on to the camera.
 */
export const ZOOM_BOOM = fields({
  width: 1,
  height: 1,
  rotation: 4,
  halfLife: 1,
  maxPan: 1,
  min: 1,
  max: 1,
  length: 1,
  lag: 1,
  offset: 3,
  arm: 3,
});

const lag = new Triple();
const move = new Triple();
const times = new Triple();

export function stepZoomBoom(
  words: Float64Array,
  at: number,
  input: Readonly<Input>,
  step: { readonly dt: number },
): void {
  const last = words[at + ZOOM_BOOM.length];
  const length = Math.min(Math.max(last - Math.log(input.zoom), words[at + ZOOM_BOOM.min]), words[at + ZOOM_BOOM.max]);
  lag.x = words[at + ZOOM_BOOM.lag];
  move.x = length - last;
  times.x = times.y = times.z = words[at + ZOOM_BOOM.halfLife];
  damp(lag, move, times, step);
  words[at + ZOOM_BOOM.length] = length;
  words[at + ZOOM_BOOM.lag] = lag.x;
  const metres = Math.exp(length + lag.x);

  move.x = move.y = 0;
  move.z = metres;
  rotate(move, words, at + ZOOM_BOOM.rotation, 1);
  put(move, words, at + ZOOM_BOOM.arm);

  move.x = input.pan.x * words[at + ZOOM_BOOM.width] * metres;
  move.y = input.pan.y * words[at + ZOOM_BOOM.height] * metres;
  move.z = 0;
  rotate(move, words, at + ZOOM_BOOM.rotation, 1);
  const x = words[at + ZOOM_BOOM.offset] + move.x;
  const y = words[at + ZOOM_BOOM.offset + 1] + move.y;
  const z = words[at + ZOOM_BOOM.offset + 2] + move.z;
  const reach = Math.sqrt(x * x + y * y + z * z);
  const kept = reach > words[at + ZOOM_BOOM.maxPan] ? words[at + ZOOM_BOOM.maxPan] / reach : 1;
  words[at + ZOOM_BOOM.offset] = x * kept;
  words[at + ZOOM_BOOM.offset + 1] = y * kept;
  words[at + ZOOM_BOOM.offset + 2] = z * kept;
}
