// The `pan` node, for maps and strategy views. `PanMotion` moves its pivot, and `pan-terrain.ts` finds the ground's height.

import { defineNode, type Frame, type NodePins } from '../../../core/authoring/define-node.js';
import { pin } from '../../../core/authoring/pin.js';
import type { Trip } from '../../../core/authoring/trip.js';
import { Quaternion, RADIANS, Vector3 } from '../../../core/math.js';
import { LENS_BOUNDS } from '../../../core/pose/lens-bounds.js';
import type { Pose } from '../../../core/pose/pose.js';
import { holdGround } from '../../../maths/framing/clip-planes.js';
import { axes } from './pan-axes.js';
import { PanMotion } from './pan-motion.js';
import { FURTHEST } from './pan-view.js';
import { findCursor, followTerrain, takeHold, terrainInputs, terrainState } from './pan-terrain.js';

/** The bounds on a zoom, which keep its logarithm finite. */
const FACTOR = { min: 1e-6, max: 1e6 };

const inputs = {
  plane: pin.choice(
    ['xz', 'xy', 'level'],
    'The ground, through `target` or `point`, or else the origin. `level` lies across the up of `worldUp`.',
  ),
  point: pin.point(
    undefined,
    'Where the pivot starts, and goes whenever this is set or changes; else the pivot on screen.',
    { onSet: 'pointSet' },
  ),
  target: pin.target(
    'The pivot goes to it when it changes, and then moves with it. It waits while the ground is held.',
  ),
  distance: pin.number(20, 'Metres from the pivot back to the camera, at zoom 1.', { inMetres: true, min: 0 }),
  halfLife: pin.number(0, 'Seconds to go half the way for `pan`, the edges, `point` and `target`. A drag is rigid.', {
    min: 0,
  }),
  inertia: pin.number(0.15, 'Seconds for a drag that is let go to lose half its speed; 0 stops it.', { min: 0 }),
  edgeSize: pin.number(0, 'Screen units from the edge within which the cursor pans; 0 for none.', { min: 0, max: 1 }),
  edgeSpeed: pin.number(2, 'Half heights of the screen a second, at the very edge.', { min: 0 }),
  zoom: pin.number(1, 'The zoom to start from, and to go to whenever this is set or changes.', {
    ...FACTOR,
    onSet: 'zoomSet',
  }),
  minZoom: pin.number(0.25, 'How far out the player can zoom.', { ...FACTOR, atMost: 'maxZoom' }),
  maxZoom: pin.number(8, 'How far in the player can zoom.', FACTOR),
  zoomHalfLife: pin.number(0.05, 'Seconds to show half of a zoom.', { min: 0 }),
  zoomToCursor: pin.boolean(true, 'Whether a zoom keeps the ground under the cursor still, or that in the middle.'),
  min: pin.point(undefined, "The pivot's lowest corner. To keep a whole flat view in a room, add `confine` instead.", {
    atMost: 'max',
  }),
  max: pin.point(undefined, "The pivot's highest corner."),
  ...terrainInputs,
};

const outputs = {
  pivot: pin.point(undefined, 'The ground in the middle of the screen.'),
  cursor: pin.point(undefined, 'The ground under the cursor; with no cursor, the pivot.'),
  magnification: pin.number(undefined, 'The zoom shown.'),
};

const memory = {
  seen: pin.boolean(),
  point: pin.point(undefined, 'The input as it last was.'),
  target: pin.target('The input as it last was.'),
  place: pin.point(undefined, 'Where the target last was.'),
  pivot: pin.point(undefined, 'Where this node left the pivot.'),
  left: pin.point(undefined, 'Where the later nodes left it.'),
  rotation: pin.quaternion(undefined, 'As it was in the last tick.'),
  lag: pin.vec3(undefined, 'From where the pivot is bound to where it is.'),
  velocity: pin.vec3(),
  zoom: pin.vec3(undefined, "In x and y, logarithms: the player's zoom, and its lag. In z, the input as it last was."),
  pointSet: pin.boolean(),
  zoomSet: pin.boolean(),
  pastLimits: pin.boolean(),
  ...terrainState,
};

