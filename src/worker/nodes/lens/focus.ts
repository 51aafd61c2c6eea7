// The `focus` node, which sets the distance for depth of field.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';

const BACK = new Vector3(0, 0, 1);

const line = new Vector3();
const back = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/**
 * Sets `pose.focusDistance`, for depth of field: the depth along the view axis of the target, or else the point, or else
 * the distance given. With none of them it is what the camera aims at, or else its pivot. It measures from where the
 * last node leaves the camera, so it may stand anywhere in the list.
 */
export const focus = defineNode({
  inputs: {
    target: pin.target('What to keep sharp.'),
    point: pin.point(undefined, 'What to keep sharp, when there is no target.'),
    offset: pin.vec3([0, 0, 0], 'Metres added to the target or the point, in world axes.'),
    distance: pin.number(undefined, 'Metres, when there is no target and no point.', { min: 0 }),
    minDistance: pin.number(0, 'The closest focus. It is never closer than the near plane.', {
      min: 0,
      atMost: 'maxDistance',
    }),
    maxDistance: pin.number(undefined, 'The furthest focus.', { min: 0 }),
    halfLife: pin.number(0, 'Seconds to pull the focus half the way.', { min: 0 }),
  },
  state: {
    seen: pin.boolean(),
    placed: pin.boolean(),
    place: pin.point(undefined, 'Where the target or the point last was.', { hangsFrom: 'target' }),
    goal: pin.vec3(undefined, 'The last depth asked for, in x.'),
    lag: pin.vec3(undefined, 'From the goal to the depth in focus, in x.'),
  },
  tick() {},
  postTick(pins, pose, frame) {
    const { target, point, offset, given, state } = pins;
    const { place, goal, lag } = state;
    const live = target !== null || given.point;
    if (live) place.copy(target ? target.position : point);
    state.placed ||= live;
    if (state.placed) line.addVectors(place, offset);
    else line.copy(pose.aimed ? pose.aim : pose.pivot);
    back.copy(BACK).applyQuaternion(pose.quaternion).multiply(line.sub(pose.position));

    const nearest = Math.max(pins.minDistance, pose.near);
    let depth = !live && given.distance ? pins.distance : -(back.x + back.y + back.z);
    if (given.maxDistance) depth = Math.min(depth, pins.maxDistance);
    depth = Math.max(depth, nearest);

    move.x = state.seen && !frame.teleported ? depth - goal.x : 0;
    halfLives.x = halfLives.y = halfLives.z = pins.halfLife;
    damp(lag, move, halfLives, frame);
    state.seen = true;
    goal.x = depth;
    pose.extras.focusDistance = Math.max(depth + lag.x, nearest);
    pose.extras.unfocused = 0;
  },
});
