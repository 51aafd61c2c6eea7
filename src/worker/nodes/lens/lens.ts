import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES, RADIANS } from '../../core/math.js';
import { LEAST_FAR_RATIO, LENS_BOUNDS } from '../../core/pose/lens-bounds.js';

/** Sets the field of view and the clip planes. It leaves alone any that is not given. */
export const lens = defineNode({
  inputs: {
    fov: pin.number(undefined, 'The field of view, in degrees.', LENS_BOUNDS.fov),
    axis: pin.choice(['vertical', 'horizontal'], 'Which angle `fov` holds as the screen changes shape.'),
    maxAspect: pin.number(undefined, 'On a wider screen than this, a vertical `fov` shrinks so as to see no wider.', {
      min: 0.01,
    }),
    near: pin.number(undefined, 'Metres to the near plane.', { ...LENS_BOUNDS.near, atMost: 'far' }),
    far: pin.number(undefined, 'Metres to the far plane.', LENS_BOUNDS.far),
  },
  tick({ fov, axis, maxAspect, near, far, given }, pose, frame) {
    // A wire can carry any number, so the bounds are applied here too.
    if (given.fov) {
      const angle = Math.min(Math.max(fov, LENS_BOUNDS.fov.min), LENS_BOUNDS.fov.max);
      const { aspect } = frame;
      pose.fov = angle;
      if (axis !== 'vertical' || given.maxAspect) {
        const least = axis === 'vertical' ? Math.max(maxAspect, 0.01) : 0;
        const scale = least > 0 ? Math.max(aspect / least, 1) : aspect;
        if (scale !== 1) pose.fov = 2 * Math.atan(Math.tan((angle * RADIANS) / 2) / scale) * DEGREES;
      }
    }
    if (given.near) {
      pose.near = Math.max(near, LENS_BOUNDS.near.min);
      pose.ownNear = 0;
    }
    if (given.far) {
      pose.far = far;
      pose.ownFar = 0;
    }
    if (pose.far <= pose.near) pose.far = pose.leastFar = pose.near * LEAST_FAR_RATIO;
  },
});
