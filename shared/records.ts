// The records that come back from the engine, with their readers and writers. Every field is a 64-bit float.

import { LIMITS } from './limits.js';
import { EXTRA_WORDS, POSE_WORDS } from './pose-fields.js';
import { VALUE_WORDS } from './values.js';

/** A target's position, then its quaternion. */
export const TRANSFORM_WORDS = 7;

export const RESULT_HEADER = 9;

/**
 * The header of a result. It is followed by a record for each view, and then one for each watch.
 *
 * A place in the stream of packets is a count of words from the service's first packet on. It means the same to every
 * worker that the service has.
 */
export class ResultHeader {
  /** The words of the whole result. */
  size: number = RESULT_HEADER;
  /** The place up to which packets have been evaluated. */
  evaluated = 0;
  /** The place up to which words have been received. It is further if a packet has come in part. */
  received = 0;
  /** The place of the newest capture. */
  captured = 0;
  frame = 0;
  /** Events that this worker has sent. They travel in a stream of their own, since none may be superseded. */
  events = 0;
  views = 0;
  watches = 0;
  /** Milliseconds that this worker has spent on frames so far. */
  busyMs = 0;

  /** Where the first watch's record is. */
  get watchesAt(): number {
    return RESULT_HEADER + this.views * VIEW_WORDS;
  }

  read(words: Float64Array, at = 0): this {
    this.size = words[at] | 0;
    this.evaluated = words[at + 1];
    this.received = words[at + 2];
    this.captured = words[at + 3];
    this.frame = words[at + 4] | 0;
    this.events = words[at + 5] | 0;
    this.views = words[at + 6] | 0;
    this.watches = words[at + 7] | 0;
    this.busyMs = words[at + 8];
    return this;
  }

  write(words: Float64Array): void {
    words[0] = this.size;
    words[1] = this.evaluated;
    words[2] = this.received;
    words[3] = this.captured;
    words[4] = this.frame;
    words[5] = this.events;
    words[6] = this.views;
    words[7] = this.watches;
    words[8] = this.busyMs;
  }
}

// A view's record is these fields, then its pose, then the pose's extras. pose-fields.ts lays those two out.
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
/** The near and the far plane of the game's own camera, as the engine knew them. */
export const VIEW_OWN_PLANES = 9;
export const VIEW_POSE = 11;
export const VIEW_EXTRAS = VIEW_POSE + POSE_WORDS;
export const VIEW_WORDS = VIEW_EXTRAS + EXTRA_WORDS;

/** Finds a view's record in a result, and reads the fields that are not part of the pose. */
export class ViewRecord {
  /** The result, and where in it the record is. */
  words: Float64Array = new Float64Array(0);
  at = 0;
  cuts = 0;
  rest = 0;

  /** Returns false, and changes nothing, if the view is new or has been removed. */
  find(words: Float64Array, { views }: ResultHeader, id: number): boolean {
    for (let i = 0, at = RESULT_HEADER; i < views; i++, at += VIEW_WORDS) {
      if (words[at + VIEW_ID] !== id) continue;
      this.words = words;
      this.at = at;
      this.cuts = words[at + VIEW_CUTS] | 0;
      this.rest = words[at + VIEW_REST] | 0;
      return true;
    }
    return false;
  }
}

// A trace has a record for each view in each frame: these fields, then the view's record.
export const TRACE_FRAME = 0;
/** 1 if a collider is between the camera and its subject, 0 if none is, and NaN if there is no subject. */
export const TRACE_HIDDEN = 1;
export const TRACE_VIEW = 2;
export const TRACE_WORDS = TRACE_VIEW + VIEW_WORDS;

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
/** It makes one sooner once enough geometry has been removed, because the main thread must keep that geometry until then. */
export const CAPTURE_FRAMES_AFTER_REMOVAL = 30;

/** The size of a slot in the first ring of captures. A worker that needs more makes a larger ring. */
export const CAPTURE_RING_WORDS = 1 << 14;
