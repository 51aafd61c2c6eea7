import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { Vector3 } from '../math.js';
import { Angles, headingOf } from '../pose/angles.js';
import { sampleCurve } from './sample-curve.js';

const heading = new Angles();
const sample = new Vector3();

/** Holds the camera at an offset from the pivot, in the camera's own frame. */
export const boom = defineNode({
  inputs: {
    pivot: pin.point(undefined, 'Where the boom is hinged; else where the camera stands.'),
    offset: pin.vec3([0, 0, 5], 'Metres right, up and back.'),
    scaleByPitch: pin.curve(undefined, 'Scales the offset by the pitch in degrees: [[-60, 1.4], [0, 1], [70, 0.4]].'),
  },
  tick({ pivot, offset, scaleByPitch, given }, pose) {
    if (scaleByPitch.length > 0) {
      headingOf(pose.quaternion, heading);
      sample.x = heading.pitch;
      sampleCurve(scaleByPitch, sample);
      offset.multiplyScalar(sample.y);
    }
    pose.pivot.copy(given.pivot ? pivot : pose.position);
    pose.position.copy(offset).applyQuaternion(pose.quaternion).add(pose.pivot);
  },
});
