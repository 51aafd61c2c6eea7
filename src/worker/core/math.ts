// The vector classes and the constants that all of the worker's maths uses.

// Importing from `three` itself would pull in 24 kB for one class. These two files cost 7 kB.
export { Quaternion } from 'three/src/math/Quaternion.js';
export { Vector3 } from 'three/src/math/Vector3.js';

export const RADIANS = Math.PI / 180;
export const DEGREES = 180 / Math.PI;

/** Seconds of rounding to allow in a sum of steps: ten steps of 0.1 make one second. */
export const TIME_EPSILON = 1e-9;

/**
 * The first value of a scratch field that is always written before it is read. It is a fraction so that V8 stores the
 * field as a double from the start. Such fields carry numbers between functions without allocating: V8 boxes each double
 * that is passed to, or returned from, a call that it has not inlined. For the same reason, long ticks write out
 * `length()` and `dot()`, and multiply by a vector of three equal parts rather than call `multiplyScalar`.
 */
export const UNSET = 0.5;
