// The `boom` node, the arm that most cameras hang on.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { Angles } from '../../core/pose/angles.js';
import { headingIn } from '../../core/pose/level.js';
import { sampleCurve } from '../../maths/sample-curve.js';

const heading = new Angles();
const sample = new Vector3();

/** Holds the camera at an offset from the pivot, in the camera's own frame. */
export const boom = defineNode({
  inputs: {
    pivot: pin.point(undefined, 'Where the boom is hinged; else where the camera stands.'),
    offset: pin.vec3([0, 0, 5], 'Metres right, up and back.', { inMetres: true }),
    scaleByPitch: pin.curve(undefined, 'Scales the offset by the pitch in degrees: [[-60, 1.4], [0, 1], [70, 0.4]].'),
  },
  tick({ pivot, offset, scaleByPitch, given }, pose) {
    if (scaleByPitch.length > 0) {
      headingIn(pose, heading);
      sample.x = heading.pitch;
      sampleCurve(scaleByPitch, sample);
      offset.multiplyScalar(sample.y);
    }
    if (!given.pivot) pivot.copy(pose.position);
    offset.applyQuaternion(pose.quaternion);
    pose.position.addVectors(offset, pose.pivot.copy(pivot));
  },
});
