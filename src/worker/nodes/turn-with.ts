import { BEARING, stepTurn } from '../../../shared/bearing.js';
import { STEP_TURN_WITH } from '../../../shared/guide.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { headingIn } from '../pose/level.js';
import { bearingState, closeBearing, openBearing, record } from './target-bearing.js';

/**
 * Turns the camera the way a target is heading, damped. A `lookInput` after it is turned along, so the player looks round
 * from a vehicle's own heading.
 */
export const turnWith = defineNode({
  inputs: {
    target: pin.target('What to turn with. Its front is its -Z.', { required: true }),
    by: pin.choice(['heading', 'velocity'], 'Whether to go by where the target faces, or by where it moves.'),
    offset: pin.rotation([0, 0, 0], 'Yaw, pitch and roll to add: [0, -15, 0] looks down a little.'),
    halfLife: pin.number(0.2, 'Seconds to close half the gap.', { min: 0 }),
    pitchShare: pin.number(0, "How much of the target's pitch to take: 0 stays level, 1 takes it all."),
    rollShare: pin.number(0, 'The same for its roll. For loops, use `worldUp`.'),
    minSpeed: pin.number(0.5, 'By `velocity`: metres a second over the ground below which it holds.', { min: 0 }),
    maxTurnRate: pin.number(
      0,
      'The fastest yaw, in degrees a second; 0 for no limit. A target that turns half as fast again is spinning, and is waited for.',
      { min: 0 },
    ),
    keepLag: pin.boolean(true, 'Whether the lag outlasts a teleport: true for a portal, false for a respawn.'),
  },
  state: {
    ...bearingState,
    lag: pin.vec3(undefined, "From the target's angles to those shown."),
    spin: pin.vec3(undefined, 'Its smoothed yaw rate, and how far the camera has let go.'),
    turn: pin.quaternion(undefined, 'The last result.'),
  },
  durable: true,
  tick(pins, pose, frame) {
    const { target, offset, state } = pins;
    const { seen } = state;
    if (!target && !seen) return;
    pose.turnsWithAnchor = true;
    pose.steered = false;
    if (!target) {
      pose.quaternion.copy(state.turn);
      return frame.late?.hold('rotation');
    }
    openBearing(pins, pose, frame);
    record[BEARING.shares + 2] = pins.rollShare;
    record[BEARING.offset] = offset.yaw;
    record[BEARING.offset + 1] = offset.pitch;
    record[BEARING.offset + 2] = offset.roll;
    state.lag.toArray(record, BEARING.lag);
    record[BEARING.maxRate] = pins.maxTurnRate;
    record[BEARING.settles] = pins.keepLag ? 0 : 1;
    state.spin.toArray(record, BEARING.spin);
    stepTurn(record, 0, frame);
    state.spin.fromArray(record, BEARING.spin);
    state.lag.fromArray(record, BEARING.lag);
    pose.quaternion.copy(state.turn.fromArray(record, BEARING.rotation));
    if (!seen) headingIn(pose, frame.heading);
    closeBearing(pins, frame);
    frame.late?.rerun(STEP_TURN_WITH, record, target, pose.quaternion);
  },
});
