// The `mount` node, which fixes the camera to a target.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion } from '../../core/math.js';
import { setFromAngles } from '../../core/pose/angles.js';

const local = new Quaternion();

/** Rides rigidly in the target's frame: a cockpit, or a camera animated in glTF. */
export const mount = defineNode({
  trails: 'target',
  inputs: {
    target: pin.target('What to ride on.', { required: true }),
    offset: pin.vec3([0, 0, 0], "Metres right, up and back, in the target's frame."),
    rotation: pin.rotation([0, 0, 0], "Yaw, pitch and roll, in the target's frame."),
  },
  state: {
    seen: pin.boolean(),
    place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
    turn: pin.quaternion(undefined, 'How the target was last turned.', { hangsFrom: 'target' }),
  },
  tick({ target, offset, rotation, state }, pose) {
    if (target) {
      state.seen = true;
      state.place.copy(target.position);
      state.turn.copy(target.quaternion);
    }
    if (!state.seen) return;
    pose.position.copy(offset).applyQuaternion(state.turn).add(state.place);
    pose.pivot.copy(pose.position);
    pose.quaternion.multiplyQuaternions(state.turn, setFromAngles(local, rotation));
    pose.anchor = target ? target.id : 0;
    pose.turnsWithAnchor = true;
    pose.steered = false;
  },
});
