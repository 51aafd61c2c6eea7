import type { EventMark, WireEvent } from '../../../shared/protocol.js';
import { Words } from '../../../shared/words.js';

/**
 * The events that the host has yet to send. Each is marked with the packet that raised it and its place among that
 * packet's events. A worker that replays the frames of a lost one raises the same marks, and leaves out those that the
 * game has heard.
 */
export class Outbox {
  /** For each event: the two words of its mark, then its JSON text. */
  readonly words: Words = new Words();
  /** How many events this engine has added. */
  count = 0;
  /** Where the packet in hand ends in the stream, and how many events it has raised. */
  packet = 0;
  raised = 0;
  /** The last event that the game has heard from an earlier worker. */
  heard: EventMark = { packet: -1, index: 0 };

  add(event: WireEvent): void {
    const { packet, heard } = this;
    const index = this.raised++;
    if (packet < heard.packet || (packet === heard.packet && index <= heard.index)) return;
    this.words.push(packet, index);
    this.words.appendJson(event);
    this.count++;
  }
}
