import { DEFAULT_LENS } from '../../../../shared/pose-fields.js';
import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { LENS_BOUNDS } from '../../core/pose/lens-bounds.js';

/** Switches to an orthographic projection. */
export const orthographic = defineNode({
  inputs: {
    height: pin.number(
      DEFAULT_LENS.orthoHeight,
      'Metres from the bottom of the view to its top.',
      LENS_BOUNDS.orthoHeight,
    ),
  },
  tick({ height }, pose) {
    pose.projection = 'orthographic';
    pose.orthoHeight = Math.max(height, LENS_BOUNDS.orthoHeight.min);
  },
});
