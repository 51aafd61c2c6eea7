// The `offset` node, which adds to the pose.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Quaternion } from '../../core/math.js';
import { setFromAngles } from '../../core/pose/angles.js';
import { boundLens } from '../../core/pose/lens-bounds.js';

const turn = new Quaternion();

/** Adds to the pose, in the camera's own frame: a kick, a lean or a zoom. It is what most patches are made of. */
export const offset = defineNode({
  inputs: {
    position: pin.vec3([0, 0, 0], 'Metres right, up and back.'),
    rotation: pin.rotation([0, 0, 0], 'Yaw, pitch and roll to turn on by, after the move.'),
    fov: pin.number(0, 'Degrees to add to the field of view.'),
    comfort: pin.boolean(
      undefined,
      'Whether the comfort setting scales all of it, or none. Unless given, it scales the roll and a `fov` that widens.',
    ),
  },
  tick({ position, rotation, fov, comfort, given }, pose, frame) {
    // A shift, a recoil or a scope's zoom changes what the player can see and hit, so those are scaled only on request.
    const eases = given.comfort ? comfort : rotation.roll !== 0 || fov > 0;
    const kept = eases ? frame.shaking.comfort : 1;
    rotation.roll *= kept;
    if (comfort) {
      rotation.yaw *= kept;
      rotation.pitch *= kept;
      position.x *= kept;
      position.y *= kept;
      position.z *= kept;
    }
    pose.position.add(position.applyQuaternion(pose.quaternion));
    pose.quaternion.multiply(setFromAngles(turn, rotation));
    pose.fov += comfort || fov > 0 ? fov * kept : fov;
    boundLens(pose);
  },
});
