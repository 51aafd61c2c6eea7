// The `lookInput` node, by which the player turns the camera.

import { defineNode, type Frame, type NodePins } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { Angles } from '../../core/pose/angles.js';
import { turnTo } from '../../core/pose/level.js';
import { NO_INPUT } from '../../core/tree/tick.js';
import { damp } from '../../maths/smoothing/damping.js';

const inputs = {
  yaw: pin.number(undefined, 'The yaw to start from, and to turn to whenever this is set; else the yaw on screen.', {
    onSet: 'yawSet',
  }),
  pitch: pin.number(undefined, 'The same for the pitch. A `set` may pass the limits.', { onSet: 'pitchSet' }),
  minPitch: pin.number(-89, 'How far down the player can look.', { atMost: 'maxPitch' }),
  maxPitch: pin.number(89, 'How far up the player can look.'),
  minYaw: pin.number(undefined, 'The limit to the right. The range may span ±180: 150 to 210, or 150 to -150.'),
  maxYaw: pin.number(undefined, 'The limit to the left.'),
  halfLife: pin.number(0, 'Seconds for the picture to close half the gap to the heading.', { min: 0 }),
};

const memory = {
  seen: pin.boolean(),
  lag: pin.vec3(undefined, 'From the heading to the angles shown: yaw in x, pitch in y.'),
  yaw: pin.number(undefined, 'The heading after the last tick.'),
  pitch: pin.number(),
  yawSet: pin.boolean(),
  pitchSet: pin.boolean(),
  pastLimits: pin.boolean(undefined, 'Whether the game has turned the pitch past a limit.'),
};

type Pins = NodePins<typeof inputs, {}, typeof memory, never>;

const angles = new Angles();
const move = new Vector3();
const halfLives = new Vector3();

/** Turns the camera's heading by the player's input, and sets the rotation from it. */
export const lookInput = defineNode({
  inputs,
  state: memory,
  tick(pins, pose, frame) {
    const { state } = pins;
    const { heading, pitchLimits } = frame;
    pitchLimits.min = pins.minPitch;
    pitchLimits.max = pins.maxPitch;
    const directed = !state.seen || state.yawSet || state.pitchSet || state.pastLimits || frame.trips.length > 0;
    if (directed) direct(pins, frame);
    // If an earlier node steers the pose, it has added the player's input already.
    steer(pins, pose.steered ? NO_INPUT : frame.input, frame);
    if (directed) settle(pins, frame);

    angles.yaw = heading.yaw + state.lag.x;
    angles.pitch = heading.pitch + state.lag.y;
    turnTo(pose, angles);
    pose.turnsWithAnchor = pose.steered = true;
  },
});

/** Takes in what the game asks for: the angles to start from, a `set`, and trips. It widens the limits on pitch to suit. */
function direct(pins: Pins, { heading, pitchLimits, trips }: Frame): void {
  const { given, state } = pins;
  // From a pitch past a limit, the player can come back but go no further.
  if (state.pitchSet || state.pastLimits) allow(state.pitchSet ? pins : state, pitchLimits);
  for (let i = 0; i < trips.length; i++) {
    const trip = trips[i];
    if (!trip.turns) continue;
    allow(trip, pitchLimits);
    // A trip is eased already, so its turn is not damped.
    state.yaw += trip.step[0];
    state.pitch += trip.step[1];
    state.lag.x *= 1 - trip.share;
    state.lag.y *= 1 - trip.share;
  }
  if (state.pitchSet || (!state.seen && given.pitch)) heading.pitch = pins.pitch;
  if (state.yawSet || (!state.seen && given.yaw)) heading.yaw = pins.yaw;
  // With no limits in the way, the picture follows a `set` the short way round.
  if (state.yawSet && !given.minYaw && !given.maxYaw) state.yaw += 360 * Math.round((heading.yaw - state.yaw) / 360);
}

function allow({ pitch }: { readonly pitch: number }, limits: Frame['pitchLimits']): void {
  limits.min = Math.min(limits.min, Math.max(pitch, -90));
  limits.max = Math.max(limits.max, Math.min(pitch, 90));
}

/** Adds the player's input to the heading, within the limits, and damps the change. */
function steer(pins: Pins, input: Frame['input'], frame: Frame): void {
  const { given, state } = pins;
  const { heading, pitchLimits } = frame;
  let { yaw } = heading;
  // What other nodes did to the heading is damped too; a teleport's turn is not.
  let lastYaw = frame.teleported ? yaw : state.yaw;
  const { minYaw } = pins;
  let { maxYaw } = pins;
  if (given.minYaw && given.maxYaw) {
    if (maxYaw < minYaw) maxYaw += 360 * Math.ceil((minYaw - maxYaw) / 360);
    if (yaw < minYaw || yaw > maxYaw) {
      const turns = 360 * Math.round((yaw - (minYaw + maxYaw) / 2) / 360);
      yaw -= turns;
      if (!state.yawSet) lastYaw -= turns;
    }
  }
  yaw += input.yaw;
  if (given.minYaw) yaw = Math.max(yaw, minYaw);
  if (given.maxYaw) yaw = Math.min(yaw, maxYaw);
  const pitch = Math.min(Math.max(heading.pitch + input.pitch, pitchLimits.min), pitchLimits.max);

  move.x = yaw - lastYaw;
  move.y = pitch - state.pitch;
  heading.yaw = state.yaw = yaw;
  heading.pitch = state.pitch = pitch;
  halfLives.x = halfLives.y = pins.halfLife;
  if (frame.cutting) state.lag.set(0, 0, 0);
  else if (state.seen) damp(state.lag, move, halfLives, frame);
}

/** Clears what `direct` has taken in. */
function settle({ minPitch, maxPitch, state }: Pins, { heading: { pitch } }: Frame): void {
  state.pastLimits = minPitch <= maxPitch && (pitch < minPitch || pitch > maxPitch);
  state.yawSet = state.pitchSet = false;
  state.seen = true;
}
