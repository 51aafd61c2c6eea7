// The `compose` node. It turns its inputs into a `Composition`, for one of its two solvers.

import { defineNode } from '../../../core/authoring/define-node.js';
import { pin } from '../../../core/authoring/pin.js';
import { Quaternion, RADIANS, Vector3 } from '../../../core/math.js';
import { Angles } from '../../../core/pose/angles.js';
import { fromHorizon, headingIn, horizonOf } from '../../../core/pose/level.js';
import { setTurn } from '../../../maths/framing/solve-turn.js';
import { unrotate } from '../../../maths/rotations.js';
import { composeByMoving } from './compose-by-moving.js';
import { composeByTurning } from './compose-by-turning.js';
import { Composition } from './composition.js';

const composition = new Composition();
const line = new Vector3();
const stride = new Vector3();
const angles = new Vector3();
const turn = new Quaternion();
const heading = new Angles();

/**
 * Holds the target at a place on the screen, which runs from -1 to 1 with y up. Within the dead zone the camera keeps
 * still; beyond it the camera catches up by the half-life; and the target never leaves the soft zone.
 */
export const compose = defineNode({
  trails: 'pivot',
  inputs: {
    target: pin.target('What to hold on screen.'),
    pivot: pin.point(undefined, 'What to hold when no target is given, such as the pivot of `lookAhead`.'),
    offset: pin.vec3([0, 0, 0], 'Metres added to the target or the pivot, in world axes or those of `worldUp`.'),
    screen: pin.vec2([0, 0], 'Where it belongs.'),
    by: pin.choice(['turning', 'moving'], 'Turn on the spot, with no roll; or keep the rotation and slide across.'),
    deadZone: pin.vec2(undefined, 'How far it may stray from `screen` to each side, and up or down.', { min: 0 }),
    softZone: pin.vec2(undefined, 'The furthest that it ever strays, measured likewise.', { min: 0 }),
    halfLife: pin.vec3(0, 'Seconds to close half the gap: one number, or across, up and in depth.', { min: 0 }),
    distance: pin.number(undefined, "For `'moving'`: metres to keep along the view axis; else as it is.", { min: 0 }),
  },
  state: {
    seen: pin.boolean(),
    moving: pin.boolean(),
    place: pin.point(undefined, 'Where the target or the pivot last was.', { hangsFrom: 'target' }),
    offset: pin.vec3(),
    goal: pin.vec3(),
    lag: pin.vec3(),
    shown: pin.vec3(),
  },
  tick(pins, pose, frame) {
    const { target, pivot, offset, screen, deadZone, softZone, given, state } = pins;
    const { place, goal, lag, shown } = state;
    const moving = pins.by === 'moving';
    const live = target !== null || (given.pivot && !given.target);
    if (!live && !state.seen) return;
    stride.addVectors(place, state.offset);
    if (live) place.copy(target ? target.position : pivot);
    stride.subVectors(pose.aim.addVectors(place, state.offset.copy(fromHorizon(offset, pose))), stride);
    pose.aimed = true;

    const fresh = !state.seen || state.moving !== moving;
    if (fresh) {
      headingIn(pose, heading);
      goal.set(heading.yaw * RADIANS, heading.pitch * RADIANS, 0);
      shown.set(screen.x, screen.y, 1);
      lag.set(0, 0, 0);
    }
    state.seen = true;
    state.moving = moving;

    composition.lens.read(pose, frame);
    composition.dt = frame.dt;
    composition.jumped = fresh || frame.teleported;
    composition.live = live;
    composition.screen.x = screen.x;
    composition.screen.y = screen.y;
    composition.deadZone.x = Math.max(deadZone.x, 0);
    composition.deadZone.y = Math.max(deadZone.y, 0);
    composition.softZone.x = given.softZone ? Math.max(softZone.x, 0) : Infinity;
    composition.softZone.y = given.softZone ? Math.max(softZone.y, 0) : Infinity;
    composition.keepsDistance = given.distance;
    composition.distance = Math.max(pins.distance, 0);
    composition.halfLife.copy(pins.halfLife);

    line.subVectors(pose.aim, pose.position);
    if (moving) {
      composeByMoving(line, stride, pose.quaternion, composition, state);
      pose.position.add(line);
      pose.pivot.copy(pose.aim);
      if (given.target) {
        pose.anchor = target ? target.id : 0;
        frame.pivotReach.copy(frame.pivotLag.set(0, 0, 0));
      }
    } else {
      composeByTurning(angles, unrotate(line, horizonOf(pose)), composition, state);
      setTurn(turn, angles);
      pose.quaternion.multiplyQuaternions(horizonOf(pose), turn);
    }
  },
});
