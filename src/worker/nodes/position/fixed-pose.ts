import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { setFromAngles } from '../../core/pose/angles.js';

/** Stands the camera at a fixed place, facing a fixed way. It leaves alone whichever is not given. */
export const fixedPose = defineNode({
  inputs: {
    position: pin.point(undefined, 'Where the camera stands.'),
    rotation: pin.rotation(undefined, 'Yaw, pitch and roll.'),
  },
  tick({ position, rotation, given }, pose) {
    if (given.position) {
      pose.position.copy(position);
      pose.pivot.copy(position);
      pose.anchor = 0;
    }
    if (given.rotation) {
      setFromAngles(pose.quaternion, rotation);
      pose.turnsWithAnchor = pose.steered = false;
    }
  },
});
