// One frame of the `zoomBoom` node, on a record of words. The worker and the late correction both run it.

import { fields } from './fields.js';
import type { Input } from './pointer.js';
import { put, rotate, Triple } from './triple.js';
import { stepZoom, ZOOM } from './zoom.js';

/**
 * A `zoom` of 1 is a boom of one metre. `width` and `height` are half the view's size, for each metre of the boom.
 * The state starts at `zoom`; `offset` leads from the hinge to the pivot, and `arm` on to the camera.
 */
export const ZOOM_BOOM = fields({
  width: 1,
  height: 1,
  rotation: 4,
  maxPan: 1,
  zoom: ZOOM.size,
  offset: 3,
  arm: 3,
});

const move = new Triple();

export function stepZoomBoom(
  words: Float64Array,
  at: number,
  input: Readonly<Input>,
  step: { readonly dt: number },
): void {
  const zoom = at + ZOOM_BOOM.zoom;
  stepZoom(words, zoom, input, step);
  const metres = Math.exp(-words[zoom + ZOOM.goal] - words[zoom + ZOOM.lag]);

  move.x = move.y = 0;
  move.z = metres;
  rotate(move, words, at + ZOOM_BOOM.rotation, 1);
  put(move, words, at + ZOOM_BOOM.arm);

  move.x = input.pan.x * words[at + ZOOM_BOOM.width] * metres;
  move.y = input.pan.y * words[at + ZOOM_BOOM.height] * metres;
  move.z = 0;
  rotate(move, words, at + ZOOM_BOOM.rotation, 1);
  const x = words[at + ZOOM_BOOM.offset] + move.x;
  const y = words[at + ZOOM_BOOM.offset + 1] + move.y;
  const z = words[at + ZOOM_BOOM.offset + 2] + move.z;
  const reach = Math.sqrt(x * x + y * y + z * z);
  const kept = reach > words[at + ZOOM_BOOM.maxPan] ? words[at + ZOOM_BOOM.maxPan] / reach : 1;
  words[at + ZOOM_BOOM.offset] = x * kept;
  words[at + ZOOM_BOOM.offset + 1] = y * kept;
  words[at + ZOOM_BOOM.offset + 2] = z * kept;
}
