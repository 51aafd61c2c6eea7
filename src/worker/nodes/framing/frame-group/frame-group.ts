// The `frameGroup` node. It turns its inputs into a request for `GroupFramer`, and the answer into a pose.

import type { Vec2 } from '../../../../../shared/definition.js';
import { defineNode } from '../../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../../core/authoring/pin.js';
import { DEGREES, RADIANS, Vector3 } from '../../../core/math.js';
import { extrasOf } from '../../../core/pose/extras.js';
import { LENS_BOUNDS } from '../../../core/pose/lens-bounds.js';
import { fromHorizon } from '../../../core/pose/level.js';
import { mixPoses } from '../../../core/pose/mix-poses.js';
import { Pose } from '../../../core/pose/pose.js';
import { stayAwake } from '../../../core/pose/rest.js';
import { RotationGap } from '../../../core/pose/rotation-gap.js';
import { rotate } from '../../../maths/rotations.js';
import { GroupFramer } from './group-framer.js';
import { memberState } from './group-members.js';
import { measureSlack, slackOutputs, slackState } from './room-slack.js';

const inputs = {
  targets: pin.targets('Handles, or `{ target, weight }`.', { required: true }),
  target: pin.target('One more member, which leads: a loose fit that cannot hold them all keeps this one in view.'),
  tight: pin.boolean(true, 'If not, the camera keeps its place and lens, and gives way only to keep them in view.'),
  radius: pin.number(0, 'Metres round each member to keep in view.', { min: 0 }),
  by: pin.choice(['distance', 'zoom'], 'Move along the view axis, or change the lens. Orthographic always zooms.'),
  padding: pin.number(0, 'The margin at each edge, in screen units.', { min: 0, max: 0.99 }),
  offset: pin.vec3([0, 0, 0], 'Metres added to each member, in world axes or those of `worldUp`.'),
  center: pin.boolean(true, 'Whether to slide across to centre the group. If not, the view axis stays where it is.'),
  halfLife: pin.number(0, 'Seconds to close half the gap. A loose fit gives way at once, and eases back.', { min: 0 }),
  zoomHalfLife: pin.number(undefined, 'The same for the distance or the zoom alone.', { min: 0 }),
  minDistance: pin.number(0, "The fewest metres from the group's centre, along the view axis.", {
    min: 0,
    atMost: 'maxDistance',
  }),
  maxDistance: pin.number(undefined, 'The most.', { min: 0 }),
  minFov: pin.number(1, 'The narrowest zoom, in degrees.', { ...LENS_BOUNDS.fov, atMost: 'maxFov' }),
  maxFov: pin.number(170, 'The widest.', LENS_BOUNDS.fov),
  minHeight: pin.number(0.01, 'The least orthographic height, in metres.', {
    inMetres: true,
    ...LENS_BOUNDS.orthoHeight,
    atMost: 'maxHeight',
  }),
  maxHeight: pin.number(undefined, 'The greatest.', LENS_BOUNDS.orthoHeight),
  min: pin.point(undefined, 'The lowest corner of a room, which an orthographic view does not outgrow.', {
    atMost: 'max',
  }),
  max: pin.point(undefined, 'Its highest corner.'),
  joinTime: pin.number(0, 'Seconds over which a member fades in, fades out where it left, or takes a new weight.', {
    min: 0,
  }),
  released: pin.choice(['hold', 'drop'], 'Whether a released member counts at its last place, or leaves the group.'),
};

type Settings = BoundPins<typeof inputs, {}>;

/** Pixels that snapping may move a view by, either way, with a little to spare. */
const SNAP = 0.505;
/** Metres. It stands in for a `maxHeight` that was not given, since the search for a zoom needs a finite range. */
const TALLEST = 1e9;

const framer = new GroupFramer();
const eye = new Vector3();
const side = new Vector3();
const [unframed, framed] = [new Pose(), new Pose()];
const gap = new RotationGap();

/** Tells the framer how to move, and how fast. */
function readMotion(pins: Settings): void {
  const { halfLife, center, given } = pins;
  const zoomHalfLife = given.zoomHalfLife ? pins.zoomHalfLife : halfLife;
  framer.centers = center;
  framer.tight = pins.tight;
  framer.members.radius = Math.max(pins.radius, 0);
  framer.padding = Math.min(pins.padding, 0.99);
  framer.minDistance = pins.minDistance;
  framer.maxDistance = given.maxDistance ? pins.maxDistance : Infinity;
  framer.halfLife.x = framer.halfLife.y = center ? halfLife : 0;
  framer.halfLife.z = framer.zooms ? 0 : zoomHalfLife;
  framer.zoomHalfLife = framer.zooms ? zoomHalfLife : 0;
}

