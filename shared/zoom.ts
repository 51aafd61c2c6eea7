// The player's zoom, as `pan` and `zoomBoom` keep it in their records.

import { damp } from './damping.js';
import { fields } from './fields.js';
import type { Input } from './pointer.js';
import { Triple } from './triple.js';

/** All but `halfLife` are logarithms of a magnification. The zoom shown is `goal` plus `lag`. */
export const ZOOM = fields({ min: 1, max: 1, halfLife: 1, goal: 1, lag: 1 });

const lag = new Triple();
const move = new Triple();
const times = new Triple();

export function stepZoom(words: Float64Array, at: number, input: Readonly<Input>, step: { readonly dt: number }): void {
  const last = words[at + ZOOM.goal];
  const goal = Math.min(Math.max(last + Math.log(input.zoom), words[at + ZOOM.min]), words[at + ZOOM.max]);
  lag.x = words[at + ZOOM.lag];
  move.x = goal - last;
  times.x = times.y = times.z = words[at + ZOOM.halfLife];
  damp(lag, move, times, step);
  words[at + ZOOM.goal] = goal;
  words[at + ZOOM.lag] = lag.x;
}
