import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion, UNSET } from '../../core/math.js';
import { headingIn } from '../../core/pose/level.js';
import { turnHorizon, warpHorizon } from './horizon.js';

const step = { jumped: false, keepLag: true, halfLife: UNSET, dt: UNSET };
const warp = new Quaternion();

/**
 * Says which way is up, for planets, loops and worlds whose up is Z. Put it first: later nodes measure their angles,
 * offsets and heights from this horizon. It is carried along without twisting, so nothing flips at a pole or upside down.
 */
export const worldUp = defineNode({
  inputs: {
    up: pin.vec3([0, 1, 0], "The way up: in the world, or in the target's frame if there is one."),
    target: pin.target('What stands upright.'),
    center: pin.point(undefined, 'If given, up leads away from here through the target, or else through the camera.'),
    planet: pin.target('A centre that moves, in place of `center`.'),
    inward: pin.boolean(false, 'Whether up leads toward the centre, as inside a hollow world.'),
    halfLife: pin.number(0, 'Seconds for the horizon to close half the gap.', { min: 0 }),
    keepLag: pin.boolean(true, 'Whether the lag outlasts a teleport: true for a portal, false for a respawn.'),
    enabled: pin.boolean(true, "While this is false, up goes back to the world's Y: for a car that has rolled over."),
  },
  outputs: {
    up: pin.vec3(undefined, 'The way up, of length 1.'),
  },
  state: {
    seen: pin.boolean(),
    horizon: pin.quaternion(),
    carried: pin.quaternion(undefined, 'The same, but a teleport turns it.', { hangsFrom: 'target' }),
    lag: pin.vec3(),
  },
  tick({ up, target, center, planet, inward, halfLife, keepLag, enabled, given, state, out }, pose, frame) {
    const { horizon } = state;
    const radial = enabled && (given.center || given.planet);
    const lost = enabled && ((given.target && !target) || (given.planet && !planet));
    if (!enabled) up.set(0, 1, 0);
    else if (radial) up.subVectors(target ? target.position : pose.position, planet ? planet.position : center);
    else if (target) up.applyQuaternion(target.quaternion);
    if (radial && inward) up.negate();
    // With no direction the horizon stays bound where it is.
    if (lost) up.set(0, 0, 0);
    if (lost) state.lag.set(0, 0, 0);

    // A horizon that travels has no north of its own, so it takes over the one on screen.
    const onScreen = state.seen ? null : frame.lastPose.givenExtras;
    if (onScreen && (radial || given.target)) state.carried.copy(horizon.copy(onScreen.horizon));
    step.jumped = frame.teleported || !state.seen;
    step.keepLag = keepLag;
    step.halfLife = halfLife;
    step.dt = frame.dt;
    if (step.jumped) warpHorizon(state, warp.copy(horizon).conjugate().premultiply(state.carried));
    turnHorizon(state, up, step);
    pose.extras.horizon.copy(state.carried.copy(horizon));
    pose.extras.tilts = target && enabled ? 1 : 0;
    out.up.set(0, 1, 0).applyQuaternion(horizon);

    // The first camera of all has no picture to take its heading from, and starts level.
    const blank = !onScreen && pose.quaternion.w === 1 && frame.lastPose.position.lengthSq() === 0;
    if (!state.seen && !blank) headingIn(pose, frame.heading);
    state.seen = true;
  },
});
