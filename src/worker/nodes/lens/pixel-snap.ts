import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';

/**
 * Has `read` put the camera on a whole pixel, along its own right and up, so that pixel art does not shimmer. Nodes and
 * blends never see the snapped place, so a slow pan keeps its pace. What was rounded off is in `pose.snapRemainder`.
 * An orthographic view at a whole zoom keeps the art on the screen's pixels even if it is an odd number of them across.
 */
export const pixelSnap = defineNode({
  inputs: {
    pixelsPerUnit: pin.number(undefined, 'Pixels of the art in a metre; 0 for no snapping.', {
      min: 0,
      required: true,
    }),
  },
  tick({ pixelsPerUnit }, pose) {
    pose.extras.pixelsPerUnit = Math.max(pixelsPerUnit, 0);
  },
});
