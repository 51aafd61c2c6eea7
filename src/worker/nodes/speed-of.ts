import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { TIME_EPSILON, Vector3 } from '../math.js';

const axis = new Vector3();

/**
 * Outputs how fast a target moves. A teleport, a change of target and a frame of no length leave the outputs as they
 * were. They are 0 until it has seen the target move for one frame.
 */
export const speedOf = defineNode({
  inputs: {
    target: pin.target('What to measure.', { required: true }),
    halfLife: pin.number(0, 'Seconds to follow half of a change. Use it if the target moves in fixed steps.', {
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
    forward: pin.number(),
    horizontal: pin.number(),
    vertical: pin.number(),
  },
  durable: true,
  tick({ target, halfLife, state, out }, pose, { dt, teleported }) {
    const { place, velocity } = state;
    if (target && target === state.last && !teleported && dt > TIME_EPSILON) {
      const x = (target.position.x - place.x) / dt;
      const y = (target.position.y - place.y) / dt;
      const z = (target.position.z - place.z) / dt;
      const squared = x * x + y * y + z * z;
      // The speed is constant within the step, so this is exact.
      const share = state.measured && halfLife > 0 ? -Math.expm1((-Math.LN2 * dt) / halfLife) : 1;
      state.measured = true;
      velocity.x += (x - velocity.x) * share;
      velocity.y += (y - velocity.y) * share;
      velocity.z += (z - velocity.z) * share;
      state.speed += (Math.sqrt(squared) - state.speed) * share;

      axis.set(0, 0, -1).applyQuaternion(target.quaternion);
      state.forward += (x * axis.x + y * axis.y + z * axis.z - state.forward) * share;
      axis.set(0, 1, 0);
      if (pose.givenExtras) axis.applyQuaternion(pose.givenExtras.horizon);
      const rise = x * axis.x + y * axis.y + z * axis.z;
      state.vertical += (rise - state.vertical) * share;
      state.horizontal += (Math.sqrt(Math.max(squared - rise * rise, 0)) - state.horizontal) * share;
    }
    if (target) place.copy(target.position);
    state.last = target;
    out.velocity.copy(velocity);
    out.speed = state.speed;
    out.forward = state.forward;
    out.horizontal = state.horizontal;
    out.vertical = state.vertical;
  },
});
