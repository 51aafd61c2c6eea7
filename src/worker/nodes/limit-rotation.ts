import { LIMIT } from '../../../shared/limit-turn.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { applyLimits, dropLimits, limits, referenceState } from './turn-limits.js';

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
    minPitch: pin.number(undefined, 'The limit downward.'),
    maxPitch: pin.number(undefined, 'The limit upward.'),
    minRoll: pin.number(undefined, 'The limit clockwise.'),
    maxRoll: pin.number(undefined, 'The limit anticlockwise.'),
    softEdge: pin.number(0, 'Degrees from a limit at which the camera starts to slow.', { min: 0 }),
  },
  state: referenceState,
  durable: true,
  tick(pins, pose, frame) {
    const { given, offset } = pins;
    dropLimits();
    if (given.minYaw) limits[LIMIT.min] = pins.minYaw;
    if (given.maxYaw) limits[LIMIT.max] = pins.maxYaw;
    if (given.minPitch) limits[LIMIT.min + 1] = pins.minPitch;
    if (given.maxPitch) limits[LIMIT.max + 1] = pins.maxPitch;
    if (given.minRoll) limits[LIMIT.min + 2] = pins.minRoll;
    if (given.maxRoll) limits[LIMIT.max + 2] = pins.maxRoll;
    const reversed = limits[LIMIT.min] - limits[LIMIT.max];
    if (reversed > 0) limits[LIMIT.max] += 360 * Math.ceil(reversed / 360);
    limits[LIMIT.softEdge] = pins.softEdge;
    limits[LIMIT.offset] = offset.yaw;
    limits[LIMIT.offset + 1] = offset.pitch;
    limits[LIMIT.offset + 2] = offset.roll;
    applyLimits(pins, pose, frame);
  },
});