/** Tells the framer how far it may zoom. It has the pose's lens already. */
function readZoomLimits(pins: Settings, pose: Pose): void {
  const { given } = pins;
  const { flat, half } = framer.lens;
  const { fov, orthoHeight } = LENS_BOUNDS;
  if (!framer.zooms) {
    framer.minHalf = framer.maxHalf = half;
    return;
  }
  if (flat) {
    framer.minHalf = Math.max(pins.minHeight, orthoHeight.min) / 2;
    framer.maxHalf = (given.maxHeight ? Math.max(pins.maxHeight, orthoHeight.min) : TALLEST) / 2;
    if (given.min && given.max) fitRoom(pins, pose);
  } else {
    framer.minHalf = Math.tan((Math.min(Math.max(pins.minFov, fov.min), fov.max) * RADIANS) / 2);
    framer.maxHalf = Math.tan((Math.min(Math.max(pins.maxFov, fov.min), fov.max) * RADIANS) / 2);
  }
  framer.minHalf = Math.min(framer.minHalf, framer.maxHalf);
  if (pins.tight) return;
  framer.minHalf = Math.max(framer.minHalf, half);
  framer.maxHalf = Math.max(framer.maxHalf, half);
}

/** Lowers the framer's widest zoom to what the room holds, across and then up. */
function fitRoom({ min, max }: Settings, pose: Pose): void {
  const { pixelsPerUnit } = extrasOf(pose);
  for (let axis = 0; axis < 2; axis++) {
    const { x, y, z } = rotate(side.set(1 - axis, axis, 0), pose.quaternion);
    let half = (Math.abs(x * (max.x - min.x)) + Math.abs(y * (max.y - min.y)) + Math.abs(z * (max.z - min.z))) / 2;
    if (pixelsPerUnit > 0) half -= SNAP / pixelsPerUnit;
    if (axis === 0) half /= framer.lens.aspect;
    framer.maxHalf = Math.min(framer.maxHalf, Math.max(half, LENS_BOUNDS.orthoHeight.min / 2));
  }
}

/**
 * Keeps the rotation, and fits a group into the picture so that its outermost member touches the edge. A weight under 1
 * draws a member in toward the group's centre, so that it can fade in or out; at 0 it does not count.
 */
export const frameGroup = defineNode({
  trails: 'pivot',
  inputs,
  outputs: {
    pivot: pin.point(undefined, "The group's weighted centre."),
    settled: pin.number(
      undefined,
      'It is 0 while a member fades, and else 1. In the `axes` of `lookAhead`, a fade leads nowhere.',
    ),
    ...slackOutputs,
  },
  state: {
    seen: pin.boolean(),
    entering: pin.number(undefined, 'The share of `joinTime` left, if the camera ran with no members at first.'),
    ...memberState,
    center: pin.point(undefined, undefined, { hangsFrom: 'target' }),
    goal: pin.vec3(undefined, "From the centre to where the eye belongs, in the camera's axes."),
    lag: pin.vec3(),
    zoom: pin.vec2(undefined, "The lens's half height that fits, and the lag from it."),
    ...slackState,
  },
  tick(pins, pose, frame) {
    const { offset, state, out } = pins;
    const { members, lens } = framer;
    members.take(pins, frame);
    const count = members.roster.length;
    if (count === 0 && !state.seen) {
      state.entering = 1;
      return void out.pivot.copy(pose.pivot);
    }
    state.entering = frame.teleported ? 0 : Math.max(state.entering - members.step, 0);
    if (state.entering > 0) unframed.copy(pose);
    out.settled = members.fading || state.entering > 0 ? 0 : 1;
    if (out.settled === 0 && frame.dt > 0) stayAwake();

    lens.read(pose, frame);
    framer.zooms = lens.flat || pins.by === 'zoom';
    readMotion(pins);
    readZoomLimits(pins, pose);
    // Moving the eye the other way stands for moving every member.
    eye.subVectors(pose.position, fromHorizon(offset, pose));
    if (count > 0) {
      framer.dt = frame.dt;
      framer.jumped = !state.seen || frame.teleported;
      framer.frame(eye, pose.quaternion, state);
      state.seen = true;
      if (pins.given.target || members.listed === 1) pose.anchor = members.listed > 0 ? members.roster[0].target : 0;
    } else {
      eye.addVectors(state.goal, state.lag).applyQuaternion(pose.quaternion).add(state.center);
    }

    if (framer.zooms) showZoom(state.zoom, pose);
    pose.position.addVectors(eye, offset);
    pose.aim.copy(pose.pivot.addVectors(state.center, offset));
    pose.aimed = true;
    if (pins.given.min || pins.given.max) measureSlack(framer, pins, pose, frame);
    if (state.entering > 0) enter(pose, state);
    out.pivot.copy(pose.pivot);
    frame.pivotReach.copy(frame.pivotLag.set(0, 0, 0));
  },
});

/** Gives the pose the damped zoom, within the framer's limits. */
function showZoom(zoom: Vec2, pose: Pose): void {
  const half = Math.min(Math.max(zoom.x + zoom.y, framer.minHalf), framer.maxHalf);
  if (framer.lens.flat) pose.orthoHeight = 2 * half;
  else pose.fov = 2 * Math.atan(half) * DEGREES;
}

/** Takes the pose back toward the one that the node was given, while its first members fade in. */
function enter(pose: Pose, { entering }: { readonly entering: number }): void {
  framed.copy(pose);
  gap.reset().between(framed, unframed).track(framed.quaternion, unframed.quaternion);
  gap.weight = entering * entering * (3 - 2 * entering);
  mixPoses(pose, framed, unframed, gap);
}
