// The framing nodes keep their work in these records. Each is also a step of the guide (see ../guide.ts), so the main
// thread brings a late pose up to date by running the very same solver on it. An `offset` is the part of
// the subject's place that tilts with the horizon.

import { fields } from '../fields.js';
import { SIGHT } from '../guide.js';

/** `half` is half the picture's height: in metres if `flat`, else at a depth of 1. */
export const LENS = fields({ half: 1, aspect: 1, shift: 2, flat: 1, near: 1 });

export const STEP_COMPOSE = 20;
/**
 * `line` leads from the eye that the node was given to the subject, and `moved` is the subject's move since. `frame` is
 * the camera's rotation if `moving`, else the horizon. `distance` is NaN if not given. `result` is the camera's move, or
 * else its rotation, inverted.
 */
export const COMPOSE = fields({
  head: 2,
  offset: 3,
  sight: SIGHT.size,
  movesWith: 1,
  lens: LENS.size,
  moving: 1,
  live: 1,
  screen: 2,
  dead: 2,
  soft: 2,
  halfLife: 3,
  distance: 1,
  line: 3,
  moved: 3,
  given: 4,
  frame: 4,
  goal: 3,
  lag: 3,
  shown: 3,
  result: 4,
});

export const STEP_FIT = 21;
/**
 * Members follow the record; if it is `led`, the first comes before the others. `least` and `most` bound the distance,
 * then the lens's `half`. A list of four is x, y, z and `half`. Members after the first `settled` are fading in, and
 * `joined` runs from 0 to 1 as they do.
 */
export const FIT = fields({
  head: 2,
  offset: 3,
  lens: LENS.size,
  zooms: 1,
  centers: 1,
  tight: 1,
  led: 1,
  settled: 1,
  joined: 1,
  joinTime: 1,
  live: 1,
  radius: 1,
  padding: 1,
  least: 2,
  most: 2,
  halfLife: 4,
  eye: 3,
  given: 4,
  frame: 4,
  firstCenter: 3,
  center: 3,
  goal: 4,
  lag: 4,
  half: 1,
  result: 4,
});
export const MEMBER = fields({ sight: SIGHT.size, weight: 1 });

export const STEP_ZOOM = 22;
/** The lens's `half` is `scale` over the subject's depth to the power of `amount`, within bounds. */
export const ZOOM = fields({
  head: 2,
  offset: 3,
  sight: SIGHT.size,
  line: 3,
  back: 3,
  scale: 1,
  amount: 1,
  least: 1,
  most: 1,
  result: 1,
});

export const STEP_LEAD = 23;
/** `clocks` holds the seconds since the run began, and since its last move. `place` is where the motion was last read. */
export const LEAD = fields({
  head: 2,
  sight: SIGHT.size,
  movesWith: 1,
  live: 1,
  time: 1,
  halfLife: 1,
  minTime: 1,
  minSpeed: 1,
  maxLead: 1,
  holds: 1,
  axes: 3,
  horizon: 4,
  place: 3,
  clocks: 2,
  course: 3,
  lead: 3,
  rate: 3,
  result: 3,
});

export const STEP_FACE = 24;
/** Angles are radians, yaw then pitch. `goal` faces the enemy, if it was `locked`. `result` is the rotation, inverted. */
export const FACE = fields({
  head: 2,
  offset: 3,
  sight: SIGHT.size,
  movesWith: 1,
  line: 3,
  horizon: 4,
  closeRange: 1,
  back: 1,
  pitch: 1,
  least: 1,
  most: 1,
  halfLife: 1,
  rate: 1,
  easeIn: 1,
  // The yaw's rate at the end of the last frame.
  pace: 1,
  locked: 1,
  goal: 3,
  shown: 3,
  result: 4,
});

export const STEP_FOOTPRINT = 29;
/**
 * `normal` is the axis that is left free, and `level` the plane's place along it. `pixel` is the metres that the camera
 * is snapped to, or 0. `half` is the lens's as it was evaluated, and `before` the position that the node was given.
 */
export const FOOTPRINT = fields({
  head: 2,
  lens: LENS.size,
  half: 1,
  normal: 1,
  level: 1,
  min: 3,
  max: 3,
  softEdge: 1,
  pixel: 1,
  given: 4,
  frame: 4,
  before: 3,
  result: 3,
});
