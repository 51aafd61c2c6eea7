// The `rail` node, which moves the camera along a path.

import { defineNode, type Frame, type NodePins } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import { extrasOf, NO_EXTRAS } from '../../core/pose/extras.js';
import type { Pose } from '../../core/pose/pose.js';
import { paths } from '../../features/paths/index.js';
import { Spot, trackOf, type Track } from '../../maths/paths/track.js';
import { sampleCurve } from '../../maths/sample-curve.js';
import { damp } from '../../maths/smoothing/damping.js';
import { clockInputs, clockOutputs, clockState, MoveClock } from './move-clock.js';
import { chaseState, keepAbreast } from './rail-chase.js';
import { aimAtLookTargets, lookInputs, lookState, Sight } from './rail-looks.js';

const inputs = {
  path: pin.path(undefined, 'The rail: points, or [a curve of any kind](paths.md).', { required: true }),
  by: pin.choice(['time', 'parameter', 'nearest'], 'What moves the camera along.'),
  speed: pin.number(2, 'By time: metres a second, on average.', { inMetres: true, min: 0 }),
  duration: pin.number(undefined, 'By time: seconds from end to end, in place of a speed.', { min: 0 }),
  ...clockInputs,
  repeat: pin.choice(['auto', 'once', 'loop', 'pingPong'], 'By time, at the end. `auto` loops only a closed path.'),
  parameter: pin.number(0, 'By parameter: the share of the length, from 0 to 1.'),
  target: pin.target('By nearest: what to keep abreast of; else where the camera stands.'),
  range: pin.number(
    undefined,
    'By nearest: metres to search each way in a frame. A short range keeps to one stretch.',
    {
      min: 0,
    },
  ),
  lead: pin.number(0, 'Metres further along the rail; negative trails.'),
  halfLife: pin.number(0, 'By parameter or nearest: seconds to close half the gap along the rail.', { min: 0 }),
  face: pin.choice(['free', 'forward', 'backward'], 'Which way along the rail to look; `free` leaves the rotation.'),
  lookAhead: pin.number(0, 'When facing: look at the rail this many metres on, which rounds corners.', { min: 0 }),
  roll: pin.curve(
    undefined,
    'Degrees by the share of the length: [[0, 0], [0.5, 15], [1, 0]]. The comfort setting scales it.',
  ),
  relativeTo: pin.target('Carries the rail in its own frame. Give the path as a literal, which `shiftOrigin` leaves.'),
  ...lookInputs,
};

const outputs = {
  pivot: pin.point(undefined, 'The place on the rail.'),
  distance: pin.number(undefined, 'Metres along the rail.'),
  ...clockOutputs,
};

const memory = {
  ...clockState,
  ...chaseState,
  seen: pin.boolean(),
  along: pin.vec3(undefined, 'Metres along the rail: in x the goal, and in y from there to the camera, less the lead.'),
  angles: pin.rotation(undefined, 'The last way that it faced.'),
  place: pin.point(undefined, "The rail's frame.", { hangsFrom: 'relativeTo' }),
  turn: pin.quaternion(undefined, undefined, { hangsFrom: 'relativeTo' }),
  ...lookState,
};

type Pins = NodePins<typeof inputs, typeof outputs, typeof memory, never>;

/** Metres a second. A faster move along the rail is a leap. */
const LEAP_SPEED = 200;

const clock = new MoveClock();
const spot = new Spot();
const ahead = new Spot();
/** The share of the rail's length in x, and the roll there in y. */
const rollSample = new Vector3();
const line = new Vector3();
const move = new Vector3();
const lag = new Vector3();
const halfLives = new Vector3();
const inverse = new Quaternion();
const localTurn = new Quaternion();
const banking = new Angles();
const aim = new Sight();
const viewpoint = { spot, horizon: new Quaternion() };
const ZERO = new Vector3();

/**
 * Rides a path at constant speed: by time, by a parameter, or abreast of a target. When another stretch comes nearer to
 * the target, as across a hairpin, the camera travels there along the rail. It can face along the rail, or turn from one
 * look target to the next.
 */
export const rail = defineNode({
  inputs,
  outputs,
  state: memory,
  features: [paths],
  tick(pins, pose, frame) {
    const { relativeTo, state, out } = pins;
    const track = trackOf(pins.path);
    if (relativeTo) {
      state.place.copy(relativeTo.position);
      state.turn.copy(relativeTo.quaternion);
    }
    if (pins.by !== 'nearest') state.chase.copy(ZERO);
    if (pins.by === 'time') moveByTime(pins, track, pose, frame);
    else seek(pins, track, pose, frame);
    findSpot(pins, track, frame);
    out.distance = spot.distance;
    out.progress = rollSample.x;
    placeCamera(pins, track, pose, frame);
  },
});

/** Puts the camera at `spot`. */
function placeCamera(pins: Pins, track: Track, pose: Pose, frame: Frame): void {
  const { relativeTo, state, out } = pins;
  pose.position.copy(spot.position).applyQuaternion(state.turn).add(state.place);
  out.pivot.copy(pose.pivot.copy(pose.position));
  pose.anchor = relativeTo ? relativeTo.id : 0;
  pose.turnsWithAnchor ||= relativeTo !== null;
  frame.pivotReach.copy(frame.pivotLag.copy(ZERO));

  if (pins.lookTargets.points.length > 0) look(pins, track, pose);
  else if (pins.face !== 'free') face(pins, track, pose);
  else if (pins.given.roll) pose.quaternion.multiply(setFromAngles(localTurn, banking));
}

