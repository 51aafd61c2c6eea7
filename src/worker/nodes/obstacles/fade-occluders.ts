// The `fadeOccluders` node, which finds what hides the subject.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Probe, type World } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';
import { collisionWorld } from '../../features/collision/index.js';
import { MARGIN } from '../../features/collision/near-plane.js';
import { aimAtColliders, colliderInputs } from './collider-inputs.js';

const probe = new Probe();
const subject = new Vector3();
const back = new Vector3();

/**
 * Reports the meshes between the subject and the camera as the view's `occluders`, for `createOccluderFader` to fade. It
 * leaves the pose alone, so put it after the nodes that move the camera.
 */
export const fadeOccluders = defineNode({
  world: collisionWorld,
  inputs: {
    target: pin.target('The subject, whose own meshes are left out; else the pivot.'),
    pivot: pin.point(undefined, 'The subject if there is no target; else where the boom is hinged.'),
    offset: pin.vec3([0, 0, 0], 'Metres from the subject, in the world.'),
    radius: pin.number(0.2, 'Metres round the line of sight. It shrinks to fit at both ends.', {
      inMetres: true,
      min: 0,
    }),
    ...colliderInputs,
  },
  outputs: {
    count: pin.number(undefined, 'How many meshes and instances are in the way.'),
  },
  tick(pins, pose, frame) {
    const { target } = pins;
    const { from, to } = aimAtColliders(probe, pins, pose);
    // A probe leaves out two bodies. The subject's takes the place of the followed one if both are in use.
    if (target && target.id !== probe.alsoIgnore) {
      if (probe.alsoIgnore === 0) probe.alsoIgnore = target.id;
      else probe.ignore = target.id;
    }
    from.addVectors(target ? target.position : pins.given.pivot ? pins.pivot : pose.pivot, pins.offset);
    to.copy(pose.position);
    if (pose.projection === 'orthographic') {
      // Every line of sight is parallel to the view's axis.
      const { x, y, z } = back.set(0, 0, 1).applyQuaternion(pose.quaternion);
      const depth = Math.max((to.x - from.x) * x + (to.y - from.y) * y + (to.z - from.z) * z, 0);
      to.x = from.x + x * depth;
      to.y = from.y + y * depth;
      to.z = from.z + z * depth;
    }
    probe.radius = Math.max(pins.radius, 0);
    // What is merely beside either end, such as the floor, hides nothing.
    narrowToFit(frame.world);
    subject.copy(from);
    from.copy(to);
    narrowToFit(frame.world);
    from.copy(subject);
    pins.out.count = frame.world.reportOccluders(probe);
  },
});

/** Shrinks the probe's radius until it touches nothing at its start. */
function narrowToFit(world: World): void {
  if (world.nearest(probe)) probe.radius = Math.max(probe.distance - MARGIN, 0);
}
