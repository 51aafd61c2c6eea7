// With each pose comes a checkpoint: the little that a new worker needs to carry the view on, should this one die.

import { fields } from './fields.js';
import { IMPULSE_WORDS, MAX_IMPULSES } from './impulse.js';
import { LIMITS } from './limits.js';
import { POSE_WORDS } from './pose-fields.js';

/**
 * After the header: the live blends, the contexts from the bottom up, then from the word `shake` on the shake scale and the
 * live impulses, and from the word `layers` on, if there are any, the tree's own pose and each layer.
 * `left` is the seconds that the top blend has to go;
 * `previous` is the position and rotation `dt` seconds before the pose, `pivot` the pivot then, and `look` the input since.
 */
export const CHECKPOINT = fields({
  words: 1,
  blends: 1,
  contexts: 1,
  shake: 1,
  layers: 1,
  left: 1,
  dt: 1,
  previous: 7,
  pivot: 3,
  look: 2,
});

/** The handle of the camera blended to, and the transition's index in the manifest. */
export const LIVE_BLEND = fields({ handle: 1, transition: 1 });

/**
 * A context's running camera, whose handle is 0 if there is none. `lifetime` is 0 for none, and `start` is the starting
 * position and rotation. `started` and `faulted` say whether it has had a good tick and a bad one, and `anchor` is the
 * target that its pose hangs from. After the header: the heading and the free pivot, then in the top `DURABLE_CONTEXTS`
 * the state of its durable nodes.
 */
export const RUNNING = fields({
  words: 1,
  context: 1,
  handle: 1,
  lifetime: 1,
  started: 1,
  faulted: 1,
  anchor: 1,
  start: 7,
});

/** `owner` is the handle of an action's camera, or the index of a patch's context; else -1. */
export const LIVE_LAYER = fields({ handle: 1, owner: 1, age: 1, end: 1, state: 4 });

export const SHARED_STATE_WORDS = 5;
export const MAX_DURABLE_WORDS = 256;
export const DURABLE_CONTEXTS = 4;

export const MAX_CHECKPOINT_WORDS =
  CHECKPOINT.size +
  (LIMITS.blends + 1) * LIVE_BLEND.size +
  LIMITS.contexts * (RUNNING.size + SHARED_STATE_WORDS) +
  DURABLE_CONTEXTS * MAX_DURABLE_WORDS +
  (POSE_WORDS + LIMITS.layers * LIVE_LAYER.size) +
  (1 + MAX_IMPULSES * IMPULSE_WORDS);
