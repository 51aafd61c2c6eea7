// A guide travels with a pose, and tells the main thread how to bring that pose up to date when it is late.
//
// For each of the view's heaviest cameras it holds steps, which the nodes wrote as they ticked. The main thread runs the
// steps once for each frame that the pose has missed. Each step gives the difference that those frames make to its node's
// result, so nodes that write no step are simply carried along. Each record below lists its fields and their sizes in words.

import { fields } from './fields.js';
import { HORIZON } from './horizon.js';
import { PAN } from './pan.js';
import { ZOOM_BOOM } from './zoom-boom.js';

export const GUIDED_CAMERAS = 4;
/** A camera's steps past this many words are left out. */
export const MAX_STEP_WORDS = 512;
export const MAX_FENCE_PLANES = 6;
/** The moments of a blend that are foreseen, in intervals from now. */
export const MOMENT_TIMES: readonly number[] = [0, 1, 2, 3, 5, 9];
export const MOMENTS: number = MOMENT_TIMES.length;

/**
 * A plane with a unit normal. `room` is how far the camera may move toward it, and `depth` how far its near plane may.
 * One on a dynamic collider has that `collider`'s id, else 0; a `point` in its frame; and that point's `level` along the normal.
 */
export const PLANE = fields({ normal: 3, room: 1, depth: 1, collider: 1, point: 3, level: 1 });

/** Free space round the evaluated position: the same two distances in any direction, and planes that are nearer. */
export const FENCE = fields({ room: 1, depth: 1, count: 1, planes: MAX_FENCE_PLANES * PLANE.size });

/** The blended pose at one moment if every camera stood still, and each guided camera's share in how it moves. */
export const MOMENT = fields({ position: 3, quaternion: 4, fov: 1, orthoHeight: 1, shares: GUIDED_CAMERAS });

/** One curve of an inertialized blend, and the target's velocity that it was fitted to. */
export const CURVE = fields({ offset: 3, velocity: 3, guessed: 3 });

/**
 * An inertialized blend that has yet to see its target move: curves for position, twist and tilt. It will fit them again,
 * unless the player's turn `rate` (yaw, pitch) changes by more than `tolerance`.
 */
export const GUESS = fields({ firstDt: 1, elapsed: 1, duration: 1, rate: 2, tolerance: 1, curves: 3 * CURVE.size });

/** The `clock` of a guide's moments, and of each camera: `dt`, `realDt`, or neither while its sequence is paused. */
export const GAME_CLOCK = 0;
export const REAL_CLOCK = 1;
export const STOPPED_CLOCK = 2;

/** After the header: a fence, if `fenced`; `moments` moments; the cameras; and a guess, if `guessed`. With
 * `alone`, there is no blend. With `split`, the moments turn the heading, so a change of rotation is added as a twist and
 * a tilt. `lift` is how far patches have moved the pose, and `blocked` how much further a collider did not let them. */
export const GUIDE = fields({
  words: 1,
  fenced: 1,
  moments: 1,
  alone: 1,
  split: 1,
  lift: 3,
  blocked: 3,
  interval: 1,
  clock: 1,
  cameras: 1,
  guessed: 1,
});

/** After the header, its steps. Each step starts with its kind and its size. The flags are the pose's own. `orthoHeight` is 0 in perspective. */
export const CAMERA = fields({
  words: 1,
  clock: 1,
  position: 3,
  quaternion: 4,
  orthoHeight: 1,
  turnsWithAnchor: 1,
  steered: 1,
});

/** A target as the tick saw it: its id, or 0; then its position and quaternion, which the main thread moves on. */
export const SIGHT = fields({ id: 1, first: 3, position: 3, quaternion: 4 });

/** What a point moves with. */
export const STILL = 0;
export const WITH_POSITION = 1;
export const WITH_PIVOT = 2;
export const WITH_POINT = 3;

export const STEP_HOLD = 0;
export const HOLD = fields({ head: 2, position: 1, rotation: 1 });

export const STEP_RIDE = 1;
export const RIDE = fields({ head: 2, sight: SIGHT.size, offset: 3, unturn: 4, result: 3 });

export const STEP_FOLLOW = 2;
export const FOLLOW = fields({
  head: 2,
  sight: SIGHT.size,
  turns: 1,
  offset: 3,
  halfLife: 3,
  maxLag: 1,
  lag: 3,
  result: 3,
});

/** Adds a share of a target's move to the position and the pivot, or to the point; `fresh` starts a new point. */
export const STEP_SLIDE = 3;
export const SLIDE = fields({ head: 2, sight: SIGHT.size, share: 1, point: 1, fresh: 1 });

export const STEP_DRIFT = 4;
export const DRIFT = fields({ head: 2, velocity: 3 });

/** Angles are yaw, then pitch. `steer` is what other nodes have since added to the heading; `result` is the rotation, inverted. */
export const STEP_LOOK = 5;
export const LOOK = fields({
  head: 2,
  live: 1,
  heading: 2,
  steer: 2,
  least: 2,
  most: 2,
  halfLife: 1,
  lag: 3,
  pitch: 1,
  result: 4,
});

/** Where up comes from: the record's own vector; that, turned with the target; or the line from the planet, times `sign`. */
export const UP_FIXED = 0;
export const UP_OF_TARGET = 1;
export const UP_RADIAL = 2;

