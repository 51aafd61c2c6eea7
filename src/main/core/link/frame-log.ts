import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import type { Call } from '../../../../shared/protocol.js';
import * as R from '../../../../shared/records.js';
import { Words } from '../../../../shared/words.js';
import { mergePackets } from './merge-packets.js';

/**
 * The stream of packets, from the oldest that a worker may still need to the newest. Calls gather apart, and join the
 * next frame.
 */
export class FrameLog {
  readonly words: Words;
  /** Words dropped from the front so far; so `dropped + i` is the place of `words[i]` in the whole stream. */
  dropped = 0;
  /** How many of `words` have been sent, to this worker or to an earlier one. Those never change. */
  sent = 0;
  /** The last frame opened, and the last to carry a call or a new value. Until that is evaluated no view is at rest. */
  frame = 0;
  stirredAt = 0;
  /** The last frame in which a target or a collider moved, or time went on after a pause. An earlier pose is not at rest. */
  movedAt = 0;
  readonly #calls = new Words();
  #callCount = 0;
  /** No fewer than the calls in waiting packets. */
  #callsWaiting = 0;
  #open = 0;
  /** Whether the open packet has a call or a teleport. Such a packet never merges, so no time or input crosses it. */
  #sealed = false;
  /** Where the last packet starts, if it may merge; else negative. */
  #mergeable = -1;

  constructor(capacity?: number) {
    this.words = new Words(capacity);
  }

  /** Throws if one more call would pass the limit. */
  checkRoom(path: string): void {
    if (this.#callCount + this.#callsWaiting < LIMITS.commands) return;
    const { data, length } = this.words;
    this.#callsWaiting = 0;
    for (let packet = 0; packet < length; packet += data[packet]) {
      for (let at = packet + R.PACKET_HEADER; at < packet + data[packet]; at += data[at]) {
        if (at >= this.sent && data[at + R.COMMAND_OP] === R.OP_CALL) this.#callsWaiting += data[at + R.COMMAND_KEY];
      }
    }
    checkLimit('commands', this.#callCount + this.#callsWaiting + 1, path);
  }

  /** Adds a call to the next frame. */
  call(view: number, call: Call): void {
    appendJsonCommand(this.#calls, R.OP_CALL, view, 1, call);
    this.#callCount++;
    this.stir();
  }

  stir(): void {
    this.stirredAt = this.frame + 1;
  }

  /** Adds a call that only keeps the books. It cannot be refused, so it does not count toward the limit. */
  chore(call: Call, view = 0): void {
    this.stir();
    appendJsonCommand(this.#calls, R.OP_CALL, view, 0, call);
  }

  /** Appends a packet that carries one call and no frame. Without a call, it only draws a result from the worker. */
  callNow(view: number, call?: Call): void {
    this.#begin(0);
    if (call) appendJsonCommand(this.words, R.OP_CALL, view, 0, call);
    this.#sealed = true;
    this.close(false);
  }

  /** Starts a frame's packet with the calls so far, and returns its index. The caller fills in the time. */
  open(frame: number): number {
    const at = this.#begin((this.frame = frame));
    this.#sealed = this.#calls.length > 0;
    if (this.#sealed) {
      this.words.append(this.#calls.data, 0, this.#calls.length);
      this.#callsWaiting += this.#callCount;
      this.#calls.length = this.#callCount = 0;
    }
    return at;
  }

  /** Adds a command to the open packet, and returns the index of its payload. May replace `words.data`. */
  command(op: number, view: number, key: number, payloadWords: number): number {
    if (op === R.OP_WARP) this.#sealed = true;
    return appendCommand(this.words, op, view, key, payloadWords) + R.COMMAND_HEADER;
  }

  /** Keeps the open packet from merging. */
  seal(): void {
    this.#sealed = true;
  }

  jsonCommand(op: number, view: number, key: number, value: unknown): void {
    appendJsonCommand(this.words, op, view, key, value);
  }

  /** Returns where the packet starts: earlier than it did, if it was to `merge` with the one before and could. */
  close(merge: boolean): number {
    let at = this.#open;
    this.words.data[at + R.PACKET_SIZE] = this.words.length - at;
    if (merge && !this.#sealed && this.#mergeable >= this.sent) mergePackets(this.words, (at = this.#mergeable));
    this.#mergeable = this.#sealed ? -1 : at;
    return at;
  }

  /** Drops the first `count` words, which must be whole packets. */
  drop(count: number): void {
    this.words.remove(0, count);
    this.dropped += count;
    this.sent -= count;
    this.#mergeable = Math.max(-1, this.#mergeable - count);
  }

  #begin(frame: number): number {
    const at = (this.#open = this.words.extend(R.PACKET_HEADER));
    const data = this.words.data;
    data[at + R.PACKET_FRAME] = frame;
    data[at + R.PACKET_DT] = data[at + R.PACKET_REAL_DT] = 0;
    return at;
  }
}

function appendCommand(words: Words, op: number, view: number, key: number, payloadWords: number): number {
  const at = words.extend(R.COMMAND_HEADER + payloadWords);
  const data = words.data;
  data[at + R.COMMAND_SIZE] = R.COMMAND_HEADER + payloadWords;
  data[at + R.COMMAND_OP] = op;
  data[at + R.COMMAND_VIEW] = view;
  data[at + R.COMMAND_KEY] = key;
  return at;
}

function appendJsonCommand(words: Words, op: number, view: number, key: number, value: unknown): void {
  const at = appendCommand(words, op, view, key, 0);
  words.appendJson(value);
  words.data[at + R.COMMAND_SIZE] = words.length - at;
}
