import type { Call } from '../../../../shared/calls.js';
import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import * as P from '../../../../shared/packets.js';
import { copyWords, Words } from '../../../../shared/words.js';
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
  /** The number of the last frame opened. */
  frame = 0;
  /** The last frame to carry a call or a new value. No view is at rest until a later one has been evaluated. */
  changedAt = 0;
  /** The last frame in which a target or a collider moved, or time went on after a pause. An earlier pose is not at rest. */
  movedAt = 0;
  /** The calls for the next frame, and how many of them count toward the limit. */
  readonly #calls = new Words();
  #callCount = 0;
  /** No fewer than the counted calls in packets that have not been sent. */
  #callsWaiting = 0;
  /** Where the open packet starts. */
  #open = 0;
  /** Whether no game time passed in the last frame. */
  #paused = false;
  /** Whether the open packet has a call or a teleport. Such a packet never merges, so no time or input crosses it. */
  #sealed = false;
  #sealNext = false;
  /** Where the last packet starts, if it may merge; else negative. */
  #mergeable = -1;

  constructor(capacity?: number) {
    this.words = new Words(capacity);
  }

  /** Throws if one more call would pass the limit. */
  checkRoom(path: string): void {
    if (this.#callCount + this.#callsWaiting < LIMITS.commands) return;
    const { data, length } = this.words;
    const packet = new P.PacketReader();
    this.#callsWaiting = 0;
    for (let at = 0; at < length; at = packet.end) {
      for (packet.open(data, at); packet.next();)
        if (packet.op === P.OP_CALL && packet.payload > this.sent) this.#callsWaiting += packet.key;
    }
    checkLimit('commands', this.#callCount + this.#callsWaiting + 1, path);
  }

  /** Adds a call to the next frame. */
  call(view: number, call: Call, counted: boolean): void {
    appendJsonCommand(this.#calls, P.OP_CALL, view, +counted, call);
    this.#callCount += +counted;
    this.noteChange();
  }

  /** The next frame carries something that may move a camera. */
  noteChange(): void {
    this.changedAt = this.frame + 1;
  }

  /** Appends a packet that carries one call and no frame. Without a call, it only draws a result from the worker. */
  callNow(view: number, call?: Call): void {
    this.#begin(0);
    if (call) appendJsonCommand(this.words, P.OP_CALL, view, 0, call);
    this.#sealed = true;
    this.close(false);
  }

  /** Appends a packet that carries the calls so far and no frame, and returns its index. The next frame will not merge. */
  sendCallsNow(): number {
    const at = this.#begin(0);
    this.#takeCalls();
    this.#sealed = this.#sealNext = true;
    this.close(false);
    return at;
  }

  /** Starts the next frame's packet with the calls so far, and returns its index. */
  open(time: { readonly dt: number; readonly realDt: number }): number {
    const at = this.#begin(++this.frame);
    this.words.data[at + P.PACKET_DT] = time.dt;
    this.words.data[at + P.PACKET_REAL_DT] = time.realDt;
    if (this.#paused && time.dt > 0) this.movedAt = this.frame;
    this.#paused = time.dt === 0;
    this.#sealed = this.#calls.length > 0 || this.#sealNext;
    this.#sealNext = false;
    if (this.#sealed) this.#takeCalls();
    return at;
  }

  /** Adds a command to the open packet, and returns the index of its payload. May replace `words.data`. */
  command(op: number, view: number, key: number, payloadWords: number): number {
    if (op === P.OP_WARP) this.#sealed = true;
    return appendCommand(this.words, op, view, key, payloadWords) + P.COMMAND_HEADER;
  }

  /** Keeps the open packet from merging. */
  seal(): void {
    this.#sealed = true;
  }

  /** Adds a command whose payload is the first `count` of `source`. */
  wordsCommand(op: number, view: number, key: number, source: Float64Array, count: number): void {
    const at = this.command(op, view, key, count);
    copyWords(source, 0, count, this.words.data, at);
  }

  jsonCommand(op: number, view: number, key: number, value: unknown): void {
    appendJsonCommand(this.words, op, view, key, value);
  }

  /** Returns where the packet starts: earlier than it did, if it was to `merge` with the one before and could. */
  close(merge: boolean): number {
    let at = this.#open;
    this.words.data[at + P.PACKET_SIZE] = this.words.length - at;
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

  #takeCalls(): void {
    this.words.append(this.#calls.data, 0, this.#calls.length);
    this.#callsWaiting += this.#callCount;
    this.#calls.length = this.#callCount = 0;
  }

  #begin(frame: number): number {
    const at = (this.#open = this.words.extend(P.PACKET_HEADER));
    const data = this.words.data;
    data[at + P.PACKET_FRAME] = frame;
    data[at + P.PACKET_DT] = data[at + P.PACKET_REAL_DT] = 0;
    return at;
  }
}

function appendCommand(words: Words, op: number, view: number, key: number, payloadWords: number): number {
  const at = words.extend(P.COMMAND_HEADER + payloadWords);
  const data = words.data;
  data[at + P.COMMAND_SIZE] = P.COMMAND_HEADER + payloadWords;
  data[at + P.COMMAND_OP] = op;
  data[at + P.COMMAND_VIEW] = view;
  data[at + P.COMMAND_KEY] = key;
  return at;
}

function appendJsonCommand(words: Words, op: number, view: number, key: number, value: unknown): void {
  const at = appendCommand(words, op, view, key, 0);
  words.appendJson(value);
  words.data[at + P.COMMAND_SIZE] = words.length - at;
}
