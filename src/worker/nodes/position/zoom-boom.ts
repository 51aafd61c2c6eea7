// The `zoomBoom` node, a boom that the player zooms and slides.

import { defineNode, type Frame, type NodePins } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import type { Destination, Trip } from '../../core/authoring/trip.js';
import { RADIANS, UNSET, Vector3 } from '../../core/math.js';
import { extrasOf } from '../../core/pose/extras.js';
import type { Pose } from '../../core/pose/pose.js';
import { holdDepths } from '../../maths/framing/clip-planes.js';
import { rotate } from '../../maths/rotations.js';
import { damp } from '../../maths/smoothing/damping.js';
import { PlayerZoom } from './player-zoom.js';

/** The bounds on a length, which keep its logarithm finite. */
const METRES = { min: 1e-6, max: 1e12 };
/** A soft limit lets the player zoom by this factor from any distance that the game has given. */
const SOFT_RANGE = 10;

const inputs = {
  pivot: pin.point(undefined, 'Where the boom is hinged; else where the camera stands.'),
  distance: pin.number(5, 'The metres to start from, and to go to whenever this is set or changes.', {
    inMetres: true,
    ...METRES,
    onSet: 'distanceSet',
  }),
  minDistance: pin.number(0.5, 'How near the player can zoom.', { ...METRES, atMost: 'maxDistance', inMetres: true }),
  maxDistance: pin.number(50, 'How far the player can zoom.', { ...METRES, inMetres: true }),
  halfLife: pin.number(0.05, 'Seconds to show half of a zoom.', { min: 0 }),
  maxPan: pin.number(0, 'The most metres by which the player can slide the pivot.', { min: 0 }),
  softMin: pin.boolean(false, 'Whether `minDistance` gives way, to a tenth of a distance that the game gives.'),
  softMax: pin.boolean(false, 'Whether `maxDistance` gives way, to ten times such a distance.'),
  softPan: pin.boolean(false, 'Whether `maxPan` gives way, to such a distance and to a zoom to the cursor.'),
  zoomToCursor: pin.boolean(false, 'Whether a zoom keeps still what is under the cursor. That slides the pivot.'),
  orthographic: pin.boolean(false, 'Whether the view is flat, and as high as the lens would show at the pivot.'),
};

const outputs = {
  pivot: pin.point(undefined, 'What the camera turns round.'),
  distance: pin.number(undefined, 'The metres shown.'),
};

const memory = {
  seen: pin.boolean(),
  zoom: pin.vec3(
    undefined,
    "In x and y, logarithms: one over the player's length, and its lag. In z, the input as it last was.",
  ),
  distanceSet: pin.boolean(),
  pastLimits: pin.boolean(),
  offset: pin.vec3(undefined, 'How far the player has slid the pivot.'),
  moved: pin.vec3(undefined, 'How far trips have moved it.'),
  lag: pin.vec3(undefined, 'What is still shown of an offset that has been dropped.'),
  lean: pin.vec3(undefined, "Right and up from the pivot to the view's axis, as shares of the length."),
  cursor: pin.vec3(undefined, 'Where on the screen the zoom under way is aimed, if z is 1.'),
  nearest: pin.number(undefined, 'The least distance that a trip has gone to, or 0.'),
  furthest: pin.number(),
  radius: pin.number(undefined, 'That of a sphere round all that `fit` has framed, or 0.'),
  middle: pin.vec3(undefined, 'Its middle, measured as `moved` is.'),
  jut: pin.number(undefined, 'The share of the length that the last subject reached toward the camera.'),
};

type Pins = NodePins<typeof inputs, typeof outputs, typeof memory, never>;

/** Here a magnification of 1 is a boom of one metre. */
const playerZoom = new PlayerZoom();
/** The boom's metres before and after this frame's zoom, and half the picture's height at a depth of 1. */
const reach = { before: UNSET, length: UNSET, half: UNSET };
const depths = { least: UNSET, most: UNSET };
const arm = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();
const STILL = new Vector3();

