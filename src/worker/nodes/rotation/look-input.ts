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
    yaw: pin.number(undefined, 'The yaw to start from, and to turn to whenever this is set; else the yaw on screen.', {
      onSet: 'yawSet',
    }),
    pitch: pin.number(undefined, 'The same for the pitch. A `set` may pass the limits.', { onSet: 'pitchSet' }),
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
    yawSet: pin.boolean(),
    pitchSet: pin.boolean(),
    pastLimits: pin.boolean(undefined, 'Whether the game has turned the pitch past a limit.'),
  },
  tick(pins, pose, frame) {
    const { minYaw, given, state } = pins;
    const { heading, trips } = frame;
    const { lag, yawSet, pitchSet } = state;
    // If an earlier node steers the pose, it has added the player's input already.
    const input = pose.steered ? NO_INPUT : frame.input;
    let yaw = yawSet || (!state.seen && given.yaw) ? pins.yaw : heading.yaw;
    let pitch = !state.seen && given.pitch ? pins.pitch : heading.pitch;
    if (pitchSet) pitch = Math.min(Math.max(pins.pitch, -90), 90);
    let { maxYaw, minPitch, maxPitch } = pins;
    // From a pitch past a limit, the player can come back but go no further.
    if (pitchSet || state.pastLimits) {
      minPitch = Math.min(minPitch, pitchSet ? pitch : state.pitch);
      maxPitch = Math.max(maxPitch, pitchSet ? pitch : state.pitch);
    }
    // A trip is eased already, so its turn is not damped.
    for (let i = 0; i < trips.length; i++) {
      const trip = trips[i];
      if (!trip.turns) continue;
      minPitch = Math.min(minPitch, Math.max(trip.pitch, -90));
      maxPitch = Math.max(maxPitch, Math.min(trip.pitch, 90));
      state.yaw += trip.step[0];
      state.pitch += trip.step[1];
      lag.x *= 1 - trip.share;
      lag.y *= 1 - trip.share;
    }

    // What other nodes did to the heading is damped too; a teleport's turn is not.
    let lastYaw = frame.teleported ? yaw : state.yaw;
    if (yawSet && !given.minYaw && !given.maxYaw) lastYaw += 360 * Math.round((yaw - lastYaw) / 360);
    if (given.minYaw && given.maxYaw) {
      if (maxYaw < minYaw) maxYaw += 360 * Math.ceil((minYaw - maxYaw) / 360);
      if (yaw < minYaw || yaw > maxYaw) {
        const turns = 360 * Math.round((yaw - (minYaw + maxYaw) / 2) / 360);
        yaw -= turns;
        if (!yawSet) lastYaw -= turns;
      }
    }
    yaw += input.yaw;
    if (given.minYaw) yaw = Math.max(yaw, minYaw);
    if (given.maxYaw) yaw = Math.min(yaw, maxYaw);
    pitch = Math.min(Math.max(pitch + input.pitch, minPitch), maxPitch);
    frame.pitchLimits.min = minPitch;
    frame.pitchLimits.max = maxPitch;

    state.pastLimits = pins.minPitch <= pins.maxPitch && (pitch < pins.minPitch || pitch > pins.maxPitch);
    state.yawSet = state.pitchSet = false;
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
