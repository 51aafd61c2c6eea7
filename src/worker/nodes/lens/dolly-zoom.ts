// The `dollyZoom` node, which trades distance against field of view.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES, RADIANS, Vector3 } from '../../core/math.js';
import { LENS_BOUNDS } from '../../core/pose/lens-bounds.js';
import { fromHorizon } from '../../core/pose/level.js';

const line = new Vector3();
const back = new Vector3();

/**
 * Changes the field of view so that the target keeps the size it had on the first frame, while earlier nodes move the
 * camera. An orthographic view is left alone, since there the size already holds.
 */
export const dollyZoom = defineNode({
  inputs: {
    target: pin.target('What keeps its size.', { required: true }),
    offset: pin.vec3([0, 0, 0], 'Metres added to the target, in world axes or those of `worldUp`.'),
    height: pin.number(undefined, 'Metres that the picture spans at the target; else as on the first frame.', {
      min: 0,
    }),
    amount: pin.number(1, 'How much of the change to make: 0 keeps the first field of view.', { min: 0, max: 1 }),
    minFov: pin.number(1, 'The narrowest field of view, in degrees.', { ...LENS_BOUNDS.fov, atMost: 'maxFov' }),
    maxFov: pin.number(170, 'The widest.', LENS_BOUNDS.fov),
  },
  state: {
    seen: pin.boolean(),
    place: pin.point(undefined, 'Where the target last was.', { hangsFrom: 'target' }),
    first: pin.vec2(undefined, 'When the target was first in front: its depth, and the tangent of half the view.'),
  },
  tick(pins, pose) {
    const { target, given, state } = pins;
    if (target) state.place.copy(target.position);
    else if (!state.seen) return;
    if (pose.projection === 'orthographic') return;
    line.addVectors(state.place, fromHorizon(pins.offset, pose)).sub(pose.position);
    const { x, y, z } = back.set(0, 0, 1).applyQuaternion(pose.quaternion);
    const depth = Math.max(-x * line.x - y * line.y - z * line.z, 1e-9);
    if (!state.seen) {
      if (depth < pose.near) return;
      state.seen = true;
      state.first.x = depth;
      state.first.y = Math.tan((pose.fov * RADIANS) / 2);
    }

    const { min, max } = LENS_BOUNDS.fov;
    const amount = Math.min(Math.max(pins.amount, 0), 1);
    const span = given.height ? Math.max(pins.height, 0) / 2 : state.first.y * state.first.x;
    const scale = state.first.y * (span / state.first.y) ** amount;
    const least = Math.tan((Math.min(Math.max(pins.minFov, min), max) * RADIANS) / 2);
    const most = Math.tan((Math.min(Math.max(pins.maxFov, min), max) * RADIANS) / 2);
    const half = Math.min(Math.max(scale / depth ** amount, least), most);
    pose.fov = 2 * Math.atan(half) * DEGREES;
  },
});
