import { PAN_STEP, SIGHT, STEP_PAN } from '../../../shared/guide.js';
import { holdBack, PAN, settlePan, stepPan } from '../../../shared/pan.js';
import { copyWords } from '../../../shared/words.js';
import { ZOOM } from '../../../shared/zoom.js';
import { defineNode, type Frame } from '../authoring/define-node.js';
import { pin, type BoundPins } from '../authoring/pin.js';
import type { Late } from '../late/late.js';
import { RADIANS } from '../math.js';
import { LENS_BOUNDS } from '../pose/lens-bounds.js';
import type { Pose } from '../pose/pose.js';
import { findCursor, survey, takeHold, terrainInputs, terrainState } from './pan-terrain.js';

const FACTOR = { min: 1e-6, max: 1e6 };

const inputs = {
  plane: pin.choice(['xz', 'xy'], 'The ground. It passes through `target` or `point`, or else the origin.'),
  point: pin.point(undefined, 'Where the pivot starts, and goes whenever this changes; else the pivot on screen.'),
  target: pin.target(
    'The pivot goes to it when it changes, and then moves with it. It waits while the ground is held.',
  ),
  distance: pin.number(20, 'Metres from the pivot back to the camera, at zoom 1.', { min: 0 }),
  halfLife: pin.number(0, 'Seconds to go half the way for `pan`, the edges, `point` and `target`. A drag is rigid.', {
    min: 0,
  }),
  inertia: pin.number(0.15, 'Seconds for a drag that is let go to lose half its speed; 0 stops it.', { min: 0 }),
  edgeSize: pin.number(0, 'Screen units from the edge within which the cursor pans; 0 for none.', { min: 0, max: 1 }),
  edgeSpeed: pin.number(2, 'Half heights of the screen a second, at the very edge.', { min: 0 }),
  zoom: pin.number(1, 'The zoom to start from, and to go to whenever this changes.', FACTOR),
  minZoom: pin.number(0.25, 'How far out the player can zoom.', FACTOR),
  maxZoom: pin.number(8, 'How far in the player can zoom.', FACTOR),
  zoomHalfLife: pin.number(0.05, 'Seconds to show half of a zoom.', { min: 0 }),
  zoomToCursor: pin.boolean(true, 'Whether a zoom keeps the ground under the cursor still, or that in the middle.'),
  min: pin.point(undefined, "The pivot's lowest corner. To keep a whole flat view in a room, add `confine` instead."),
  max: pin.point(undefined, "The pivot's highest corner."),
  ...terrainInputs,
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
  ...terrainState,
};

type Pins = BoundPins<typeof inputs, typeof memory>;

const record = new Float64Array(PAN.size);

/**
 * Looks at a free pivot on the ground, which the player moves by `pan`, `zoom` and `setCursor`. It keeps the rotation
 * and the lens, so put it after the nodes that set them. Zoom brings a perspective camera nearer, and narrows a flat view.
 */
export const pan = defineNode({
  inputs,
  outputs: {
    pivot: pin.point(undefined, 'The ground in the middle of the screen.'),
    cursor: pin.point(undefined, 'The ground under the cursor; with no cursor, the pivot.'),
    magnification: pin.number(undefined, 'The zoom shown.'),
  },
  state: memory,
  durable: true,
  tick(pins, pose, frame) {
    const { state, out } = pins;
    const { freePivot } = frame;
    readSettings(pins, pose, frame);
    readGoal(pins, pose, frame);
    readState(pins);
    const onTerrain = record[PAN.terrain] !== 0;
    if (onTerrain) takeHold(record, pins, frame);

    holdBack(record, 0, freePivot);
    stepPan(record, 0, frame.input, frame);
    if (onTerrain) survey(record, pins, pose, frame);
    settlePan(record, 0, frame);

    state.lag.fromArray(record, PAN.lag);
    state.velocity.fromArray(record, PAN.velocity);
    state.zoom.x = record[PAN.zoom + ZOOM.goal];
    state.zoom.y = record[PAN.zoom + ZOOM.lag];
    freePivot.copy(state.pivot.fromArray(record, PAN.pivot));
    pose.aim.copy(pose.pivot.copy(out.pivot.copy(freePivot)));
    pose.position.fromArray(record, PAN.position);
    pose.aimed = true;
    pose.anchor = 0;
    if (record[PAN.perspective] === 0) {
      pose.orthoHeight = Math.max(pose.orthoHeight * record[PAN.scale], LENS_BOUNDS.orthoHeight.min);
    }
    if (onTerrain) findCursor(record, pins, pose, frame);
    else state.surveyed = false;
    state.seen = true;
    out.cursor.fromArray(record, PAN.underCursor);
    out.magnification = 1 / record[PAN.scale];
    if (frame.late) writeStep(frame.late, pins, pose);
  },
  postTick({ state }, _pose, { late, freePivot }) {
    state.left.copy(freePivot);
    const at = late ? late.find(STEP_PAN) : -1;
    if (at >= 0) holdBack(late!.words, at + PAN_STEP.record, freePivot);
  },
});

