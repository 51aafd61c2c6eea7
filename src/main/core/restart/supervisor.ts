// Keeps a service's worker alive.

import { messageOf } from '../../../../shared/errors.js';
import type { Core } from '../core.js';
import { Lifespan } from '../lifespan.js';
import type { Transport } from '../transport/transport.js';
import { Watchdog, type Watched } from './watchdog.js';

/** The third failure in a row is the last. They are in a row unless this many frames were evaluated in between. */
const MOST_FAILURES = 3;
const FRAMES_TO_HEAL = 600;

/**
 * A worker that cannot be started is tried again after a pause, which doubles from the first of these milliseconds up
 * to the second. The service ends once the tries have gone on for `OUTAGE_MS`, and there have been `MOST_FAILURES`.
 */
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 500;
const OUTAGE_MS = 10_000;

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
  /** One that is being given camera types and colliders. That has no bound, but it answers calls meanwhile. */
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
    const stuck = link.result.frame === this.#failedAt;
    return this.#timeoutMs * (stuck ? 2 ** this.#failures : 1) + link.packetInHand * MS_A_WORD;
  }

  check(): 'idle' | 'answering' | 'silent' {
    const { link } = this.#core;
    if (link.down) {
      void this.#building?.control.ping().then(() => this.#watchdog.reset());
      return 'silent';
    }
    this.#core.pump();
    const answered = link.answers !== this.#answers;
    this.#answers = link.answers;
    if (link.packetInHand === 0) {
      if (link.asking === 0) return answered ? 'answering' : 'idle';
      // A long control call gives no sign of life, so ask for one.
      link.log.callNow(0);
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
    this.#attempt.end(new Error(reason));
    if (link.down) return;

    const frame = link.result.frame;
    this.#failures = frame - this.#failedAt < FRAMES_TO_HEAL ? this.#failures + 1 : 1;
    this.#failedAt = frame;
    if (this.#failures >= MOST_FAILURES)
      return this.#giveUp(`failed ${MOST_FAILURES} times in a row, and has been stopped. The last time, ${reason}`);
    const message = `The camera worker is being replaced, because ${reason}`;
    core.events.report({ type: 'warning', code: 'worker-restarted', message, frame: frame + 1 });
    link.lose();
    core.meter.noteRestart(link.result);
    void this.#replace();
  }

  async #replace(): Promise<void> {
    const { lifespan } = this.#core;
    const lostAt = performance.now();
    for (let tries = 1; !lifespan.ended; tries++) {
      const attempt = (this.#attempt = new Lifespan());
      try {
        return await this.#start(attempt);
      } catch (error) {
        attempt.end(error);
        this.#building = null;
        if (lifespan.ended) return;
        if (tries >= MOST_FAILURES && performance.now() - lostAt >= OUTAGE_MS)
          return this.#giveUp(`could not be replaced in ${tries} tries. The last time: ${messageOf(error)}`);
      }
      await new Promise((resolve) =>
        setTimeout(resolve, Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS)),
      );
    }
  }

  async #start(attempt: Lifespan): Promise<void> {
    const { link, firstConfig, types } = this.#core;
    const { signal } = attempt;
    const step = <T>(allowance: number, work: () => Promise<T>): Promise<T> => {
      this.#allowance = allowance;
      this.#watchdog.reset();
      return attempt.guard(work);
    };
    link.onWait?.();
    const transport = await step(LOAD_MS, async () => {
      const opened = await this.#open(signal, (reason) => signal.aborted || this.fail(reason));
      if (signal.aborted) opened.close();
      else signal.addEventListener('abort', () => opened.close());
      return opened;
    });

    this.#building = transport;
    await step(COMPILE_MS, () => transport.control.start({ ...firstConfig, channels: types.channels }));
    await step(COMPILE_MS, () => link.prepare(transport, signal));
    signal.throwIfAborted();
    this.#building = null;
    this.#watchdog.reset();
    link.resume(transport);
  }

  #giveUp(problem: string): void {
    const core = this.#core;
    const message = `The camera worker ${problem}`;
    core.events.report({ type: 'error', code: 'worker-failed', message, frame: core.link.result.frame + 1 });
    core.end(new Error(message));
  }
}
