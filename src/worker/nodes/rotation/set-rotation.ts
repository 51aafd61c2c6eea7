// The `setRotation` node. It sets an angle by giving `TurnLimits` two limits that meet.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion } from '../../core/math.js';
import { setFromAngles } from '../../core/pose/angles.js';
import { referenceState, TurnLimits } from './turn-limits.js';

const limits = new TurnLimits();
const turn = new Quaternion();

/** Sets the angles that are given, and leaves the rest: `roll: 0` levels a camera. Or adds a turn, such as a lean. */
export const setRotation = defineNode({
  inputs: {
    rotation: pin.rotation(undefined, 'Yaw, pitch and roll.'),
    yaw: pin.number(undefined, 'The yaw alone. It wins over `rotation`, as the next two do.'),
    pitch: pin.number(undefined, 'The pitch alone.'),
    roll: pin.number(undefined, 'The roll alone.'),
    mode: pin.choice(
      ['set', 'add'],
      'With `add`, the camera turns on by these angles, about its own axes. The comfort setting scales that roll.',
    ),
    target: pin.target('What the angles that are set are measured from; else the horizon.'),
  },
  state: referenceState,
  tick(pins, pose, frame) {
    const { rotation, given } = pins;
    if (given.yaw) rotation.yaw = pins.yaw;
    if (given.pitch) rotation.pitch = pins.pitch;
    if (given.roll) rotation.roll = pins.roll;
    if (pins.mode === 'add') {
      if (rotation.roll !== 0) rotation.roll *= frame.shaking.comfort;
      return void pose.quaternion.multiply(setFromAngles(turn, rotation));
    }

    // An angle is set by limits that meet.
    const { min, max } = limits;
    limits.clear();
    if (given.rotation || given.yaw) min.x = max.x = rotation.yaw;
    if (given.rotation || given.pitch) min.y = max.y = rotation.pitch;
    if (given.rotation || given.roll) min.z = max.z = rotation.roll;
    if (given.rotation || given.yaw) {
      pose.steered = false;
      pose.turnsWithAnchor = given.target;
    }
    limits.apply(pins, pose, frame);
  },
});
