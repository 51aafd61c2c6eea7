// The `speedOf` node, which measures a target's motion for other nodes to use.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Target } from '../../core/targets.js';
import { evenOut, paceState } from '../../maths/smoothing/pace.js';

const move = new Vector3();
const axis = new Vector3();
/** The smoothed speed, and the half-life that it follows a change by in this frame. */
const smoothed = { speed: UNSET, halfLife: UNSET };

/** Takes in the target's `move`. Its speed is constant within the step, so the smoothing is exact. */
function measure(target: Target, velocity: Vector3, parts: Vector3, pose: Pose, { dt }: Frame): void {
  const x = move.x / dt;
  const y = move.y / dt;
  const z = move.z / dt;
  const squared = x * x + y * y + z * z;
  const share = smoothed.halfLife > 0 ? -Math.expm1((-Math.LN2 * dt) / smoothed.halfLife) : 1;
  velocity.x += (x - velocity.x) * share;
  velocity.y += (y - velocity.y) * share;
  velocity.z += (z - velocity.z) * share;
  smoothed.speed += (Math.sqrt(squared) - smoothed.speed) * share;

  axis.set(0, 0, -1).applyQuaternion(target.quaternion);
  parts.x += (x * axis.x + y * axis.y + z * axis.z - parts.x) * share;
  axis.set(0, 1, 0);
  if (pose.givenExtras) axis.applyQuaternion(pose.givenExtras.horizon);
  const rise = x * axis.x + y * axis.y + z * axis.z;
  parts.y += (Math.sqrt(Math.max(squared - rise * rise, 0)) - parts.y) * share;
  parts.z += (rise - parts.z) * share;
}

/**
 * Outputs how fast a target moves. A teleport, a change of target and a frame of no length leave the outputs as they
 * were. They are 0 until it has seen the target move for one frame.
 */
export const speedOf = defineNode({
  trails: 'target',
  inputs: {
    target: pin.target('What to measure.', { required: true }),
    halfLife: pin.number(0, 'Seconds to follow half of a change.', {
      min: 0,
    }),
  },
  outputs: {
    speed: pin.number(undefined, 'Metres a second. A turn does not lower it, even with a half-life.'),
    velocity: pin.vec3(undefined, 'In world axes.'),
    forward: pin.number(undefined, "Along the target's -Z; below 0 in reverse."),
    horizontal: pin.number(undefined, 'Over the ground.'),
    vertical: pin.number(undefined, 'Upward; below 0 in a fall.'),
  },
  state: {
    measured: pin.boolean(),
    last: pin.target(),
    place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
    velocity: pin.direction(undefined, 'Smoothed.', { hangsFrom: 'target' }),
    speed: pin.number(),
    parts: pin.vec3(undefined, 'Forward, horizontal and vertical.'),
    ...paceState,
  },
  tick({ target, halfLife, state, out }, pose, frame) {
    const { place, velocity, parts } = state;
    smoothed.speed = state.speed;
    if (target && target === state.last && !frame.teleported && frame.dt > TIME_EPSILON) {
      smoothed.halfLife = state.measured ? halfLife : 0;
      evenOut(move.subVectors(target.position, place), state, frame);
      measure(target, velocity, parts, pose, frame);
      state.speed = smoothed.speed;
      state.measured = true;
    }
    out.speed = smoothed.speed;
    out.forward = parts.x;
    out.horizontal = parts.y;
    out.vertical = parts.z;
    out.velocity.copy(velocity);
    if (target) place.copy(target.position);
    state.last = target;
  },
});
