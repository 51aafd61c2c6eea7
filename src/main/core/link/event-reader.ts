import type { EventMark, WireEvent } from '../../../../shared/protocol.js';
import { EVENT_HEADER, EVENT_INDEX, EVENT_PACKET } from '../../../../shared/records.js';
import { jsonWords, readJson, Words } from '../../../../shared/words.js';
import type { Transport } from '../transport/transport.js';

/** Reads an engine's stream of events, which may arrive in parts. */
export class EventReader {
  /** How many events of the present worker have been read. */
  count = 0;
  /** The last event that was read, from any worker. */
  readonly heard: EventMark = { packet: -1, index: 0 };
  readonly #words = new Words();

  /** Reads the events that have arrived whole, until `count` reaches `upTo`. */
  read(transport: Transport, upTo: number, accept: (event: WireEvent) => void): void {
    transport.drain(this.#words);
    const { data, length } = this.#words;
    let at = 0;
    while (this.count < upTo && at + EVENT_HEADER < length) {
      const end = at + EVENT_HEADER + jsonWords(data, at + EVENT_HEADER);
      if (end > length) break;
      this.heard.packet = data[at + EVENT_PACKET];
      this.heard.index = data[at + EVENT_INDEX];
      this.count++;
      accept(readJson(data, at + EVENT_HEADER) as WireEvent);
      at = end;
    }
    this.#words.remove(0, at);
  }

  /** Starts on a new worker's stream. */
  reset(): void {
    this.count = this.#words.length = 0;
  }
}
