// The `limitRotation` node. It gives its inputs to `TurnLimits`, which does the work.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { referenceState, TurnLimits } from './turn-limits.js';

const limits = new TurnLimits();

/**
 * Keeps the rotation within limits, measured from a target or the horizon: a turret's arc, a glance from a seat. After
 * `lookInput` it holds the heading back too, so that stores no excess.
 */
export const limitRotation = defineNode({
  inputs: {
    target: pin.target('What the angles are measured from. Its front is its -Z.'),
    offset: pin.rotation([0, 0, 0], 'Turns that reference: [180, 0, 0] measures from its back.'),
    minYaw: pin.number(undefined, 'The limit to the right. The range may span ±180: 150 to 210, or 150 to -150.'),
    maxYaw: pin.number(undefined, 'The limit to the left.'),
    minPitch: pin.number(undefined, 'The limit downward.', { atMost: 'maxPitch' }),
    maxPitch: pin.number(undefined, 'The limit upward.'),
    minRoll: pin.number(undefined, 'The limit clockwise.', { atMost: 'maxRoll' }),
    maxRoll: pin.number(undefined, 'The limit anticlockwise.'),
    softEdge: pin.number(0, 'Degrees from a limit at which the camera starts to slow.', { min: 0 }),
  },
  state: referenceState,
  tick(pins, pose, frame) {
    const { given, offset } = pins;
    const { min, max } = limits;
    limits.clear();
    if (given.minYaw) min.x = pins.minYaw;
    if (given.maxYaw) max.x = pins.maxYaw;
    if (given.minPitch) min.y = pins.minPitch;
    if (given.maxPitch) max.y = pins.maxPitch;
    if (given.minRoll) min.z = pins.minRoll;
    if (given.maxRoll) max.z = pins.maxRoll;
    if (min.x > max.x) max.x += 360 * Math.ceil((min.x - max.x) / 360);
    limits.softEdge = pins.softEdge;
    limits.offset.x = offset.yaw;
    limits.offset.y = offset.pitch;
    limits.offset.z = offset.roll;
    limits.apply(pins, pose, frame);
  },
});
