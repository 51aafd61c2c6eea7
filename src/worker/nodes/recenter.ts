import { BEARING, stepRecenter } from '../../../shared/bearing.js';
import { STEP_RECENTER } from '../../../shared/guide.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { stayAwake } from '../pose/rest.js';
import { bearingState, closeBearing, openBearing, record } from './target-bearing.js';

/** Steers the heading back behind a target, or to fixed angles, once the player has let go. Put it before `lookInput`. */
export const recenter = defineNode({
  inputs: {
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
  },
  state: {
    ...bearingState,
    idle: pin.vec3(undefined, 'Seconds without input, in x.'),
  },
  durable: true,
  tick(pins, pose, frame) {
    const { target, axes, given, state } = pins;
    const { heading, input } = frame;
    if (!pins.enabled || (given.target && !target)) {
      state.seen = false;
      state.idle.x = 0;
      return;
    }
    openBearing(pins, pose, frame);
    record[BEARING.offset] = pins.yaw;
    record[BEARING.offset + 1] = pins.pitch;
    record[BEARING.axes] = axes === 'pitch' ? 0 : 1;
    record[BEARING.axes + 1] = axes === 'yaw' ? 0 : 1;
    record[BEARING.maxAngle] = pins.maxAngle;
    record[BEARING.delay] = Math.max(pins.delay, 0);
    record[BEARING.easeIn] = Math.max(pins.easeIn, 0);
    record[BEARING.heading] = heading.yaw;
    record[BEARING.heading + 1] = heading.pitch;
    record[BEARING.busy] = input.yaw !== 0 || input.pitch !== 0 || frame.turning ? 1 : 0;
    record[BEARING.idle] = state.idle.x;
    stepRecenter(record, 0, frame);
    if (state.idle.x !== record[BEARING.idle]) stayAwake();
    state.idle.x = record[BEARING.idle];
    closeBearing(pins, frame);
    frame.late?.rerun(STEP_RECENTER, record, target, pose.quaternion);
  },
});
