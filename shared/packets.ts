// The packets that go from the main thread to the engine, and their reader. Every field is a 64-bit float.

import { readJson } from './words.js';

// A packet is this header, then commands.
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

/** A call from the table in calls.ts, as JSON text. Never merges. Key: 1 if it counts toward the limit on commands waiting. */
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
/** A `GAME_LENS` record. The newest wins. */
export const OP_LENS = 15;

/** The view of a call that goes to all of them. */
export const EVERY_VIEW = -1;

/** Steps through the commands of one packet. It is reused, so that reading allocates nothing. */
export class PacketReader {
  words: Float64Array = new Float64Array(0);
  /** The packet's header, and the index after its last word. */
  frame = 0;
  dt = 0;
  realDt = 0;
  end = 0;
  /** The header of the command in hand, and the index of its payload in `words`. */
  op = 0;
  view = 0;
  key = 0;
  payload = 0;
  #next = 0;

  /** Takes up the packet at `words[at]`. Call `next` to get to its first command. */
  open(words: Float64Array, at: number): this {
    this.words = words;
    this.frame = words[at + PACKET_FRAME] | 0;
    this.dt = words[at + PACKET_DT];
    this.realDt = words[at + PACKET_REAL_DT];
    this.end = at + (words[at + PACKET_SIZE] | 0);
    this.#next = at + PACKET_HEADER;
    return this;
  }

  /** Moves on to the next command, or returns false if there is none. */
  next(): boolean {
    const { words } = this;
    const at = this.#next;
    if (at >= this.end) return false;
    this.op = words[at + COMMAND_OP] | 0;
    this.view = words[at + COMMAND_VIEW] | 0;
    this.key = words[at + COMMAND_KEY];
    this.payload = at + COMMAND_HEADER;
    this.#next = at + (words[at + COMMAND_SIZE] | 0);
    return true;
  }

  /** A copy of the payload. */
  copyNumbers(): number[] {
    const numbers: number[] = [];
    for (let at = this.payload; at < this.#next; at++) numbers.push(this.words[at]);
    return numbers;
  }

  /** The payload, if it is JSON text. */
  json(): unknown {
    return readJson(this.words, this.payload);
  }
}
