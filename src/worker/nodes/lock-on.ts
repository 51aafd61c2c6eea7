import { damp } from '../../../shared/damping.js';
import { faceEnemy } from '../../../shared/framing/face.js';
import { Fit } from '../../../shared/framing/fit.js';
import { setTurn, unturn } from '../../../shared/framing/projection.js';
import { FACE as F, LENS, STEP_FACE } from '../../../shared/framing/records.js';
import { get, put } from '../../../shared/triple.js';
import { defineNode, type Frame } from '../authoring/define-node.js';
import { pin, type BoundPins } from '../authoring/pin.js';
import { putLens, putSight, putTurn, tell } from '../framing/record.js';
import { swing, swingState } from '../framing/swing.js';
import { DEGREES, Quaternion, RADIANS, Vector3 } from '../math.js';
import { Angles } from '../pose/angles.js';
import { fromHorizon, headingIn, horizonOf } from '../pose/level.js';
import type { Pose } from '../pose/pose.js';

const inputs = {
  pivot: pin.point(undefined, 'The player.', { required: true }),
  target: pin.target('The enemy. It may change, be null or be released.'),
  offset: pin.vec3([0, 0, 0], 'Metres added to the enemy, in world axes or those of `worldUp`.'),
  arm: pin.vec3([0.6, 0.3, 5], 'Metres right, up and back from the player, while both fit.'),
  maxDistance: pin.number(15, 'The furthest back that it goes to fit both.', { min: 0 }),
  radius: pin.number(0.9, 'Metres round each to keep in view.', { min: 0 }),
  padding: pin.number(0.2, 'The margin at each edge, in screen units.', { min: 0, max: 0.99 }),
  pitch: pin.number(-15, 'The pitch when the two are level. It tilts from there toward a higher or lower enemy.'),
  minPitch: pin.number(-60, 'How far down it looks.'),
  maxPitch: pin.number(25, 'How far up it looks.'),
  halfLife: pin.number(0.15, 'Seconds to close half the gap.', { min: 0.001 }),
  maxTurnRate: pin.number(240, 'The fastest turn, in degrees a second.', { min: 0 }),
  easeIn: pin.number(0, 'Seconds for a turn to gain that speed from rest, so that a switch starts gently.', { min: 0 }),
  closeRange: pin.number(1.5, 'Metres along the ground within which the turn slows, and near the middle stops.', {
    min: 0,
  }),
};

const memory = {
  seen: pin.boolean(),
  locked: pin.boolean(),
  goal: pin.vec3(undefined, 'The yaw and pitch that face the enemy, in radians.'),
  shown: pin.vec3(undefined, 'The yaw and pitch on screen.'),
  pace: pin.number(undefined, "The yaw's rate."),
  reach: pin.vec3(undefined, 'The arm that fits both.'),
  reachLag: pin.vec3(),
  ...swingState,
};

type Pins = BoundPins<typeof inputs, typeof memory>;

const record = new Float64Array(F.size);
const lens = new Float64Array(LENS.size);
const fit = new Fit();
const line = new Vector3();
const reach = new Vector3();
const move = new Vector3();
const times = new Vector3();
const turn = new Quaternion();
const angles = new Angles();
const moment = { dt: 0.5, carried: false };

/** Turns `state.shown` after the enemy, who is at `line` from the player, and leaves `line` in the horizon's frame. */
function face(pins: Pins, pose: Pose, frame: Frame): void {
  const { state } = pins;
  record[F.closeRange] = pins.closeRange;
  record[F.back] = Math.max(pins.arm.z, 0);
  record[F.pitch] = pins.pitch * RADIANS;
  record[F.least] = pins.minPitch * RADIANS;
  record[F.most] = pins.maxPitch * RADIANS;
  record[F.halfLife] = times.x;
  record[F.rate] = Math.max(pins.maxTurnRate, 0) * RADIANS;
  record[F.easeIn] = Math.max(pins.easeIn, 0);
  record[F.pace] = state.locked ? state.pace : 0;
  // It starts settled: as if it had faced its goal, and that had teleported.
  record[F.locked] = state.locked || !state.seen ? 1 : 0;
  moment.carried = frame.teleported || !state.seen;
  moment.dt = frame.dt;
  put(state.seen ? state.goal : state.shown, record, F.goal);
  put(state.shown, record, F.shown);
  put(line, record, F.line);
  putTurn(horizonOf(pose), record, F.horizon);
  faceEnemy(record, 0, line, moment);
  state.pace = record[F.pace];
  get(state.goal, record, F.goal);
  get(state.shown, record, F.shown);
}