/**
 * A boom straight back, whose length the player changes by `zoom`, and whose pivot they can slide across the screen by
 * `pan`. Put it after the nodes that set the rotation and the lens. It moves the clip planes apart if the pivot nears one.
 * It follows the view's `fit`, `setLookAt`, `setOrbitPoint` and `restoreView`.
 */
export const zoomBoom = defineNode({
  inputs,
  outputs,
  state: memory,
  tick(pins, pose, frame) {
    const { pivot, given, state, out } = pins;
    const { offset, moved, lag, lean } = state;
    if (!given.pivot) pivot.copy(pose.position);
    if (pins.orthographic) pose.projection = 'orthographic';
    reach.half = Math.tan((pose.fov * RADIANS) / 2);
    if (state.seen && pose.anchor !== 0 && pose.anchor !== frame.lastPose.anchor) comeBack(pins, frame);
    halfLives.x = halfLives.y = halfLives.z = pins.halfLife;
    damp(lag, STILL, halfLives, frame);
    for (let i = 0; i < frame.trips.length; i++) travel(frame.trips[i], pins, pose, frame);
    stepZoom(pins, frame);
    slide(pins, pose, frame);

    out.distance = reach.length;
    move.addVectors(offset, moved).add(lag);
    out.pivot.copy(pose.pivot.addVectors(pivot, move));
    // Collision then keeps the player's slide out of walls too. The game may take the pivot through them.
    frame.pivotReach.add(offset);
    const { x, y, z } = move.sub(state.middle).add(frame.pivotLag);
    const extent = state.radius > 0 ? state.radius + Math.sqrt(x * x + y * y + z * z) : 0;
    arm.x = lean.x * reach.length;
    arm.y = lean.y * reach.length;
    arm.z = reach.length;
    if (pins.orthographic) {
      pose.orthoHeight = 2 * reach.half * reach.length;
      // A flat view looks the same from further back, where a close zoom does not cut into the subject.
      arm.z += pins.maxDistance + extent;
    }
    // The subject is taken to reach at least half of the way to the camera, and as far behind the pivot.
    depths.least = Math.min(0.5, 1 - state.jut) * reach.length;
    depths.most = Math.max(1.5 * arm.z, arm.z + extent);
    pose.position.addVectors(rotate(arm, pose.quaternion), pose.pivot);
    holdDepths(pose, depths);
  },
});

/** With a new target, the pivot eases back from wherever trips and zooms to the cursor have taken it. */
function comeBack({ pivot, zoomToCursor, state }: Pins, { lastPose, pivotLag }: Frame): void {
  const { zoom, offset, moved, lag, lean } = state;
  // What has been framed stays where it is.
  state.middle.add(lastPose.pivot).sub(offset).sub(moved).sub(lag).sub(pivot).add(pivotLag);
  if (zoomToCursor) {
    moved.add(offset);
    offset.copy(STILL);
  }
  lag.add(moved).add(rotate(lean.multiplyScalar(Math.exp(-zoom.x - zoom.y)), lastPose.quaternion));
  moved.copy(lean.copy(STILL));
}

/** Goes this frame's share of a trip. The pivot and the length go in step, so the picture swells about one point. */
function travel(trip: Trip, { pivot, orthographic, state }: Pins, pose: Pose, frame: Frame): void {
  const { share } = trip;
  const { zoom } = state;
  const goal = trip.solve(pose, frame);
  const shown = Math.exp(-zoom.x - zoom.y);
  const asked = (orthographic && (goal.halfHeight / reach.half || (!trip.turns && shown))) || goal.distance || shown;
  const length = Math.min(Math.max(asked, METRES.min), METRES.max);
  if (trip.slides) {
    // The goal is measured from where the damped pivot is bound, so that it stays put when that has settled.
    state.moved.lerp(move.subVectors(goal.pivot, pivot).add(frame.pivotLag), share);
    state.lag.lerp(move.copy(frame.pivotLag).negate(), share);
    state.offset.lerp(STILL, share);
    state.lean.lerp(move.set(goal.aside.x / length, goal.aside.y / length, 0), share);
  }
  // Later nodes must not ease from the old boom, as `collisionPush` would.
  frame.teleported ||= trip.instant;
  if (trip.zooms) {
    playerZoom.asked = -Math.log(length);
    playerZoom.travel(zoom, trip);
    state.pastLimits = true;
    state.cursor.z = 0;
    state.nearest = Math.min(state.nearest || length, length);
    state.furthest = Math.max(state.furthest, length);
  }
  if (goal.radius > 0) {
    // This counts in full even if another trip takes over at once, as a restored view does.
    enclose(state, move.subVectors(goal.pivot, pivot).add(frame.pivotLag), goal);
    state.furthest = Math.max(state.furthest, length);
    state.jut += (1 - goal.front - state.jut) * share;
  }
}

