// The `exposure` node, which brightens or darkens the picture.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';

const move = new Vector3();
const halfLives = new Vector3();

/** Adds to `pose.exposure`, for the game's tone mapping. It is in stops, so a blend brightens at an even pace. */
export const exposure = defineNode({
  inputs: {
    stops: pin.number(0, 'Each stop doubles the light.'),
    halfLife: pin.number(0, 'Seconds to adapt half the way to a change.', { min: 0 }),
    darkenHalfLife: pin.number(undefined, 'The same for going darker, which an eye does faster.', { min: 0 }),
  },
  state: {
    seen: pin.boolean(),
    goal: pin.vec3(undefined, 'The last stops asked for, in x.'),
    lag: pin.vec3(undefined, 'From the goal to the stops shown, in x.'),
  },
  tick({ stops, halfLife, darkenHalfLife, given, state }, pose, frame) {
    const { goal, lag } = state;
    move.x = state.seen ? stops - goal.x : 0;
    halfLives.x = halfLives.y = halfLives.z = given.darkenHalfLife && lag.x > move.x ? darkenHalfLife : halfLife;
    damp(lag, move, halfLives, frame);
    state.seen = true;
    goal.x = stops;
    pose.extras.exposure += stops + lag.x;
  },
});