type Pins = NodePins<typeof inputs, typeof outputs, typeof memory, never>;

const motion = new PanMotion();
const place = new Float64Array(3);
const [ground, followed, eye, pivot] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
/** The camera's, in the node's `axes`, as all its state is. */
const rotation = new Quaternion();

/**
 * Looks at a free pivot on the ground, which the player moves by `pan`, `zoom` and `setCursor`. It keeps the rotation
 * and the lens, so put it after the nodes that set them. Zoom brings a perspective camera nearer, and narrows a flat view.
 * The ground in view is kept between the clip planes.
 */
export const pan = defineNode({
  inputs,
  outputs,
  state: memory,
  tick(pins, pose, frame) {
    const { state, out } = pins;
    const { freePivot } = frame;
    axes.use(pins.plane === 'level' ? pose.givenExtras?.horizon : undefined);
    axes.enterRotation(rotation.copy(pose.quaternion));
    if (axes.turned) axes.enterNear(freePivot, state.pivot);
    axes.enter(state.left);
    axes.enter(pins.point);
    readView(pins, pose, frame);
    readSettings(pins);
    for (let i = 0; i < frame.trips.length; i++) travel(frame.trips[i], pins, pose, frame);
    readGoal(pins, frame);
    readZoom(pins);
    readState(pins);
    if (motion.terrain) takeHold(motion, pins, frame);

    motion.holdBack(freePivot);
    motion.step(state.zoom, state.rotation, rotation, frame);
    if (motion.terrain) followTerrain(motion, pins, rotation, frame);

    state.rotation.copy(rotation);
    state.pastLimits = motion.pastLimits;
    state.pointSet = state.zoomSet = false;
    state.lag.fromArray(motion.lag);
    state.velocity.fromArray(motion.velocity);
    out.pivot.copy(axes.leave(freePivot.copy(state.pivot.fromArray(motion.pivot))));
    placeCamera(pins, pose);
    holdGround(pose, axes.leave(ground.set(0, 0, 0).setComponent(motion.view.normal, 1)), frame);
    if (motion.terrain) findCursor(out.cursor, motion, pins, pose, frame);
    else state.surveyed = false;
    axes.leave(out.cursor);
    state.seen = true;
    out.magnification = 1 / motion.view.scale;
  },
  postTick({ state }, _pose, { freePivot }) {
    state.left.copy(freePivot);
  },
});

/** Goes this frame's share of a trip. The pivot stays on the ground, so it goes to where the goal's view axis meets that. */
function travel(trip: Trip, { state }: Pins, pose: Pose, frame: Frame): void {
  const { normal, perspective, distance, height } = motion.view;
  const goal = trip.solve(pose, frame);
  axes.enter(eye.copy(goal.eye));
  axes.enter(pivot.copy(goal.pivot));
  const above = eye.getComponent(normal) - state.pivot.getComponent(normal);
  const meets = above / (eye.getComponent(normal) - pivot.getComponent(normal));
  const stretch = meets > 0 && meets < FURTHEST ? meets : 1;
  if (trip.slides) {
    frame.freePivot.lerp(ground.lerpVectors(eye, pivot, stretch), trip.share);
    state.lag.multiplyScalar(1 - trip.share);
  }
  const zoom = perspective ? distance / (goal.distance * stretch) : height / goal.halfHeight;
  if (!trip.zooms || !(zoom > 0 && zoom < Infinity)) return;
  motion.zoom.asked = Math.log(zoom);
  motion.zoom.travel(state.zoom, trip);
  state.pastLimits = true;
}

