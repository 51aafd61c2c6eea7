// The records that cross between the threads every frame. All fields are 64-bit floats, on every transport.

import { MAX_CHECKPOINT_WORDS } from './checkpoint.js';
import { MAX_GUIDE_WORDS } from './guide.js';
import { LIMITS } from './limits.js';
import { EXTRA_WORDS, POSE_WORDS } from './pose-fields.js';
import { VALUE_WORDS } from './values.js';

// A packet goes from the main thread to the worker: this header, then commands.
export const PACKET_SIZE = 0;
/** The frame's number; 0 in a packet that only carries commands, and is not evaluated. */
export const PACKET_FRAME = 1;
export const PACKET_DT = 2;
export const PACKET_REAL_DT = 3;
export const PACKET_HEADER = 4;

// A command: this header, then its payload. Two commands with the same op, view and key can merge.
export const COMMAND_SIZE = 0;
export const COMMAND_OP = 1;
export const COMMAND_VIEW = 2;
export const COMMAND_KEY = 3;
export const COMMAND_HEADER = 4;

/** A `Call` as JSON text. Never merges. Key: 1 if it counts toward the limit on commands waiting. */
export const OP_CALL = 0;
/** Key: target id. Position, then quaternion; NaN if the target has never had a place. The newest wins. */
export const OP_TARGET = 1;
/** Key: target id. Its move in this frame is a teleport. Comes after its `OP_TARGET`. */
export const OP_WARP = 2;
/** Key: handle × `LIMITS.parameters` + the parameter's index. Plain words, or JSON text. The newest wins. */
export const OP_SET = 3;
/** Yaw and pitch, in degrees. They add up. */
export const OP_LOOK = 4;
/** Width over height. The newest wins. */
export const OP_ASPECT = 5;
/** Key: collider id. Its matrix. The newest wins. */
export const OP_COLLIDER = 6;
/** A `POINTER` record, in every frame that has a cursor. Pan, zoom and the drag add up; of the rest the newest wins. */
export const OP_POINTER = 10;

export const TRANSFORM_WORDS = 7;

// A result comes back: this header, a record for each view, a record for each watch, then the views' guides and checkpoints.
export const RESULT_SIZE = 0;
/** Words of packets received so far. Every packet that ends within them has been evaluated. */
export const RESULT_RECEIVED = 1;
export const RESULT_FRAME = 2;
/** Events sent so far. They travel in a stream of their own, as JSON text, since none may be superseded. */
export const RESULT_EVENTS = 3;
export const RESULT_VIEWS = 4;
export const RESULT_WATCHES = 5;
/** Milliseconds that this worker has spent on frames so far. */
export const RESULT_BUSY_MS = 6;
export const RESULT_HEADER = 7;

export const VIEW_READY = 0;
/** Counts cuts and teleports, so that one in a superseded result still shows. */
export const VIEW_CUTS = 1;
export const VIEW_ASPECT = 2;
/** Where in the result the view's guide and its checkpoint are; 0 for none, as on the inline transport. */
export const VIEW_GUIDE = 3;
export const VIEW_CHECKPOINT = 4;
/** Whether the record's last part, the pose's extras, has been written. */
export const VIEW_HAS_EXTRAS = 5;
export const VIEW_ID = 6;
/** 0 while the picture moves; else a number that is new for each rest. */
export const VIEW_REST = 7;
export const VIEW_POSE = 8;
export const VIEW_EXTRAS = VIEW_POSE + POSE_WORDS;
export const VIEW_WORDS = VIEW_EXTRAS + EXTRA_WORDS;

/** The watch's id, then its value. */
export const WATCH_WORDS = 1 + VALUE_WORDS;

export const MAX_RESULT_WORDS =
  RESULT_HEADER + LIMITS.views * (VIEW_WORDS + MAX_GUIDE_WORDS + MAX_CHECKPOINT_WORDS) + LIMITS.watches * WATCH_WORDS;

/**
 * The most words sent and not yet received, on any transport; also the size of the command ring. About 2,000 simple
 * frames: past that the worker is far behind, and waiting frames merge.
 */
export const WINDOW_WORDS = 1 << 16;

export const EVENT_RING_WORDS = 1 << 14;
