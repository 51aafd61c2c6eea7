// The `recenter` node, which brings the player's heading back after a pause in their input.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { UNSET, Vector3 } from '../../core/math.js';
import type { Heading } from '../../core/pose/angles.js';
import { stayAwake } from '../../core/pose/rest.js';
import { wrapAngles } from '../../maths/rotations.js';
import { Bearing, bearingState } from './target-bearing.js';

const inputs = {
  target: pin.target('What to get behind. Its front is its -Z. With none, the angles are from the horizon.'),
  by: pin.choice(['heading', 'velocity'], 'Whether to go by where the target faces, or by where it moves.'),
  yaw: pin.number(0, "The yaw to return to, from the target's."),
  pitch: pin.number(0, 'The pitch to return to.'),
  pitchShare: pin.number(0, "How much of the target's pitch to add to that, so as to look up a slope."),
  axes: pin.choice(['both', 'yaw', 'pitch'], 'Which angles return.'),
  delay: pin.number(1.5, 'Seconds without look input before it starts.', { min: 0 }),
  easeIn: pin.number(0.5, 'Seconds over which the pull then grows to its full strength.', { min: 0 }),
  halfLife: pin.number(0.4, 'Seconds to close half the gap.', { min: 0 }),
  minSpeed: pin.number(0, 'It waits while the target is slower over the ground, in metres a second.', { min: 0 }),
  maxAngle: pin.number(180, 'The yaw is left alone beyond this gap, so a run at the camera does not spin it.', {
    min: 0,
  }),
  enabled: pin.boolean(true, 'While this is false it waits, as it does for input.'),
};

const memory = {
  ...bearingState,
  idle: pin.vec3(undefined, 'Seconds without input, in x.'),
};

type Pins = BoundPins<typeof inputs, typeof memory>;

/** Degrees short of `maxAngle` over which recentring fades out. */
const FADE_ANGLE = 60;

const bearing = new Bearing();
/** The seconds for which this frame pulls at full strength. */
const pull = { dt: UNSET };
/** From the angles to return to, to the heading: before this frame's pull, and after it. Yaw is in x, and pitch in y. */
const gap = new Vector3();
const lag = new Vector3();

/** Steers the heading back behind a target, or to fixed angles, once the player has let go. Put it before `lookInput`. */
export const recenter = defineNode({
  inputs,
  state: memory,
  tick(pins, pose, frame) {
    const { target, given, state } = pins;
    if (!pins.enabled || (given.target && !target)) {
      state.seen = false;
      state.idle.x = 0;
      return;
    }
    bearing.measure(pins, pose, frame);
    timePull(pull, pins, frame);
    if (!(pull.dt > 0)) return;
    measureGap(gap, frame.heading, pins);
    lag.addVectors(gap, bearing.change).z = 0;
    bearing.settle(lag, pull);
    steer(frame.heading, pins);
  },
});

/** Counts the time without input, and sets `out` to how much of this frame pulls. */
function timePull(out: { dt: number }, pins: Pins, frame: Frame): void {
  const { input } = frame;
  const timer = pins.state.idle;
  const delay = Math.max(pins.delay, 0);
  const easeIn = Math.max(pins.easeIn, 0);
  const before = timer.x;
  let idle = input.yaw !== 0 || input.pitch !== 0 || frame.turning ? 0 : before + frame.dt;
  if (bearing.tooSlow) idle = Math.min(idle, delay);
  timer.x = Math.min(idle, delay + easeIn);
  if (timer.x !== before) stayAwake();

  // The pull grows evenly over `easeIn`. That is the same as a full pull on a clock that gathers speed.
  const from = Math.max(before - delay, 0);
  const to = Math.max(idle - delay, 0);
  const clockFrom = from < easeIn ? (from * from) / easeIn / 2 : from - easeIn / 2;
  const clockTo = to < easeIn ? (to * to) / easeIn / 2 : to - easeIn / 2;
  out.dt = clockTo - clockFrom;
}

/** Sets `out` to the short way from the angles to return to, to the heading. Only a share of the bearing's pitch counts. */
function measureGap(out: Vector3, heading: Heading, { yaw, pitch, pitchShare, state }: Pins): void {
  bearing.change.y *= pitchShare;
  out.x = heading.yaw - state.angles.x - yaw;
  out.y = heading.pitch - state.angles.y * pitchShare - pitch;
  wrapAngles(out);
}

/** Turns the heading by as much as the gap has closed. */
function steer(heading: Heading, { axes, maxAngle }: Pins): void {
  const grip = maxAngle >= 180 ? 1 : Math.min(Math.max((maxAngle - Math.abs(gap.x)) / FADE_ANGLE, 0), 1);
  if (axes !== 'pitch') heading.yaw += (lag.x - gap.x) * grip;
  if (axes !== 'yaw') heading.pitch += lag.y - gap.y;
}
