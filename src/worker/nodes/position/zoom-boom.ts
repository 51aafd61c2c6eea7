// The `zoomBoom` node, a boom that the player zooms and slides.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { RADIANS, UNSET, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { holdDepths } from '../../maths/framing/clip-planes.js';
import { rotate } from '../../maths/rotations.js';
import { PlayerZoom } from './player-zoom.js';

/** The bounds on a length, which keep its logarithm finite. */
const METRES = { min: 1e-6, max: 1e12 };

/** Here a magnification of 1 is a boom of one metre. */
const playerZoom = new PlayerZoom();
/** Metres: the boom's length, and the most that its pivot may slide. */
const reach = { length: UNSET, maxPan: UNSET };
const depths = { least: UNSET, most: UNSET };
const arm = new Vector3();
const move = new Vector3();

/**
 * A boom straight back, whose length the player changes by `zoom`, and whose pivot they can slide across the screen by
 * `pan`. Put it after the nodes that set the rotation and the lens. It moves the clip planes apart if the pivot nears one.
 */
export const zoomBoom = defineNode({
  inputs: {
    pivot: pin.point(undefined, 'Where the boom is hinged; else where the camera stands.'),
    distance: pin.number(5, 'The metres to start from, and to go to whenever this changes.', METRES),
    minDistance: pin.number(0.5, 'How near the player can zoom.', { ...METRES, atMost: 'maxDistance' }),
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
  tick(pins, pose, frame) {
    const { pivot, given, state, out } = pins;
    const { zoom, offset } = state;
    playerZoom.halfLife = pins.halfLife;
    playerZoom.max = -Math.log(Math.max(pins.minDistance, METRES.min));
    playerZoom.min = -Math.log(Math.max(pins.maxDistance, METRES.min));
    if (!state.seen || pins.distance !== zoom.z) {
      zoom.z = pins.distance;
      playerZoom.asked = -Math.log(Math.max(zoom.z, METRES.min));
      playerZoom.send(zoom, state.seen);
    }
    state.seen = true;
    playerZoom.step(zoom, frame);

    out.distance = reach.length = Math.exp(-zoom.x - zoom.y);
    reach.maxPan = Math.max(pins.maxPan, 0);
    slide(offset, reach, pose, frame);
    if (!given.pivot) pivot.copy(pose.position);
    out.pivot.copy(pose.pivot.addVectors(pivot, offset));
    arm.x = arm.y = 0;
    arm.z = reach.length;
    pose.position.addVectors(rotate(arm, pose.quaternion), pose.pivot);
    // The subject is taken to reach half of the way to the camera, and as far behind the pivot.
    depths.least = 0.5 * reach.length;
    depths.most = 1.5 * reach.length;
    holdDepths(pose, depths);
    // Collision then keeps the slid pivot out of walls too.
    frame.pivotReach.add(offset);
  },
});

/** Adds the player's `pan` to the pivot's offset, so that the picture at the pivot moves by as many screen units. */
function slide(offset: Vector3, { length, maxPan }: typeof reach, pose: Pose, { input, aspect }: Frame): void {
  const halfHeight = Math.tan((pose.fov * RADIANS) / 2);
  move.x = input.pan.x * (halfHeight * aspect) * length;
  move.y = input.pan.y * halfHeight * length;
  move.z = 0;
  const { x, y, z } = offset.add(rotate(move, pose.quaternion));
  const slid = Math.sqrt(x * x + y * y + z * z);
  const kept = slid > maxPan ? maxPan / slid : 1;
  offset.x = x * kept;
  offset.y = y * kept;
  offset.z = z * kept;
}
