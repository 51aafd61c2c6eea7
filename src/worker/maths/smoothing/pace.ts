// Evens out the motion of something that moves on fixed steps, for the nodes that read a velocity.
//
// Such a thing stands still on some frames, or takes two steps in one. It gives itself away by a speed that jumps, and
// jumps back within moments. From then on its velocity goes through two low-pass filters, a little slower than its
// steps. Anything else passes through untouched.

import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { TIME_EPSILON, type Vector3 } from '../../core/math.js';

export const paceState = {
  speeds: pin.vec3(undefined, 'The last speed, the one before the last jump, and the seconds since that jump.'),
  steps: pin.vec3(undefined, 'Seconds of even motion left to filter, between steps, and since the last step.'),
  rough: pin.direction(undefined, 'The velocity after the first filter.', { hangsFrom: 'target' }),
  even: pin.direction(undefined, 'The velocity after the second.', { hangsFrom: 'target' }),
};

/** A shorter move than this is rounding error. */
const ROUNDING = 1e-9;
/** Two speeds differ if the lower is under this share of the higher. */
const ALIKE = 0.72;
/** Seconds. A longer standstill is a stop, and not a wait for the next step. */
const LONGEST_STEP = 0.12;
/** It goes on filtering until it has seen this many seconds of even motion. */
const MEMORY = 2;
/** Each filter's time constant is this many steps, and at least these seconds. */
const FILTER = { steps: 1.6, seconds: 0.05 };
/** A standstill of this many steps is a stop. */
const STOPPED = 1.5;

/** Replaces a frame's move by the one that even motion would have made. */
export function evenOut(move: Vector3, state: ValuesOf<typeof paceState>, frame: { readonly dt: number }): void {
  const { dt } = frame;
  if (dt < TIME_EPSILON) return;
  const { speeds, steps, rough, even } = state;
  const length = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
  const speed = length < ROUNDING ? 0 : length / dt;
  if (!(speed < Infinity)) return;
  const waited = steps.z + dt;
  const filtering = steps.x > 0;

  speeds.z = Math.min(speeds.z + dt, 2 * LONGEST_STEP);
  if (speed > 0) steps.x = Math.max(steps.x - dt, 0);
  if (Math.min(speed, speeds.x) < ALIKE * Math.max(speed, speeds.x)) {
    if (speeds.z <= LONGEST_STEP && Math.min(speed, speeds.y) > ALIKE * Math.max(speed, speeds.y)) steps.x = MEMORY;
    speeds.y = speeds.x;
    speeds.z = 0;
  }
  speeds.x = speed;
  steps.z = speed > 0 ? 0 : Math.min(waited, 2 * LONGEST_STEP);
  if (speed > 0 && waited <= LONGEST_STEP) steps.y = Math.max(waited, steps.y + (waited - steps.y) * 0.1);
  if (steps.x === 0) return;

  if (!filtering || steps.z > STOPPED * steps.y) {
    even.x = move.x / waited;
    even.y = move.y / waited;
    even.z = move.z / waited;
    rough.copy(even);
  } else {
    const share = -Math.expm1(-dt / Math.max(FILTER.steps * steps.y, FILTER.seconds));
    even.x += ((rough.x += (move.x / dt - rough.x) * share) - even.x) * share;
    even.y += ((rough.y += (move.y / dt - rough.y) * share) - even.y) * share;
    even.z += ((rough.z += (move.z / dt - rough.z) * share) - even.z) * share;
  }
  move.x = even.x * dt;
  move.y = even.y * dt;
  move.z = even.z * dt;
}
