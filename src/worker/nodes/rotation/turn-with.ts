// The `turnWith` node, which turns a chase camera after its target's heading.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { Quaternion, Vector3 } from '../../core/math.js';
import { Angles, setFromAngles, type Heading } from '../../core/pose/angles.js';
import { headingIn, horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { combine } from '../../maths/rotations.js';
import { Bearing, bearingState } from './target-bearing.js';

const inputs = {
  target: pin.target('What to turn with. Its front is its -Z.', { required: true }),
  by: pin.choice(['heading', 'velocity'], 'Whether to go by where the target faces, or by where it moves.'),
  offset: pin.rotation([0, 0, 0], 'Yaw, pitch and roll to add: [0, -15, 0] looks down a little.'),
  halfLife: pin.number(0.2, 'Seconds to close half the gap.', { min: 0 }),
  pitchShare: pin.number(0, "How much of the target's pitch to take: 0 stays level, 1 takes it all."),
  rollShare: pin.number(0, 'The same for its roll, times the comfort setting. For loops, use `worldUp`.'),
  minSpeed: pin.number(0.5, 'By `velocity`: metres a second over the ground below which it holds.', {
    inMetres: true,
    min: 0,
  }),
  maxTurnRate: pin.number(
    0,
    'The fastest yaw, in degrees a second; 0 for no limit. A target that turns half as fast again is spinning, and is waited for.',
    { min: 0 },
  ),
  keepLag: pin.boolean(true, 'Whether the lag outlasts a teleport: true for a portal, false for a respawn.'),
};

const memory = {
  ...bearingState,
  lag: pin.vec3(undefined, "From the target's angles to those shown."),
  spin: pin.vec3(undefined, 'Its smoothed yaw rate, and how far the camera has let go.'),
  turn: pin.quaternion(undefined, 'The last result.'),
};

type Pins = BoundPins<typeof inputs, typeof memory>;

/** Seconds. The yaw rate is smoothed so that fixed physics steps are not taken for a spin. */
const RATE_HALF_LIFE = 0.05;
/** Seconds over which the camera takes hold again after a spin. */
const GRIP_TIME = 0.5;

const bearing = new Bearing();
/** The lag before this frame. */
const lastLag = new Vector3();
const angles = new Angles();
const turn = new Quaternion();

/**
 * Turns the camera the way a target is heading, damped. A `lookInput` after it is turned along, so the player looks round
 * from a vehicle's own heading.
 */
export const turnWith = defineNode({
  trails: 'target',
  inputs,
  state: memory,
  tick(pins, pose, frame) {
    const { target, state } = pins;
    const { seen, lag } = state;
    if (!target && !seen) return;
    pose.turnsWithAnchor = true;
    pose.steered = false;
    if (!target) return void pose.quaternion.copy(state.turn);

    bearing.measure(pins, pose, frame);
    lastLag.copy(lag);
    bearing.settle(lag, frame);
    if (!bearing.jumped) limitYaw(pins, frame);
    else if (!pins.keepLag) state.spin.copy(lag.set(0, 0, 0));

    turnPose(pose, pins, frame);
    if (!seen) headingIn(pose, frame.heading);
    steer(frame.heading, pins);
  },
});

/** Holds back the yaw that the lag has just been damped to. The lag is kept within half a turn, so no spin is unwound. */
function limitYaw({ maxTurnRate, state }: Pins, { dt }: Frame): void {
  if (!(maxTurnRate > 0)) return;
  const { lag, spin } = state;
  const turned = bearing.change.x;
  let rate = spin.x;
  if (dt > 1e-9) rate -= (turned / dt - rate) * Math.expm1((-Math.LN2 * dt) / RATE_HALF_LIFE);
  const slip = Math.min(Math.max(spin.y - dt / GRIP_TIME, 2 * (Math.abs(rate) / maxTurnRate - 1), 0), 1);
  const reach = maxTurnRate * (1 - slip) * dt;
  lag.x = lastLag.x - turned + Math.min(Math.max(turned + lag.x - lastLag.x, -reach), reach);
  const whole = 360 * Math.round(lag.x / 360);
  lag.x -= whole;
  lastLag.x -= whole;
  spin.x = rate;
  spin.y = slip;
}

/** Sets the rotation from the bearing and its lag. */
function turnPose(pose: Pose, { offset, pitchShare, rollShare, state }: Pins, frame: Frame): void {
  const { angles: goal, lag } = state;
  angles.yaw = goal.x + lag.x + offset.yaw;
  angles.pitch = (goal.y + lag.y) * pitchShare + offset.pitch;
  angles.roll = (goal.z + lag.z) * (rollShare === 0 ? 0 : rollShare * frame.shaking.comfort) + offset.roll;
  pose.quaternion.copy(combine(state.turn, horizonOf(pose), setFromAngles(turn, angles)));
}

/** Turns the heading by as much as the camera has turned in this frame. */
function steer(heading: Heading, { pitchShare, state }: Pins): void {
  const { change } = bearing;
  const { lag } = state;
  heading.yaw += change.x + lag.x - lastLag.x;
  heading.pitch += (change.y + lag.y - lastLag.y) * pitchShare;
}
