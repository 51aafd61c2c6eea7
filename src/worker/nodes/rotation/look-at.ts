// The `lookAt` node, which aims the camera.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, Vector3 } from '../../core/math.js';
import { fromHorizon, headingIn, toHorizon, turnTo } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { damp } from '../../maths/smoothing/damping.js';

/** Metres. Nearer than this, the eye is on the target. */
const COINCIDENT = 1e-5;
/** Radians. Nearer than this to the vertical, the yaw is only noise. */
const VERTICAL = 1e-4;

const line = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();
const turn = new Quaternion();

/**
 * Swings the lag about up by as much as the line of sight has swung. A point hangs from no target that could turn the
 * lag in a teleport. Both lines are used as scratch.
 */
function swingLag(lag: Vector3, from: Vector3, to: Vector3, pose: Pose): void {
  toHorizon(to, pose);
  toHorizon(from, pose);
  const half = Math.atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z) / 2;
  fromHorizon(toHorizon(lag, pose).applyQuaternion(turn.set(0, Math.sin(half), 0, Math.cos(half))), pose);
}

/** Aims at the target, or else the point, with no roll. */
export const lookAt = defineNode({
  trails: 'target',
  inputs: {
    target: pin.target('What to look at.'),
    point: pin.point(undefined, 'Where to look, when there is no target.'),
    offset: pin.vec3([0, 0, 0], 'Metres added to the target or the point, in world axes or those of `worldUp`.'),
    halfLife: pin.number(0, 'Seconds for the aim to close half the gap.', { min: 0 }),
  },
  state: {
    seen: pin.boolean(),
    place: pin.point(undefined, 'Where the target or the point last was.', { hangsFrom: 'target' }),
    // The line from eye to goal is damped, not the goal: a camera that travels with its subject then does not trail it.
    line: pin.vec3(),
    lag: pin.direction(undefined, 'From the goal to the point aimed at.', { hangsFrom: 'target' }),
    angles: pin.rotation(undefined, 'The last aim.'),
  },
  tick({ target, point, offset, halfLife, given, state }, pose, frame) {
    const { place, lag, angles } = state;
    const live = target !== null || given.point;
    if (live) place.copy(target ? target.position : point);
    else if (!state.seen) return;
    line.addVectors(place, fromHorizon(offset, pose)).sub(pose.position);

    if (!state.seen) {
      state.seen = true;
      headingIn(pose, angles);
    } else if (live) {
      if (frame.teleported && !target) swingLag(lag, state.line, move.copy(line), pose);
      move.subVectors(line, frame.teleported ? line : state.line);
      halfLives.x = halfLives.y = halfLives.z = halfLife;
      damp(lag, move, halfLives, frame);
    }
    state.line.copy(line);

    pose.aim.addVectors(pose.position, line.add(lag));
    const { x, y, z } = toHorizon(line, pose);
    pose.aimed = true;
    const level = Math.sqrt(x * x + z * z);
    if (level > COINCIDENT || Math.abs(y) > COINCIDENT) {
      const vertical = level < VERTICAL * Math.abs(y);
      if (!vertical) angles.yaw = Math.atan2(-x, -z) * DEGREES;
      angles.pitch = Math.atan2(y, vertical ? 0 : level) * DEGREES;
    }
    turnTo(pose, angles);
  },
});