export const STEP_HORIZON = 30;
export const UP = fields({
  head: 2,
  source: 1,
  sign: 1,
  sight: SIGHT.size,
  planet: SIGHT.size,
  result: 4,
  record: HORIZON.size,
});

/** After this header comes the node's own record. `before` is the rotation that it was given; `result` is inverted. */
export const RERUN = fields({ head: 2, sight: SIGHT.size, before: 4, result: 4 });
export const STEP_TURN_WITH = 31;
export const STEP_RECENTER = 32;
export const STEP_LIMIT = 34;

/** The node's own record, which the main thread runs on; then the results that it had in the evaluated frame. */
export const STEP_PAN = 33;
export const PAN_STEP = fields({
  head: 2,
  live: 1,
  sight: SIGHT.size,
  record: PAN.size,
  rotation: 4,
  scale: 1,
  position: 3,
  pivot: 3,
  reach: 3,
});

/** The node's own record; then the `rotation`, the `offset` and the `arm` that it had in the evaluated frame. */
export const STEP_ZOOM_BOOM = 51;
export const ZOOM_BOOM_STEP = fields({
  head: 2,
  live: 1,
  hinge: 1,
  record: ZOOM_BOOM.size,
  rotation: 4,
  offset: 3,
  arm: 3,
});

/** `stretch` is the arm's growth, as a share, for each degree of pitch. */
export const STEP_BOOM = 6;
export const BOOM = fields({ head: 2, hinge: 1, arm: 3, stretch: 1 });

export const STEP_AIM = 7;
export const AIM = fields({
  head: 2,
  sight: SIGHT.size,
  goal: 1,
  first: 3,
  line: 3,
  halfLife: 1,
  lag: 3,
  yaw: 1,
  offset: 3,
  result: 4,
});

/** `wall` is the normal of the surface that set the limit, or zero. `result` is the camera's place, from the hinge. */
export const STEP_PUSH = 8;
export const PUSH = fields({
  head: 2,
  hinge: 1,
  fenced: 1,
  arm: 3,
  wall: 3,
  wallRoom: 1,
  // For a shoulder, its whole offset and the boom behind it; else `full` is 0.
  full: 1,
  boom: 3,
  firstLimit: 1,
  limit: 1,
  shortfall: 1,
  lag: 1,
  halfLife: 1,
  result: 3,
});

/** Keeps the camera's move within a fence. `excess` leads from the node's result to the position that it was given. */
export const STEP_FENCE = 9;
export const FENCE_STEP = fields({ head: 2, excess: 3, softEdge: 1, fence: FENCE.size });

/** Keeps the camera in a sphere, unless its radius is NaN, and a box. `before` is the position that the node was given. */
export const STEP_CONFINE = 10;
export const CONFINE = fields({
  head: 2,
  before: 3,
  center: 3,
  centerMoves: 1,
  radius: 1,
  min: 3,
  max: 3,
  softEdge: 1,
  result: 3,
});

/** Heights are from where the node found the camera. `rise` is how much higher the ground was in the last frame run. */
export const STEP_GROUND = 11;
export const GROUND = fields({
  head: 2,
  gradient: 2,
  level: 1,
  floor: 1,
  ceiling: 1,
  halfLife: 1,
  lag: 1,
  rise: 1,
  result: 1,
});

/** A frozen pose, which only a teleport moves. `place` and `turn` are where those have taken it; the flags are the pose's. */
export const STEP_CARRY = 12;
export const CARRY = fields({
  head: 2,
  sight: SIGHT.size,
  turnsWithAnchor: 1,
  steered: 1,
  place: 3,
  turn: 4,
  result: 3,
});

/** `rate` is an axis in the world, times radians a second. */
export const STEP_SPIN = 13;
export const SPIN = fields({ head: 2, rate: 3 });

/**
 * The steps that follow are those of a mix's children, each child's ended by a join. `depth` counts the mixes round it, and
 * `sight` is of the mixed pose's anchor.
 */
export const STEP_FORK = 35;
export const FORK = fields({ head: 2, sight: SIGHT.size, depth: 1 });

/** `quaternion` is the child's rotation. */
export const STEP_JOIN = 36;
export const JOIN = fields({ head: 2, depth: 1, weight: 1, quaternion: 4 });

/** `quaternion` is the mixed rotation. */
export const STEP_MERGE = 37;
export const MERGE = fields({ head: 2, depth: 1, quaternion: 4 });

/** An output point that trails a target. `halfLife` is NaN on a spring, and `result` is the evaluated lag. */
export const STEP_TRAIL = 40;
export const TRAIL = fields({
  head: 2,
  sight: SIGHT.size,
  halfLife: 1,
  frequency: 1,
  dampingRatio: 1,
  lag: 3,
  rate: 3,
  result: 3,
});

/** A move that turns with the camera, and leaves the pivot alone. */
export const STEP_OFFSET = 60;
export const OFFSET = fields({ head: 2, arm: 3 });

export const MAX_GUIDE_WORDS =
  GUIDE.size + GUESS.size + FENCE.size + MOMENTS * MOMENT.size + GUIDED_CAMERAS * (CAMERA.size + MAX_STEP_WORDS);

/** A lens that narrows as the screen widens: its height is divided by the aspect, or by `least` if that is more. */
export const STEP_WIDTH = 14;
export const WIDTH = fields({ head: 2, least: 1, first: 1, aspect: 1 });
