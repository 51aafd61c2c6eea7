// The `lookInput` node, by which the player turns the camera.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { Angles } from '../../core/pose/angles.js';
import { turnTo } from '../../core/pose/level.js';
import { NO_INPUT } from '../../core/tree/tick.js';
import { damp } from '../../maths/smoothing/damping.js';

const angles = new Angles();
const move = new Vector3();
const halfLives = new Vector3();

/** Turns the camera's heading by the player's input, and sets the rotation from it. */
export const lookInput = defineNode({
  inputs: {
    yaw: pin.number(undefined, 'The yaw to start from; else the yaw on screen.'),
    pitch: pin.number(undefined, 'The pitch to start from; else the pitch on screen.'),
    minPitch: pin.number(-89, 'How far down the player can look.', { atMost: 'maxPitch' }),
    maxPitch: pin.number(89, 'How far up the player can look.'),
    minYaw: pin.number(undefined, 'The limit to the right. The range may span ±180: 150 to 210, or 150 to -150.'),
    maxYaw: pin.number(undefined, 'The limit to the left.'),
    halfLife: pin.number(0, 'Seconds for the picture to close half the gap to the heading.', { min: 0 }),
  },
  state: {
    seen: pin.boolean(),
    lag: pin.vec3(undefined, 'From the heading to the angles shown: yaw in x, pitch in y.'),
    yaw: pin.number(undefined, 'The heading after the last tick.'),
    pitch: pin.number(),
  },
  tick(pins, pose, frame) {
    const { minPitch, maxPitch, minYaw, given, state } = pins;
    const { heading } = frame;
    // If an earlier node steers the pose, it has added the player's input already.
    const input = pose.steered ? NO_INPUT : frame.input;
    let yaw = !state.seen && given.yaw ? pins.yaw : heading.yaw;
    let pitch = !state.seen && given.pitch ? pins.pitch : heading.pitch;
    let maxYaw = pins.maxYaw;

    // What other nodes did to the heading is damped too; a teleport's turn is not.
    let lastYaw = frame.teleported ? yaw : state.yaw;
    if (given.minYaw && given.maxYaw) {
      if (maxYaw < minYaw) maxYaw += 360 * Math.ceil((minYaw - maxYaw) / 360);
      if (yaw < minYaw || yaw > maxYaw) {
        const turns = 360 * Math.round((yaw - (minYaw + maxYaw) / 2) / 360);
        yaw -= turns;
        lastYaw -= turns;
      }
    }
    yaw += input.yaw;
    if (given.minYaw) yaw = Math.max(yaw, minYaw);
    if (given.maxYaw) yaw = Math.min(yaw, maxYaw);
    pitch = Math.min(Math.max(pitch + input.pitch, minPitch), maxPitch);
    frame.pitchLimits.min = minPitch;
    frame.pitchLimits.max = maxPitch;

    const lag = state.lag;
    if (state.seen) {
      move.x = yaw - lastYaw;
      move.y = pitch - state.pitch;
      halfLives.x = halfLives.y = pins.halfLife;
      damp(lag, move, halfLives, frame);
    }
    state.seen = true;
    heading.yaw = state.yaw = yaw;
    heading.pitch = state.pitch = pitch;
    angles.yaw = yaw + lag.x;
    angles.pitch = pitch + lag.y;
    turnTo(pose, angles);
    pose.turnsWithAnchor = pose.steered = true;
  },
});
