import { checkLimit, LIMITS } from '../../../shared/limits.js';
import type { Call } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import { Words } from '../../../shared/words.js';
import { mergePackets } from './merge-packets.js';

/**
 * Every packet that the engine has not yet evaluated, oldest first: those sent, then those that wait for room.
 * Calls gather apart, and join the next frame.
 */
export class FrameLog {
  readonly words: Words = new Words();
  /** How many of `words` have been sent. */
  sent = 0;
  /** Words dropped from the front so far; so `dropped + i` is the place of `words[i]` in the whole stream. */
  dropped = 0;
  /** Changes whenever the log does, other than by growing. */
  revision = 0;
  /** The last frame opened, and the last to carry a call or a new value. Until that is evaluated no view is at rest. */
  frame = 0;
  stirredAt = 0;
  readonly #calls = new Words();
  #callCount = 0;
  /** No fewer than the calls in waiting packets. */
  #callsWaiting = 0;
  #open = 0;
  /** Whether the open packet has a call or a teleport. Such a packet never merges, so no time or input crosses it. */
  #sealed = false;
  /** Where the last packet starts, if it may merge; else negative. */
  #mergeable = -1;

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

  /** Appends a packet that carries one call and no frame, and returns the place in the stream where it ends. */
  callNow(view: number, call: Call): number {
    this.#begin(0);
    appendJsonCommand(this.words, R.OP_CALL, view, 0, call);
    this.#sealed = true;
    this.close();
    return this.dropped + this.words.length;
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

  /** Returns where the packet starts: earlier than it did, if it has merged with the one before. */
  close(): number {
    let at = this.#open;
    this.words.data[at + R.PACKET_SIZE] = this.words.length - at;
    if (!this.#sealed && this.#mergeable >= this.sent && at >= R.WINDOW_WORDS) {
      mergePackets(this.words, (at = this.#mergeable));
      this.revision++;
    }
    this.#mergeable = this.#sealed ? -1 : at;
    return at;
  }

  /** Drops the packets that end within the first `count` of `words`. */
  drop(count: number): void {
    const data = this.words.data;
    let end = 0;
    while (end < count && end + data[end] <= count) end += data[end] | 0;
    this.words.remove(0, end);
    this.revision = (this.revision + 1) & 0xfffffff;
    this.dropped += end;
    this.sent -= end;
    this.#mergeable = Math.max(-1, this.#mergeable - end);
  }

  /** Starts a new stream, in which nothing has been sent. The first `count` words do not belong to it. */
  rewind(count: number): void {
    this.words.remove(0, count);
    this.sent = this.dropped = 0;
    this.#mergeable = -1;
    this.revision++;
  }

  /** Puts a packet of calls before all others, and returns its size. */
  prepend(calls: readonly (readonly [view: number, call: Call])[]): number {
    const words = this.words;
    const rest = words.data.slice(0, words.length);
    words.length = 0;
    this.#begin(0);
    for (const [view, call] of calls) appendJsonCommand(words, R.OP_CALL, view, 0, call);
    const size = (words.data[R.PACKET_SIZE] = words.length);
    words.append(rest, 0, rest.length);
    this.rewind(0);
    return size;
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