/** Sends the pivot to a new point or target. */
function readGoal(pins: Pins, pose: Pose, { freePivot, teleported }: Frame): void {
  const { point, target, given, state } = pins;
  const goal = target && target !== state.target ? target.position : point;
  if (goal !== point || (given.point && !(state.seen && point.equals(state.point)))) {
    if (!state.seen) freePivot.copy(goal);
    state.pivot.copy(freePivot);
    state.lag.subVectors(freePivot, goal);
    state.velocity.set(0, 0, 0);
    state.pinned = false;
  }
  // Between frames it has been sent somewhere, as by `moveTo`, and must not coast on from there.
  const { x, y, z } = state.left.sub(freePivot);
  if (x * x + y * y + z * z > 1e-12) state.velocity.set(0, 0, 0);
  if (!state.seen) state.rotation.copy(pose.quaternion);
  if (target && target !== state.target) state.place.copy(target.position);
  // The plane stays where a target has left it, until `point` changes.
  else if (!target && !(state.seen && point.equals(state.point))) state.place.copy(point);
  state.place.toArray(record, PAN.lastTarget);
  if (target) state.place.copy(target.position);
  state.place.toArray(record, PAN.target);
  record[PAN.following] = target ? 1 : 0;
  record[PAN.warped] = teleported ? 1 : 0;
  state.point.copy(point);
  state.target = target;
}

function readState(pins: Pins): void {
  const { state } = pins;
  const { zoom } = state;
  if (!state.seen || pins.zoom !== zoom.z) {
    const asked = Math.log(Math.max((zoom.z = pins.zoom), FACTOR.min));
    const allowed = Math.min(Math.max(asked, record[PAN.zoom + ZOOM.min]), record[PAN.zoom + ZOOM.max]);
    if (state.seen) zoom.y += zoom.x - allowed;
    zoom.x = allowed;
  }
  state.pivot.toArray(record, PAN.pivot);
  state.rotation.toArray(record, PAN.lastRotation);
  state.rotation.fromArray(record, PAN.rotation);
  state.lag.toArray(record, PAN.lag);
  state.velocity.toArray(record, PAN.velocity);
  const normal = record[PAN.normal] | 0;
  if (record[PAN.terrain] === 0 || !state.seen) record[PAN.pivot + normal] = record[PAN.lastTarget + normal];
  record[PAN.zoom + ZOOM.goal] = zoom.x;
  record[PAN.zoom + ZOOM.lag] = zoom.y;
}

function writeStep(late: Late, { target }: Pins, pose: Pose): void {
  const { words } = late;
  const at = late.step(STEP_PAN, PAN_STEP.size);
  words[at + PAN_STEP.live] = late.live ? 1 : 0;
  late.sight(target, at + PAN_STEP.sight);
  copyWords(record, PAN.target, PAN.target + 3, words, at + PAN_STEP.sight + SIGHT.position);
  copyWords(record, 0, PAN.size, words, at + PAN_STEP.record);
  words[at + PAN_STEP.scale] = record[PAN.scale];
  copyWords(record, PAN.reach, PAN.reach + 3, words, at + PAN_STEP.reach);
  late.put(pose.position, at + PAN_STEP.position);
  late.put(pose.pivot, at + PAN_STEP.pivot);
  pose.quaternion.toArray(words, at + PAN_STEP.rotation);
}

function readSettings(pins: Pins, pose: Pose, frame: Frame): void {
  const { given } = pins;
  record[PAN.normal] = pins.plane === 'xz' ? 1 : 2;
  const flat = pose.projection === 'orthographic';
  const distance = (record[PAN.distance] = Math.max(pins.distance, 0));
  record[PAN.perspective] = flat ? 0 : 1;
  record[PAN.height] = flat ? pose.orthoHeight / 2 : distance * Math.tan((pose.fov * RADIANS) / 2);
  record[PAN.aspect] = frame.aspect;
  pose.quaternion.toArray(record, PAN.rotation);
  record[PAN.zoom + ZOOM.min] = Math.log(Math.max(pins.minZoom, FACTOR.min));
  record[PAN.zoom + ZOOM.max] = Math.log(Math.max(pins.maxZoom, FACTOR.min));
  record[PAN.zoom + ZOOM.halfLife] = pins.zoomHalfLife;
  record[PAN.toCursor] = pins.zoomToCursor ? 1 : 0;
  record[PAN.halfLife] = pins.halfLife;
  record[PAN.inertia] = Math.max(pins.inertia, 0);
  record[PAN.terrain] = pins.terrain && pins.plane === 'xz' ? 1 : 0;
  record[PAN.terrainHalfLife] = pins.terrainHalfLife;
  record[PAN.edgeSize] = pins.edgeSize;
  record[PAN.edgeSpeed] = pins.edgeSpeed;
  pins.min.toArray(record, PAN.min);
  pins.max.toArray(record, PAN.max);
  for (let i = 0; i < 3; i++) {
    if (!given.min) record[PAN.min + i] = -Infinity;
    if (!given.max) record[PAN.max + i] = Infinity;
  }
}
