import { STEP_ZOOM_BOOM, ZOOM_BOOM_STEP } from '../../../shared/guide.js';
import { copyWords } from '../../../shared/words.js';
import { stepZoomBoom, ZOOM_BOOM } from '../../../shared/zoom-boom.js';
import { ZOOM } from '../../../shared/zoom.js';
import { defineNode } from '../authoring/define-node.js';
import { pin } from '../authoring/pin.js';
import { RADIANS } from '../math.js';

const METRES = { min: 1e-6, max: 1e12 };

const record = new Float64Array(ZOOM_BOOM.size);

/**
 * A boom straight back, whose length the player changes by `zoom`, and whose pivot they can slide across the screen by
 * `pan`. Put it after the nodes that set the rotation and the lens.
 */
export const zoomBoom = defineNode({
  inputs: {
    pivot: pin.point(undefined, 'Where the boom is hinged; else where the camera stands.'),
    distance: pin.number(5, 'The metres to start from, and to go to whenever this changes.', METRES),
    minDistance: pin.number(0.5, 'How near the player can zoom.', METRES),
    maxDistance: pin.number(50, 'How far the player can zoom.', METRES),
    halfLife: pin.number(0.05, 'Seconds to show half of a zoom.', { min: 0 }),
    maxPan: pin.number(0, 'The most metres by which the player can slide the pivot.', { min: 0 }),
  },
  outputs: {
    pivot: pin.point(undefined, 'What is in the middle of the screen.'),
    distance: pin.number(undefined, 'The metres shown.'),
  },
  state: {
    seen: pin.boolean(),
    zoom: pin.vec3(
      undefined,
      "In x and y, logarithms: one over the player's length, and its lag. In z, the input as it last was.",
    ),
    offset: pin.vec3(undefined, 'How far the player has slid the pivot.'),
  },
  durable: true,
  tick(pins, pose, frame) {
    const { pivot, given, state, out } = pins;
    const { zoom, offset } = state;
    const { late } = frame;
    record[ZOOM_BOOM.height] = Math.tan((pose.fov * RADIANS) / 2);
    record[ZOOM_BOOM.width] = record[ZOOM_BOOM.height] * frame.aspect;
    pose.quaternion.toArray(record, ZOOM_BOOM.rotation);
    record[ZOOM_BOOM.zoom + ZOOM.halfLife] = pins.halfLife;
    record[ZOOM_BOOM.maxPan] = Math.max(pins.maxPan, 0);
    record[ZOOM_BOOM.zoom + ZOOM.max] = -Math.log(Math.max(pins.minDistance, METRES.min));
    record[ZOOM_BOOM.zoom + ZOOM.min] = -Math.log(Math.max(pins.maxDistance, METRES.min));
    if (!state.seen || pins.distance !== zoom.z) {
      const asked = -Math.log(Math.max((zoom.z = pins.distance), METRES.min));
      const allowed = Math.min(Math.max(asked, record[ZOOM_BOOM.zoom + ZOOM.min]), record[ZOOM_BOOM.zoom + ZOOM.max]);
      if (state.seen) zoom.y += zoom.x - allowed;
      zoom.x = allowed;
    }
    state.seen = true;
    record[ZOOM_BOOM.zoom + ZOOM.goal] = zoom.x;
    record[ZOOM_BOOM.zoom + ZOOM.lag] = zoom.y;
    offset.toArray(record, ZOOM_BOOM.offset);

    stepZoomBoom(record, 0, frame.input, frame);

    zoom.x = record[ZOOM_BOOM.zoom + ZOOM.goal];
    zoom.y = record[ZOOM_BOOM.zoom + ZOOM.lag];
    offset.fromArray(record, ZOOM_BOOM.offset);
    if (!given.pivot) pivot.copy(pose.position);
    if (late) {
      const at = late.step(STEP_ZOOM_BOOM, ZOOM_BOOM_STEP.size);
      late.words[at + ZOOM_BOOM_STEP.live] = late.live ? 1 : 0;
      late.words[at + ZOOM_BOOM_STEP.hinge] = late.movesWith(pivot, pose);
      copyWords(record, 0, ZOOM_BOOM.size, late.words, at + ZOOM_BOOM_STEP.record);
      copyWords(record, ZOOM_BOOM.offset, ZOOM_BOOM.size, late.words, at + ZOOM_BOOM_STEP.offset);
      pose.quaternion.toArray(late.words, at + ZOOM_BOOM_STEP.rotation);
    }
    out.pivot.copy(pose.pivot.addVectors(pivot, offset));
    pose.position.fromArray(record, ZOOM_BOOM.arm).add(pose.pivot);
    // Collision then keeps the slid pivot out of walls too.
    frame.pivotReach.add(offset);
    out.distance = Math.exp(-zoom.x - zoom.y);
  },
});
