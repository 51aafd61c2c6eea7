// The spacing of the ruler's marks, and the moments that a drag snaps to.

import { roundTime } from '../document/key-edits.js';

/** A drag snaps to a moment that is within this many pixels. */
const REACH = 6;

/** The shortest round number of seconds that takes at least so many pixels. */
export function stepFor(pixels: number, scale: number): number {
  const least = pixels / scale;
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 5, 10].map((times) => times * power).find((step) => step >= least)!;
}

/** Goes to the nearest of `marks` if one is in reach, and else to a round number of seconds from `base`. */
export function snap(time: number, marks: readonly number[], scale: number, base = 0): number {
  const [nearest] = marks.toSorted((a, b) => Math.abs(a - time) - Math.abs(b - time));
  if (Math.abs(nearest - time) * scale <= REACH) return nearest;
  const step = stepFor(3, scale);
  return roundTime(base + Math.round((time - base) / step) * step);
}
