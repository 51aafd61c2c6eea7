import { GUESS } from '../../../shared/guide.js';
import type { Pose } from '../pose/pose.js';

/** Where an inertialized blend leaves its guess when it is foreseen. `target` tells whose it is. */
export const guess: { target: Pose | null; readonly words: Float64Array } = {
  target: null,
  words: new Float64Array(GUESS.size),
};
