// The `physicalLens` node, which sets the lens from a focal length and a sensor.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { DEGREES } from '../../core/math.js';
import { LENS_BOUNDS } from '../../core/pose/lens-bounds.js';

/** Millimetres. */
const LENGTH = { min: 0.001 };

/** A lens in a photographer's terms. It sets what is given. Blends go by the field of view, not by millimetres. */
export const physicalLens = defineNode({
  inputs: {
    focalLength: pin.number(undefined, 'Millimetres.', LENGTH),
    sensor: pin.vec2([36, 24], 'The width and the height of the film back, in millimetres.', LENGTH),
    fit: pin.choice(
      ['vertical', 'horizontal', 'fill', 'overscan'],
      'Which side of the sensor spans the screen. `fill` crops the sensor to the screen, and `overscan` shows all of it.',
    ),
    squeeze: pin.number(1, 'How many times wider an anamorphic lens sees.', { min: 0.001 }),
    aperture: pin.number(undefined, 'The f-number, for depth of field. It changes no exposure.', { min: 0 }),
    shift: pin.vec2(
      undefined,
      'Moves the window right and up without turning, in screen units: verticals stay upright.',
    ),
  },
  tick({ focalLength, sensor, fit, squeeze, aperture, shift, given }, pose, { aspect }) {
    // A wire can carry any number, so the bounds are applied here too.
    if (given.focalLength) {
      const byWidth = (sensor.x * squeeze) / aspect;
      let height = fit === 'horizontal' ? byWidth : sensor.y;
      if (fit === 'fill') height = Math.min(height, byWidth);
      if (fit === 'overscan') height = Math.max(height, byWidth);
      const fov = 2 * Math.atan(height / 2 / Math.max(focalLength, LENGTH.min)) * DEGREES;
      pose.fov = Math.min(Math.max(fov, LENS_BOUNDS.fov.min), LENS_BOUNDS.fov.max);
    }
    if (given.aperture) pose.extras.aperture = Math.max(aperture, 0);
    if (!given.shift) return;
    pose.extras.shiftX = shift.x;
    pose.extras.shiftY = shift.y;
  },
});
