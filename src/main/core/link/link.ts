import { PACKET_SIZE } from '../../../../shared/packets.js';
import type { WireEvent } from '../../../../shared/protocol.js';
import * as R from '../../../../shared/records.js';
import { Lifespan } from '../lifespan.js';
import { Arrival, type Transport } from '../transport/transport.js';
import { EventReader } from './event-reader.js';
import { FrameLog } from './frame-log.js';
import { Staging, type Stage } from './staging.js';

const LOST = new Error('The worker was lost.');

/** New frames merge once the worker is this many frames or words behind, so that the log stays bounded. */
const FAR_BEHIND_FRAMES = 2000;
const FAR_BEHIND_WORDS = 1 << 22;

/**
 * The conversation with an engine: it sends packets as the window allows, and keeps the newest result. It outlasts a
 * worker, because it also keeps that worker's newest capture and every packet since.
 */
export class Link {
  transport: Transport;
  readonly log: FrameLog;
  /** The newest result: its header, and all its words. Until the first one, it has no views. */
  result: R.ResultHeader = new R.ResultHeader();
  resultWords: Float64Array = new Float64Array(R.RESULT_HEADER);
  /** Counts the results taken: a worker that sends them is alive. */
  answers = 0;
  /** How many control calls, and waits for an arrival, are under way. */
  asking = 0;
  /** True from the loss of a worker until its successor is ready. Frames gather in the log meanwhile. */
  down = false;
  /** While a rewind sets this, frames gather in the log, to be sent together. */
  holding = false;
  /** Called when there is something new to wait for. */
  onWait: (() => void) | null = null;
  /** Where the header of a result is read into, before it is accepted. */
  #incoming = new R.ResultHeader();
  readonly #inline: boolean;
  readonly #events = new EventReader();
  readonly #onEvent: (event: WireEvent) => void;
  readonly #staging = new Staging();
  readonly #recovery = new Arrival();
  #life = new Lifespan();
  #closed = false;
  /** The state at the start of the log. Null if that is the start of the service. */
  #capture: Float64Array | null = null;
  /** How many of the log's words the present engine has been sent, has received, and has evaluated. */
  #sent = 0;
  #received = 0;
  #evaluated = 0;
  /** True from the loss of a worker until its successor has got as far. `result` is the lost worker's meanwhile. */
  #catchingUp = false;
  /** Whether the lost worker still held events of its last result, which its successor raises again. */
  #eventsLost = false;

  /** @param onEvent Gets each event once, and never before the result of its frame. */
  constructor(transport: Transport, onEvent: (event: WireEvent) => void) {
    this.transport = transport;
    this.#inline = transport.kind === 'inline';
    this.#onEvent = onEvent;
    // The log has room for all that gathers between two captures, so that it does not grow in a steady frame.
    this.log = new FrameLog(this.#inline ? undefined : 2 * R.CAPTURE_WORDS);
  }

  /** Whether the newest result is that of the last frame submitted. */
  get current(): boolean {
    return this.result.frame >= this.log.frame;
  }

  /** Whether events of the newest result have yet to arrive. */
  get owesEvents(): boolean {
    return this.#eventsLost || this.#events.count < this.result.events;
  }

  /** The size of the first packet that the engine has yet to evaluate, or 0 if there is none. */
  get packetInHand(): number {
    const { data, length } = this.log.words;
    return this.#evaluated < length ? data[this.#evaluated + PACKET_SIZE] : 0;
  }

  get farBehind(): boolean {
    const { frame, words, sent } = this.log;
    return frame - this.result.frame > FAR_BEHIND_FRAMES || words.length - sent > FAR_BEHIND_WORDS;
  }

  /** Sends what fits, and returns whether that was everything. */
  send(): boolean {
    const { log } = this;
    const { data, length } = log.words;
    const from = this.#sent;
    const to = this.#inline ? length : Math.min(length, this.#received + R.WINDOW_WORDS);
    if (this.down || this.holding || to === from) return from === length;
    log.sent = Math.max(log.sent, (this.#sent = to));
    this.transport.send(data, from, to);
    this.onWait?.();
    return to === length;
  }

  /** Takes a newer result and the events that have arrived. Returns whether there was such a result. */
  receive(): boolean {
    if (this.down) return false;
    const result = this.transport.take();
    const accepted = result !== null && this.#accept(result);
    if (this.#events.count < this.result.events) this.#events.read(this.transport, this.result.events, this.#onEvent);
    return accepted;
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

  /** Like `ask`, and has every later worker run `work` too, until `unstage`. */
  stage<Answer>(work: (transport: Transport, lost: AbortSignal) => Promise<Answer>): Promise<Answer> {
    return this.ask(async (transport, lost) => {
      const answer = await work(transport, lost);
      if (!lost.aborted) this.#staging.add(work);
      return answer;
    });
  }

  /** Call it along with the call that has the engine drop what `work` gave it. */
  unstage(work: Stage): void {
    this.#staging.drop(work, this.log.frame + 1);
  }

  /** Gives up on the worker. The last result stays, as a copy: a hung worker may write on after it is terminated. */
  lose(): void {
    if (this.down) return;
    this.#eventsLost = this.owesEvents;
    this.down = this.#catchingUp = true;
    this.transport.close();
    this.#life.end(LOST);
    this.resultWords = this.resultWords.slice(0, this.result.size);
    this.result.events = this.#sent = this.#received = this.#evaluated = 0;
    this.#events.reset();
  }

  /** Brings a worker that has just started to the start of the log. */
  async prepare(transport: Transport, lost: AbortSignal): Promise<void> {
    await this.#staging.restage(transport, lost);
    await transport.control.resume(this.#capture?.slice(0, this.#capture[R.CAPTURE_SIZE]) ?? null, this.#events.heard);
  }

  /** Goes on with a worker that has been prepared. It evaluates the whole log. */
  resume(transport: Transport): void {
    this.transport = transport;
    this.#life = new Lifespan();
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

  #accept(words: Float64Array): boolean {
    const { log } = this;
    const result = this.#incoming.read(words);
    this.answers++;
    this.#evaluated = (result.evaluated - log.dropped) | 0;
    this.#received = (result.received - log.dropped) | 0;
    if (this.#catchingUp && result.evaluated < this.result.evaluated) return false;
    this.#catchingUp = this.#eventsLost = false;
    this.#incoming = this.result;
    this.result = result;
    this.resultWords = words;
    // An engine on this thread cannot be lost, so nothing is kept for another.
    if (this.#inline) this.#forget(this.#evaluated, result.frame);
    const capture = result.captured > log.dropped ? this.transport.takeCapture!() : null;
    if (capture === null) return true;
    // This stays in a function that runs in every frame: V8 would not optimise one of its own, and would box these numbers.
    this.#capture = capture;
    this.#forget((capture[R.CAPTURE_PLACE] - log.dropped) | 0, capture[R.CAPTURE_FRAME] | 0);
    return true;
  }

  /** Lets go of the log's first `words`, which end with that frame. */
  #forget(words: number, frame: number): void {
    this.log.drop(words);
    this.#staging.forgetUpTo(frame);
    this.#sent -= words;
    this.#received = Math.max(this.#received - words, 0);
    this.#evaluated = Math.max(this.#evaluated - words, 0);
  }
}
