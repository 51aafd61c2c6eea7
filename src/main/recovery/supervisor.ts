import { messageOf } from '../../../shared/errors.js';
import { PACKET_SIZE, RESULT_FRAME } from '../../../shared/records.js';
import type { Core } from '../core.js';
import { Lifespan } from '../lifespan.js';
import type { Transport } from '../transport/transport.js';
import { reportLosses, resumeCalls } from './resume.js';
import { Watchdog, type Watched } from './watchdog.js';

/** The third failure in a row is the last. They are in a row unless this many frames were evaluated in between. */
const MOST_FAILURES = 3;
const FRAMES_TO_HEAL = 600;

/** Milliseconds allowed on top of the timeout: for each word of the packet in hand, to load the script, and to compile. */
const MS_A_WORD = 0.02;
const LOAD_MS = 10_000;
const COMPILE_MS = 2000;

export type OpenTransport = (signal: AbortSignal, onCrash: (reason: string) => void) => Promise<Transport>;

/** Replaces a worker that throws, dies or hangs, and ends the service if that keeps happening. */
export class Supervisor implements Watched {
  readonly #core: Core;
  readonly #open: OpenTransport;
  readonly #timeoutMs: number;
  readonly #watchdog = new Watchdog(this);
  /** Ends when the worker being started is given up. */
  #attempt = new Lifespan();
  /** While one is being started: the milliseconds that its present step may take. */
  #allowance = 0;
  /** One that is building colliders. That has no bound, but it answers calls meanwhile. */
  #building: Transport | null = null;
  #answers = 0;
  #failures = 0;
  #failedAt = 0;

  constructor(core: Core, open: OpenTransport, timeoutMs: number) {
    this.#core = core;
    this.#open = open;
    this.#timeoutMs = timeoutMs;
    if (timeoutMs < Infinity) core.link.onWait = this.#watchdog.arm;
    core.lifespan.signal.addEventListener('abort', () => {
      this.#watchdog.stop();
      this.#attempt.end(core.lifespan.signal.reason);
    });
  }

  /** It doubles while a new worker is stuck on the frame that stopped the last, which may only be slow. */
  get patience(): number {
    const { link } = this.#core;
    if (link.down) return this.#timeoutMs + this.#allowance;
    const stuck = link.result[RESULT_FRAME] === this.#failedAt;
    const words = link.log.words.length > 0 ? link.log.words.data[PACKET_SIZE] : 0;
    return this.#timeoutMs * (stuck ? 2 ** this.#failures : 1) + words * MS_A_WORD;
  }

  check(): 'idle' | 'answering' | 'silent' {
    const { link } = this.#core;
    if (link.down) {
      // No capture has the ticket 0.
      void this.#building?.control.collect(0).then(() => this.#watchdog.reset());
      return 'silent';
    }
    this.#core.pump();
    const answered = link.answers !== this.#answers;
    this.#answers = link.answers;
    if (link.log.words.length === 0) {
      if (link.asking === 0) return answered ? 'answering' : 'idle';
      // A long control call gives no sign of life, so ask for one.
      link.log.callNow(0, { call: 'ping' });
      link.send();
      return 'answering';
    }
    return answered ? 'answering' : 'silent';
  }

  hung(): void {
    this.fail(`it gave no answer for ${Math.round(this.patience)} ms`);
  }

  fail(reason: string): void {
    const core = this.#core;
    const { link } = core;
    if (core.lifespan.ended) return;
    core.pump();
    link.salvage();
    core.collectEvents();
    const frame = link.result[RESULT_FRAME];
    this.#failures = frame - this.#failedAt < FRAMES_TO_HEAL ? this.#failures + 1 : 1;
    this.#failedAt = frame;
    this.#attempt.end(new Error(reason));
    this.#building = null;

    if (this.#failures >= MOST_FAILURES) {
      const message = `The camera worker failed ${MOST_FAILURES} times in a row, and has been stopped. The last time, ${reason}`;
      core.report({ type: 'error', code: 'worker-failed', message, frame: frame + 1 });
      return core.end(new Error(message));
    }
    const message = `The camera worker is being replaced, because ${reason}`;
    core.report({ type: 'warning', code: 'worker-restarted', message, frame: frame + 1 });
    link.lose();
    core.meter.noteRestart(link.result);
    reportLosses(core);
    const attempt = (this.#attempt = new Lifespan());
    this.#restart(attempt).catch((error: unknown) => {
      if (!attempt.ended) this.fail(`its successor could not be set up: ${messageOf(error)}`);
    });
  }

  async #restart(attempt: Lifespan): Promise<void> {
    const core = this.#core;
    const { signal } = attempt;
    const step = <T>(allowance: number, work: () => Promise<T>): Promise<T> => {
      this.#allowance = allowance;
      this.#watchdog.reset();
      return attempt.guard(work);
    };
    core.link.onWait?.();
    const transport = await step(LOAD_MS, async () => {
      const opened = await this.#open(signal, (reason) => signal.aborted || this.fail(reason));
      if (signal.aborted) opened.close();
      else signal.addEventListener('abort', () => opened.close());
      return opened;
    });

    await step(COMPILE_MS, () => transport.control.start({ ...core.config, channels: core.types.channels }));
    await step(COMPILE_MS, () => core.types.redefine(transport, core.cameras.values()));
    await step(COMPILE_MS, async () => {
      this.#building = transport;
      await core.colliders?.restage(transport, signal);
    });
    signal.throwIfAborted();
    this.#building = null;
    this.#watchdog.reset();
    core.link.resume(transport, resumeCalls(core));
  }
}
