import { UNSET } from '../../core/math.js';

/** The world's units in a metre, for the pose in hand. All work on a pose begins with `measureNearPlane`, which sets this. */
export const units = { metre: UNSET };
