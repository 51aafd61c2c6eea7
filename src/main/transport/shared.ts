import { LatestRing } from '../../../shared/latest-ring.js';
import {
  PING,
  SIGNAL_BELL,
  SIGNAL_CALLS,
  SIGNAL_PING,
  SIGNAL_STOP,
  SIGNAL_WORDS,
  type Spill,
} from '../../../shared/protocol.js';
import { EVENT_RING_WORDS, MAX_RESULT_WORDS, WINDOW_WORDS } from '../../../shared/records.js';
import { StreamRing } from '../../../shared/stream-ring.js';
import type { Words } from '../../../shared/words.js';
import { connect, type Connection } from './connect.js';
import { Arrival, type RemoteControl, type Transport } from './transport.js';

/** Rings in shared memory, and one `Atomics.notify` a frame. */
export class SharedTransport implements Transport {
  readonly kind = 'shared';
  readonly control: RemoteControl;
  readonly #commands = StreamRing.create(WINDOW_WORDS);
  readonly #events = StreamRing.create(EVENT_RING_WORDS);
  readonly #results = LatestRing.create(MAX_RESULT_WORDS);
  readonly #signals = new Int32Array(new SharedArrayBuffer(SIGNAL_WORDS * 4));
  readonly #arrival = new Arrival();
  readonly #connection: Connection;
  readonly #spills: Spill[] = [];
  /** Words of events read so far. */
  #drained = 0;
  #salvaged = false;

  constructor(worker: Worker) {
    const buffers = {
      commands: this.#commands.buffer,
      results: this.#results.buffer,
      events: this.#events.buffer,
      signals: this.#signals.buffer,
    };
    this.#connection = connect(worker, buffers, () => {
      Atomics.add(this.#signals, SIGNAL_CALLS, 1);
      this.#ring();
    });
    this.control = this.#connection.control;
    worker.addEventListener('message', ({ data }) => {
      if (data === PING) this.#arrival.announce();
      else if (data?.dollygrip === 'spill') this.#spills.push(data as Spill);
    });
  }

  send(words: Float64Array, from: number, to: number): void {
    this.#commands.write(words, from, to);
    this.#ring();
  }

  take(): Float64Array | null {
    return this.#results.take();
  }

  drain(into: Words): void {
    const count = this.#salvaged ? 0 : this.#events.read(into);
    if (count === 0) return;
    this.#drained += count;
    const spills = this.#spills;
    while (spills.length > 0 && spills[0].at + spills[0].words.length <= this.#drained) spills.shift();
    // The worker may hold more events than the ring did.
    this.#ring();
  }

  salvage(into: Words): void {
    this.drain(into);
    this.#salvaged = true;
    for (const { at, words } of this.#spills) {
      const from = this.#drained - at;
      if (from < 0 || from >= words.length) continue;
      into.append(words, from, words.length);
      this.#drained = at + words.length;
    }
  }

  arrival(): Promise<void> {
    Atomics.store(this.#signals, SIGNAL_PING, 1);
    this.#ring();
    return this.#arrival.wait();
  }

  close(): void {
    Atomics.store(this.#signals, SIGNAL_STOP, 1);
    this.#ring();
    this.#connection.close();
    this.#arrival.announce();
  }

  #ring(): void {
    Atomics.add(this.#signals, SIGNAL_BELL, 1);
    Atomics.notify(this.#signals, SIGNAL_BELL);
  }
}