/** Sets `spot` and `rollSample` from the distance that the state holds. */
function findSpot(pins: Pins, track: Track, frame: Frame): void {
  const { state, out } = pins;
  spot.distance = state.along.x + state.along.y + pins.lead;
  track.place(spot);
  rollSample.x = track.length > 0 ? spot.distance / track.length : 0;
  out.finished = pins.by === 'time' ? clock.finished : !track.closed && rollSample.x === 1;

  rollSample.y = 0;
  sampleCurve(pins.roll, rollSample);
  if (rollSample.y !== 0) rollSample.y *= frame.shaking.comfort;
  state.angles.roll = banking.roll = rollSample.y;
}

function moveByTime(pins: Pins, track: Track, pose: Pose, frame: Frame): void {
  clock.duration = pins.given.duration ? pins.duration : track.length / Math.max(pins.speed, 1e-100);
  clock.loops = pins.repeat === 'loop' || (pins.repeat === 'auto' && track.closed);
  clock.advance(pins, frame);
  pins.state.along.x = clock.progress * track.length;
  pins.state.along.y = 0;
  if (clock.wrapped && !track.closed) pose.jolted = true;
}

/** Finds the distance along the rail that the parameter or the target asks for, and trails after it. */
function seek(pins: Pins, track: Track, pose: Pose, frame: Frame): void {
  const { target, given, state } = pins;
  const { length, closed } = track;
  spot.distance = state.along.x;
  if (pins.by === 'parameter') {
    spot.distance = length * (closed ? pins.parameter % 1 : Math.min(Math.max(pins.parameter, 0), 1));
  } else if (target || !given.target) {
    spot.range = given.range && state.seen && !frame.teleported ? Math.max(pins.range, 0) : Infinity;
    line.subVectors(target ? target.position : pose.position, state.place);
    keepAbreast(line.applyQuaternion(inverse.copy(state.turn).conjugate()), spot, track, state, frame);
  }
  trail(pins, track, pose, frame);
}

/** Damps the distance along the rail, so that the camera never leaves it. */
function trail(pins: Pins, { length, closed }: Track, pose: Pose, frame: Frame): void {
  const { state } = pins;
  let moved = state.seen && !frame.teleported ? spot.distance - state.along.x : 0;
  if (closed && length > 0) moved -= length * Math.round(moved / length);
  move.x = moved;
  lag.x = state.along.y;
  halfLives.x = pins.halfLife;
  damp(lag, move, halfLives, frame);
  // A leap to another stretch of the rail is no speed for a blend to carry on.
  if (pins.halfLife <= 0 && Math.abs(moved) > LEAP_SPEED * frame.dt && frame.dt > 0) pose.jolted = true;
  state.along.y = lag.x;
  state.along.x = spot.distance;
  state.seen = true;
}

/** Turns the camera along the rail. Where the rail is upright, it keeps its last yaw. */
function face(pins: Pins, track: Track, pose: Pose): void {
  const { angles } = pins.state;
  const sign = pins.face === 'forward' ? 1 : -1;
  line.copy(spot.tangent);
  if (sign < 0) line.negate();
  if (pins.lookAhead > 0) {
    // Past the end of an open rail, the point looked at runs straight on.
    const wanted = (ahead.distance = spot.distance + sign * pins.lookAhead);
    track.place(ahead);
    line.x = line.y = line.z = track.closed ? 0 : wanted - ahead.distance;
    line.multiply(ahead.tangent).add(ahead.position).sub(spot.position);
  }

  const { x, y, z } = line.applyQuaternion(inverse.copy(horizonOf(pins, pose)).conjugate());
  const level = Math.sqrt(x * x + z * z);
  if (level > 1e-6 * Math.abs(y)) angles.yaw = Math.atan2(-x, -z) * DEGREES;
  if (level > 0 || y !== 0) angles.pitch = Math.atan2(y, level) * DEGREES;
  turn(pins, pose);
}

/** Turns the camera to its look targets. */
function look(pins: Pins, track: Track, pose: Pose): void {
  const { angles } = pins.state;
  viewpoint.horizon.copy(horizonOf(pins, pose));
  aim.yaw = angles.yaw;
  aimAtLookTargets(aim, pins, track, viewpoint);
  angles.yaw = aim.yaw;
  angles.pitch = aim.pitch;
  turn(pins, pose);
  line.x = line.y = 0;
  line.z = -aim.range;
  pose.aim.addVectors(pose.position, line.applyQuaternion(pose.quaternion));
  pose.aimed = true;
}

/** A carried rail has its carrier's up. */
function horizonOf(pins: Pins, pose: Pose): Quaternion {
  return (pins.given.relativeTo ? NO_EXTRAS : extrasOf(pose)).horizon;
}

/** Sets the pose's rotation from the angles that the state holds. */
function turn(pins: Pins, pose: Pose): void {
  setFromAngles(localTurn, pins.state.angles).premultiply(horizonOf(pins, pose));
  pose.quaternion.multiplyQuaternions(pins.state.turn, localTurn);
  pose.turnsWithAnchor = pins.relativeTo !== null;
  pose.steered = pose.aimed = false;
}