/** Grows the sphere of what has been framed by as little as holds one more subject. */
function enclose(state: Pins['state'], center: Vector3, { radius }: Destination): void {
  const apart = state.middle.distanceTo(center);
  if (state.radius === 0 || apart + state.radius <= radius) {
    state.middle.copy(center);
    state.radius = radius;
  } else if (apart + radius > state.radius) {
    const growth = (apart + radius - state.radius) / 2;
    state.middle.lerp(center, growth / apart);
    state.radius += growth;
  }
}

/** Takes in a new `distance` and the player's zoom, and sets `reach`. */
function stepZoom(pins: Pins, frame: Frame): void {
  const { distance, state } = pins;
  const { zoom } = state;
  const { input } = frame;
  const least = pins.softMin ? Math.min(distance, state.nearest || distance) / SOFT_RANGE : pins.minDistance;
  const most = pins.softMax ? Math.max(distance, state.furthest) * SOFT_RANGE : pins.maxDistance;
  playerZoom.halfLife = pins.halfLife;
  playerZoom.max = -Math.log(Math.max(Math.min(pins.minDistance, least), METRES.min));
  playerZoom.min = -Math.log(Math.max(pins.maxDistance, most, METRES.min));
  if (!state.seen || state.distanceSet || distance !== zoom.z) {
    zoom.z = distance;
    playerZoom.asked = -Math.log(Math.max(distance, METRES.min));
    playerZoom.send(zoom, state.seen, (state.pastLimits = state.distanceSet));
    state.cursor.z = 0;
  }
  state.seen = true;
  state.distanceSet = false;
  if (input.zoom !== 1) {
    state.cursor.x = input.cursor.x;
    state.cursor.y = input.cursor.y;
    // A press counts even if the cursor has gone again within the frame.
    state.cursor.z = pins.zoomToCursor && (input.hasCursor || input.grabbed) ? 1 : 0;
  }
  reach.before = Math.exp(-zoom.x - zoom.y);
  state.pastLimits = playerZoom.step(zoom, frame, state.pastLimits);
  reach.length = Math.exp(-zoom.x - zoom.y);
}

/**
 * Slides the pivot so that the picture at its depth stays under the cursor in a zoom, and moves by as many screen units as
 * the player's `pan`.
 */
function slide(pins: Pins, pose: Pose, { input, aspect }: Frame): void {
  const { state } = pins;
  const { offset, cursor, lean } = state;
  const { length, half } = reach;
  const { shiftX, shiftY } = extrasOf(pose);
  const nearer = cursor.z * (reach.before - length);
  move.x = ((cursor.x + shiftX) * half * aspect + lean.x) * nearer;
  move.y = ((cursor.y + shiftY) * half + lean.y) * nearer;
  move.z = 0;
  offset.add(rotate(move, pose.quaternion));
  const already = Math.sqrt(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
  const maxPan = Math.max(pins.maxPan, pins.softPan ? Math.max(already, pins.distance, state.furthest) : 0);

  move.x = input.pan.x * (half * aspect) * length;
  move.y = input.pan.y * half * length;
  move.z = 0;
  const { x, y, z } = offset.add(rotate(move, pose.quaternion));
  const slid = Math.sqrt(x * x + y * y + z * z);
  const kept = slid > maxPan ? maxPan / slid : 1;
  offset.x = x * kept;
  offset.y = y * kept;
  offset.z = z * kept;
}
