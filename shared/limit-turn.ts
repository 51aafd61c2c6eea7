// One frame of `limitRotation`, and of `setRotation`, whose limits meet. The worker and the late correction both run it.

import { clampToBox } from './confine.js';
import { fields } from './fields.js';
import { get, Triple } from './triple.js';
import { anglesOf, Turn, wrap } from './turns.js';

/**
 * Limits are yaw, pitch and roll in degrees, measured from `reference` turned by `offset`. `rotation` is changed in place.
 * If `steered`, `steer` is set to what would bring `heading` within them.
 */
export const LIMIT = fields({
  min: 3,
  max: 3,
  softEdge: 1,
  offset: 3,
  reference: 4,
  horizon: 4,
  steered: 1,
  heading: 2,
  rotation: 4,
  steer: 2,
});

const box = { min: new Triple(), max: new Triple(), softEdge: 0.5 };
const angles = new Triple();
const excess = new Triple();
const free = new Triple();
const reference = new Turn();
const horizon = new Turn();
const turn = new Turn();

export function stepLimit(words: Float64Array, at: number): void {
  get(box.min, words, at + LIMIT.min);
  get(box.max, words, at + LIMIT.max);
  box.softEdge = words[at + LIMIT.softEdge];
  turn.fromAngles(get(angles, words, at + LIMIT.offset));
  reference.product(reference.load(words, at + LIMIT.reference), turn);
  clamp(turn.load(words, at + LIMIT.rotation));
  if (angles.x !== free.x || angles.y !== free.y || angles.z !== free.z) {
    turn.product(reference, turn.fromAngles(angles)).store(words, at + LIMIT.rotation);
  }

  words[at + LIMIT.steer] = words[at + LIMIT.steer + 1] = 0;
  if (words[at + LIMIT.steered] === 0) return;
  get(angles, words, at + LIMIT.heading).z = 0;
  clamp(turn.product(horizon.load(words, at + LIMIT.horizon), turn.fromAngles(angles)));
  // Only what lies beyond the soft edge is taken back: the rest would be softened again in every frame.
  if (excess.x === 0 && excess.y === 0) return;
  free.x -= excess.x;
  free.y -= excess.y;
  turn.product(reference, turn.fromAngles(free));
  anglesOf(angles, turn.product(horizon.invert(), turn));
  angles.x -= words[at + LIMIT.heading];
  angles.y -= words[at + LIMIT.heading + 1];
  words[at + LIMIT.steer] = wrap(angles).x;
  words[at + LIMIT.steer + 1] = angles.y;
}

/** Sets the rotation's `free` angles, the same within the limits as `angles`, and the `excess`. */
function clamp(rotation: Turn): void {
  anglesOf(free, rotation.product(reference.invert(), rotation));
  reference.invert();
  const middle = box.min.x / 2 + box.max.x / 2;
  if (middle - middle === 0) free.x -= 360 * Math.round((free.x - middle) / 360);
  angles.x = free.x;
  angles.y = free.y;
  angles.z = free.z;
  excess.x = excess.y = excess.z = 0;
  clampToBox(angles, box, excess);
}