/** Sends the pivot to a new point or target. */
function readGoal(pins: Pins, { freePivot }: Frame): void {
  const { point, target, given, state } = pins;
  if (target) axes.enter(followed.copy(target.position));
  const goal = target && target !== state.target ? followed : point;
  if (goal !== point || state.pointSet || (given.point && !(state.seen && point.equals(state.point)))) {
    if (!state.seen) freePivot.copy(goal);
    state.pivot.copy(freePivot);
    state.lag.subVectors(freePivot, goal);
    state.velocity.set(0, 0, 0);
    state.pinned = false;
  }
  // Between frames it has been sent somewhere, as by `moveTo`, and must not glide on from there.
  const { x, y, z } = state.left.sub(freePivot);
  if (x * x + y * y + z * z > 1e-12) state.velocity.set(0, 0, 0);
  if (!state.seen) state.rotation.copy(rotation);
  if (target && target !== state.target) state.place.copy(followed);
  // The plane stays where a target has left it, until `point` changes.
  else if (!target && !(state.seen && point.equals(state.point))) state.place.copy(point);
  state.place.toArray(motion.lastTarget);
  if (target) state.place.copy(followed);
  state.place.toArray(motion.target);
  motion.following = target !== null;
  state.point.copy(point);
  state.target = target;
}

/** Gives the motion the lens and the plane. */
function readView(pins: Pins, pose: Pose, frame: Frame): void {
  const { view } = motion;
  view.normal = pins.plane === 'xy' ? 2 : 1;
  view.perspective = pose.projection === 'perspective';
  view.distance = Math.max(pins.distance, 0);
  view.height = view.perspective ? view.distance * Math.tan((pose.fov * RADIANS) / 2) : pose.orthoHeight / 2;
  view.aspect = frame.aspect;
  view.raised = 0;
}

/** Gives the motion its inputs. */
function readSettings(pins: Pins): void {
  motion.zoomToCursor = pins.zoomToCursor;
  motion.halfLife = pins.halfLife;
  motion.inertia = Math.max(pins.inertia, 0);
  motion.terrain = pins.terrain && pins.plane !== 'xy';
  motion.edgeSize = pins.edgeSize;
  motion.edgeSpeed = pins.edgeSpeed;
  axes.enterBox(pins.min, pins.max, pins.given);
  pins.min.toArray(motion.min);
  pins.max.toArray(motion.max);
}

/** Takes the zoom's limits, and sends the zoom to its input if that has changed. */
function readZoom(pins: Pins): void {
  const { seen, zoom, zoomSet } = pins.state;
  motion.zoom.min = Math.log(Math.max(pins.minZoom, FACTOR.min));
  motion.zoom.max = Math.log(Math.max(pins.maxZoom, FACTOR.min));
  motion.zoom.halfLife = pins.zoomHalfLife;
  if (seen && !zoomSet && pins.zoom === zoom.z) return;
  zoom.z = pins.zoom;
  motion.zoom.asked = Math.log(Math.max(zoom.z, FACTOR.min));
  motion.zoom.send(zoom, seen, (pins.state.pastLimits = zoomSet));
}

/** Gives the motion what the last frame left. */
function readState({ state }: Pins): void {
  const { normal } = motion.view;
  state.pivot.toArray(motion.pivot);
  state.lag.toArray(motion.lag);
  state.velocity.toArray(motion.velocity);
  motion.pinned = state.pinned;
  motion.pastLimits = state.pastLimits;
  if (!motion.terrain || !state.seen) motion.pivot[normal] = motion.lastTarget[normal];
}

/** Stands the camera back from the pivot, and outputs the place on the pivot's plane that is under the cursor. */
function placeCamera({ out }: Pins, pose: Pose): void {
  const { pivot, cursor } = motion;
  const { back, distance, scale, perspective } = motion.view;
  for (let axis = 0; axis < 3; axis++) place[axis] = pivot[axis] + back[axis] * distance * (perspective ? scale : 1);
  axes.leave(pose.position.fromArray(place));
  for (let axis = 0; axis < 3; axis++) place[axis] = pivot[axis] + cursor[axis] * scale;
  out.cursor.fromArray(place);
  pose.aim.copy(pose.pivot.copy(out.pivot));
  pose.aimed = true;
  pose.anchor = 0;
  if (!perspective) pose.orthoHeight = Math.max(pose.orthoHeight * scale, LENS_BOUNDS.orthoHeight.min);
}
