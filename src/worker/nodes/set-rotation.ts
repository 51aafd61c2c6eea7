import { LIMIT } from '../../../shared/limit-turn.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { Quaternion } from '../math.js';
import { setFromAngles } from '../pose/angles.js';
import { applyLimits, dropLimits, limits, referenceState } from './turn-limits.js';

const turn = new Quaternion();

/** Sets the angles that are given, and leaves the rest: `roll: 0` levels a camera. Or adds a turn, such as a lean. */
export const setRotation = defineNode({
  inputs: {
    rotation: pin.rotation(undefined, 'Yaw, pitch and roll.'),
    yaw: pin.number(undefined, 'The yaw alone. It wins over `rotation`, as the next two do.'),
    pitch: pin.number(undefined, 'The pitch alone.'),
    roll: pin.number(undefined, 'The roll alone.'),
    mode: pin.choice(['set', 'add'], 'With `add`, the camera turns on by these angles, about its own axes.'),
    target: pin.target('What the angles that are set are measured from; else the horizon.'),
  },
  state: referenceState,
  durable: true,
  tick(pins, pose, frame) {
    const { rotation, given } = pins;
    if (given.yaw) rotation.yaw = pins.yaw;
    if (given.pitch) rotation.pitch = pins.pitch;
    if (given.roll) rotation.roll = pins.roll;
    if (pins.mode === 'add') return void pose.quaternion.multiply(setFromAngles(turn, rotation));

    dropLimits();
    for (let i = 0; i < 3; i++) {
      const set = given.rotation || (i === 0 ? given.yaw : i === 1 ? given.pitch : given.roll);
      const angle = i === 0 ? rotation.yaw : i === 1 ? rotation.pitch : rotation.roll;
      if (set) limits[LIMIT.min + i] = limits[LIMIT.max + i] = angle;
      limits[LIMIT.offset + i] = 0;
    }
    limits[LIMIT.softEdge] = 0;
    if (given.rotation || given.yaw) {
      pose.steered = false;
      pose.turnsWithAnchor = given.target;
    }
    applyLimits(pins, pose, frame);
  },
});