/** Sets `reach` to the nearest arm that shows both, once the camera has turned: so a change of enemy does not pump it. */
function reachBoth({ arm, radius, padding, maxDistance, state }: Pins, pose: Pose, frame: Frame): void {
  const { eye, room, spheres } = fit;
  unturn(line, state.goal);
  putLens(pose, frame, lens, 0);
  put(line, spheres, 4);
  spheres[3] = spheres[7] = radius;
  fit.count = 2;
  fit.half = lens[LENS.half];
  fit.fill = 1 - Math.min(padding, 0.99);
  eye.z = arm.z;
  fit.measure(lens, 0);
  if (fit.short > 0 && lens[LENS.flat] === 0) {
    eye.z = Math.max(Math.min(arm.z + fit.short, maxDistance), arm.z);
    fit.measure(lens, 0);
  }
  reach.x = Math.min(Math.max(arm.x, room[0]), room[1]);
  reach.y = Math.min(Math.max(arm.y, room[2]), room[3]);
  reach.z = eye.z;

  // Where both cannot fit, the player comes first.
  fit.count = 1;
  fit.measure(lens, 0);
  reach.x = room[0] < room[1] ? Math.min(Math.max(reach.x, room[0]), room[1]) : (room[0] + room[1]) / 2;
  reach.y = room[2] < room[3] ? Math.min(Math.max(reach.y, room[2]), room[3]) : (room[2] + room[3]) / 2;
}

/**
 * Stands behind the player, faces the enemy, and backs off to keep both in view. It takes the place of a `boom`. With no
 * enemy it keeps its heading, and an earlier `lookInput` steers on from there.
 */
export const lockOn = defineNode({
  inputs,
  outputs: { locked: pin.boolean(undefined, 'Whether there is an enemy.') },
  state: memory,
  durable: true,
  tick(pins, pose, frame) {
    const { pivot, target, state } = pins;
    const { shown, reachLag } = state;
    const { heading, late } = frame;
    times.x = times.y = times.z = Math.max(pins.halfLife, 0.001);
    const horizon = horizonOf(pose);
    const free = !target && pose.steered;
    if (!target || !state.seen) {
      if (pose.steered) headingIn(pose, angles);
      shown.x = (pose.steered ? angles.yaw : heading.yaw) * RADIANS;
      shown.y = (pose.steered ? angles.pitch : heading.pitch) * RADIANS;
    }

    reach.copy(pins.arm);
    if (target) {
      line.subVectors(pose.aim.addVectors(target.position, fromHorizon(pins.offset, pose)), pivot);
      pose.aimed = true;
      face(pins, pose, frame);
      reachBoth(pins, pose, frame);
      // The yaw goes by whole turns to the nearest, since `lookInput` may be damping it.
      heading.yaw = shown.x * DEGREES - 360 * Math.round((shown.x * DEGREES - heading.yaw) / 360);
      heading.pitch = shown.y * DEGREES;
    }
    if (target || free || !state.seen) {
      damp(reachLag, move.subVectors(reach, state.seen && !frame.teleported ? state.reach : reach), times, frame);
      state.reach.copy(reach);
    }
    if (!free) {
      setTurn(turn, shown);
      pose.quaternion.multiplyQuaternions(horizon, turn);
    }

    if (late && target) {
      put(pins.offset, record, F.offset);
      putSight(target, record, F.sight);
      record[F.movesWith] = late.movesWith(pivot, pose);
      putTurn(turn.copy(pose.quaternion).conjugate(), record, F.result);
      tell(late, STEP_FACE, record, F.size);
    } else if (!free) {
      late?.hold('rotation');
    }
    state.seen = pose.turnsWithAnchor = true;
    state.locked = pins.out.locked = target !== null;
    swing(state, pivot, reach.addVectors(state.reach, reachLag), pose.quaternion, pose, frame);
  },
});
