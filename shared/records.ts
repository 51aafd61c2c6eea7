// The records that cross between the threads every frame. All fields are 64-bit floats, on every transport.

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

// A result comes back: this header, a record for each view, then a record for each watch. A place in the stream of
// packets is a count of words from the service's first packet on, and means the same to every worker that it has.
export const RESULT_SIZE = 0;
/** The place up to which packets have been evaluated. */
export const RESULT_EVALUATED = 1;
/** The place up to which words have been received. It is further if a packet has come in part. */
export const RESULT_RECEIVED = 2;
/** The place of the newest capture. */
export const RESULT_CAPTURED = 3;
export const RESULT_FRAME = 4;
/** Events that this worker has sent. They travel in a stream of their own, since none may be superseded. */
export const RESULT_EVENTS = 5;
export const RESULT_VIEWS = 6;
export const RESULT_WATCHES = 7;
/** Milliseconds that this worker has spent on frames so far. */
export const RESULT_BUSY_MS = 8;
export const RESULT_HEADER = 9;

export const VIEW_READY = 0;
/** Counts cuts and teleports, so that one in a superseded result still shows. */
export const VIEW_CUTS = 1;
export const VIEW_ASPECT = 2;
/** Whether the record's last part, the pose's extras, has been written. */
export const VIEW_HAS_EXTRAS = 3;
export const VIEW_ID = 4;
/** 0 while the picture moves; else a number that is new for each rest. */
export const VIEW_REST = 5;
/** Where the target that the pose hangs from was in that frame. The first of its three words is NaN if there is none. */
export const VIEW_SUBJECT = 6;
export const VIEW_POSE = 9;
export const VIEW_EXTRAS = VIEW_POSE + POSE_WORDS;
export const VIEW_WORDS = VIEW_EXTRAS + EXTRA_WORDS;

/** The watch's id, then its value. */
export const WATCH_WORDS = 1 + VALUE_WORDS;

export const MAX_RESULT_WORDS = RESULT_HEADER + LIMITS.views * VIEW_WORDS + LIMITS.watches * WATCH_WORDS;

/** The most words sent and not yet received, on any transport; also the size of the command ring. */
export const WINDOW_WORDS = 1 << 16;

// An event: the two words of its `EventMark`, then its JSON text.
export const EVENT_PACKET = 0;
export const EVENT_INDEX = 1;
export const EVENT_HEADER = 2;

export const EVENT_RING_WORDS = 1 << 14;

// A capture of the engine's whole state: this header, then what only a worker reads.
export const CAPTURE_SIZE = 0;
/** The place in the stream of packets at which it was made. */
export const CAPTURE_PLACE = 1;
export const CAPTURE_FRAME = 2;
export const CAPTURE_HEADER = 3;

/** A worker makes a capture after this many frames or words. They bound what its successor has to evaluate again. */
export const CAPTURE_FRAMES = 600;
export const CAPTURE_WORDS = 1 << 17;
/** It makes one sooner once geometry has been removed, because the main thread must keep that geometry until then. */
export const CAPTURE_FRAMES_AFTER_REMOVAL = 30;

/** The size of a slot in the first ring of captures. A worker that needs more makes a larger ring. */
export const CAPTURE_RING_WORDS = 1 << 14;
