// Importing from `three` itself would pull in 24 kB for one class; these two files cost 7 kB.
export { Quaternion } from 'three/src/math/Quaternion.js';
export { Vector3 } from 'three/src/math/Vector3.js';

export const RADIANS = Math.PI / 180;
export const DEGREES = 180 / Math.PI;

/** Seconds of rounding to allow in a sum of steps: ten steps of 0.1 make one second. */
export const TIME_EPSILON = 1e-9;
