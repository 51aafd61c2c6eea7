import type { Triple } from './types.js';

/** The corners of a box, as bits of x, y and z, in an order that goes along every edge. */
const TOUR = [0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4];

/** Returns one line that runs along every edge of a box, and so can be turned with it. */
export function boxLine(min: Readonly<Triple>, max: Readonly<Triple>): Triple[] {
  return TOUR.map((bits) => min.map((part, i) => ((bits >> i) & 1 ? max[i] : part)) as Triple);
}
