import type { WireEvent } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import { jsonWords, readJson, Words } from '../../../shared/words.js';
import { Lifespan } from '../lifespan.js';
import { Arrival, type Transport } from '../transport/transport.js';
import { FrameLog } from './frame-log.js';

const LOST = new Error('The worker was lost.');

/** The conversation with an engine: sends packets as the window allows, and keeps the newest result. It outlasts a worker. */
export class Link {
  transport: Transport;
  readonly log: FrameLog = new FrameLog();
  /** The newest result. Until the first one, it is all zeros and has no views. */
  result: Float64Array = new Float64Array(R.RESULT_HEADER);
  /** Counts the results taken: a worker that sends them is alive. */
  answers = 0;
  /** How many control calls, and waits for an arrival, are under way. */
  asking = 0;
  /** True from the loss of a worker until its successor is ready. Frames gather in the log meanwhile. */
  down = false;
  /** Called when there is something new to wait for. */
  onWait: (() => void) | null = null;
  readonly #window: number;
  readonly #events = new Words();
  readonly #recovery = new Arrival();
  #life = new Lifespan();
  #closed = false;
  #eventCount = 0;
  /** How many of the log's words the engine has. */
  #received = 0;
  /** The size of the packet that sets up a new worker, until that packet has been evaluated. */
  #prelude = 0;
  /** The last frame that a lost worker answered, until its successor has answered a later one. */
  #resumedAt = -1;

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
    const to = this.down ? from : Math.min(log.words.length, this.#received + this.#window);
    if (to > from) {
      this.transport.send(log.words.data, from, (log.sent = to));
      this.onWait?.();
    }
    return to === log.words.length;
  }

  /** Takes a newer result, and returns whether there was one. */
  receive(): boolean {
    const result = this.down ? null : this.transport.take();
    if (result === null) return false;
    const log = this.log;
    this.answers++;
    log.drop((result[R.RESULT_RECEIVED] - log.dropped) | 0);
    this.#received = (result[R.RESULT_RECEIVED] - log.dropped) | 0;
    if (log.dropped < this.#prelude) return false;
    this.#prelude = 0;
    // Cameras that have started again have no guide and no outputs until they tick.
    if (result[R.RESULT_FRAME] === this.#resumedAt) return false;
    this.#resumedAt = -1;
    this.result = result;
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

  /** Fetches what a failed worker had yet to hand over of its events. */
  salvage(): void {
    if (!this.down) this.transport.salvage?.(this.#events);
  }

  /** Resolves when more may have arrived. */
  async arrival(): Promise<void> {
    // The worker may die between its last answer and the word that wakes the caller, so this wait is watched too.
    this.asking++;
    this.onWait?.();
    await (this.down ? this.#recovery.wait() : this.transport.arrival());
    this.asking--;
  }

  /** Runs control calls. If the worker is lost meanwhile, `lost` aborts, and they run again on its successor. */
  async ask<Answer>(work: (transport: Transport, lost: AbortSignal) => Promise<Answer>): Promise<Answer> {
    this.asking++;
    this.onWait?.();
    try {
      for (;;) {
        while (this.down && !this.#closed) await this.#recovery.wait();
        const life = this.#life;
        try {
          return await life.guard(() => work(this.transport, life.signal));
        } catch (error) {
          if (error !== LOST || this.#closed) throw error;
        }
      }
    } finally {
      this.asking--;
    }
  }

  /** Gives up on the worker. The last result stays, as a copy: a hung worker may write on after it is terminated. */
  lose(): void {
    if (this.down) return;
    this.down = true;
    this.transport.close();
    this.#life.end(LOST);
    this.result = this.result.slice(0, Math.max(this.result[R.RESULT_SIZE], R.RESULT_HEADER));
    this.result[R.RESULT_EVENTS] = this.#eventCount = this.#events.length = this.#received = 0;
    this.#resumedAt = this.result[R.RESULT_FRAME];
    this.log.rewind(this.#prelude);
    this.#prelude = 0;
  }

  /** Goes on with a new worker, which gets `calls` and then every frame that the old one did not answer. */
  resume(transport: Transport, calls: Parameters<FrameLog['prepend']>[0]): void {
    this.transport = transport;
    this.#life = new Lifespan();
    this.#prelude = this.log.prepend(calls);
    this.down = false;
    this.send();
    this.#recovery.announce();
  }

  close(): void {
    this.#closed = true;
    this.transport.close();
    this.#life.end(LOST);
    this.#recovery.announce();
  }
}
