import { SIGHT, STEP_HORIZON, UP, UP_FIXED, UP_OF_TARGET, UP_RADIAL } from '../../../shared/guide.js';
import { HORIZON, stepHorizon } from '../../../shared/horizon.js';
import { copyWords } from '../../../shared/words.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { Quaternion } from '../math.js';
import { headingIn } from '../pose/level.js';

const record = new Float64Array(HORIZON.size);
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
  durable: true,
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
    const jumped = frame.teleported || !state.seen;
    record[HORIZON.jumped] = jumped ? 1 : 0;
    if (jumped) warp.copy(horizon).conjugate().premultiply(state.carried).toArray(record, HORIZON.warp);
    record[HORIZON.halfLife] = halfLife;
    record[HORIZON.settles] = keepLag ? 0 : 1;
    up.toArray(record, HORIZON.up);
    horizon.toArray(record, HORIZON.horizon);
    state.lag.toArray(record, HORIZON.lag);
    stepHorizon(record, 0, frame);
    state.lag.fromArray(record, HORIZON.lag);
    pose.extras.horizon.copy(state.carried.copy(horizon.fromArray(record, HORIZON.horizon)));
    pose.extras.tilts = target && enabled ? 1 : 0;
    out.up.set(0, 1, 0).applyQuaternion(horizon);

    // The first camera of all has no picture to take its heading from, and starts level.
    const blank = !onScreen && pose.quaternion.w === 1 && frame.lastPose.position.lengthSq() === 0;
    if (!state.seen && !blank) headingIn(pose, frame.heading);
    state.seen = true;

    const { late } = frame;
    if (!late) return;
    const at = late.step(STEP_HORIZON, UP.size);
    late.words[at + UP.source] = lost || !enabled ? UP_FIXED : radial ? UP_RADIAL : target ? UP_OF_TARGET : UP_FIXED;
    late.words[at + UP.sign] = inward ? -1 : 1;
    late.sight(target, at + UP.sight);
    late.sight(planet, at + UP.planet);
    if (!planet) late.put(center, at + UP.planet + SIGHT.position);
    if (!target) late.put(pose.position, at + UP.sight + SIGHT.first);
    horizon.toArray(late.words, at + UP.result);
    copyWords(record, 0, HORIZON.size, late.words, at + UP.record);
  },
});
