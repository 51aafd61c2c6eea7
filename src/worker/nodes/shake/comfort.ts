// The `comfort` node, by which a definition ties an effect of its own to the player's comfort setting.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion } from '../../core/math.js';
import { Angles, setFromAngles } from '../../core/pose/angles.js';
import { shake } from '../../features/shake/index.js';

const angles = new Angles();
const turn = new Quaternion();

/**
 * Scales a number by the player's comfort setting, which `setShakeScale` sets. It can also scale the roll that earlier
 * nodes have given the camera.
 */
export const comfort = defineNode({
  features: [shake],
  inputs: {
    value: pin.number(1, 'The number to scale: the size of a bob, a lean or a kick.'),
    level: pin.boolean(false, 'Whether to scale the roll too. Past a tilt of 45° it lets go, so that loops work.'),
    up: pin.vec3([0, 1, 0], "The world's up, from which that roll is measured."),
  },
  outputs: {
    value: pin.number(undefined, 'The number, times the setting from 0 to 1.'),
  },
  tick({ value, level, up, out }, pose, frame) {
    const kept = frame.shaking.comfort;
    out.value = value * kept;
    if (!level || kept === 1) return;
    const { x, y, z } = up.applyQuaternion(turn.copy(pose.quaternion).conjugate());
    if (!(y > 0)) return;
    const upright = Math.min((Math.SQRT2 * y) / Math.sqrt(x * x + y * y + z * z), 1);
    angles.roll = (kept - 1) * Math.atan2(x, y) * DEGREES * upright * upright * (3 - 2 * upright);
    pose.quaternion.multiply(setFromAngles(turn, angles));
  },
});
