import type { WireEvent } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import { jsonWords, readJson, Words } from '../../../shared/words.js';
import type { Transport } from '../transport/transport.js';
import { FrameLog } from './frame-log.js';

/** The conversation with one engine: sends packets as the window allows, and keeps the newest result. */
export class Link {
  readonly transport: Transport;
  readonly log: FrameLog = new FrameLog();
  /** The newest result. Until the first one, it is all zeros and has no views. */
  result: Float64Array = new Float64Array(R.RESULT_HEADER);
  readonly #window: number;
  readonly #events = new Words();
  #eventCount = 0;
  /** How many of the log's words the engine has. */
  #received = 0;

  constructor(transport: Transport) {
    this.transport = transport;
    this.#window = transport.kind === 'inline' ? 2 ** 30 - 1 : R.WINDOW_WORDS;
  }

  /** Whether the newest result counts events that `collectEvents` has not handed over. */
  get owesEvents(): boolean {
    return this.#eventCount < this.result[R.RESULT_EVENTS];
  }

  /** Sends what fits, and returns whether that was everything. */
  send(): boolean {
    const log = this.log;
    const from = log.sent;
    const to = Math.min(log.words.length, this.#received + this.#window);
    if (to > from) this.transport.send(log.words.data, from, (log.sent = to));
    return to === log.words.length;
  }

  /** Takes a newer result, and returns whether there was one. */
  receive(): boolean {
    const result = this.transport.take();
    if (result === null) return false;
    const log = this.log;
    this.result = result;
    log.drop((result[R.RESULT_RECEIVED] - log.dropped) | 0);
    this.#received = (result[R.RESULT_RECEIVED] - log.dropped) | 0;
    return true;
  }

  /** Hands over the events that have arrived, but none from beyond the newest result. */
  collectEvents(into: WireEvent[]): void {
    const events = this.#events;
    this.transport.drain(events);
    let at = 0;
    while (this.owesEvents && at < events.length && at + jsonWords(events.data, at) <= events.length) {
      into.push(readJson(events.data, at) as WireEvent);
      at += jsonWords(events.data, at);
      this.#eventCount++;
    }
    events.remove(0, at);
  }
}
