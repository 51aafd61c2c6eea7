import { LatestRing } from '../../../../shared/latest-ring.js';
import {
  PING,
  SIGNAL_BELL,
  SIGNAL_CALLS,
  SIGNAL_PING,
  SIGNAL_STOP,
  SIGNAL_WORDS,
  type CaptureRingMessage,
} from '../../../../shared/messages.js';
import { CAPTURE_RING_WORDS, EVENT_RING_WORDS, MAX_RESULT_WORDS, WINDOW_WORDS } from '../../../../shared/records.js';
import { StreamRing } from '../../../../shared/stream-ring.js';
import type { Words } from '../../../../shared/words.js';
import { connect, type Connection } from './connect.js';
import { Arrival, type RemoteControl, type Transport } from './transport.js';

/** Rings in shared memory, and one `Atomics.notify` a frame. */
export class SharedTransport implements Transport {
  readonly kind = 'shared';
  readonly control: RemoteControl;
  readonly results: LatestRing = LatestRing.create(MAX_RESULT_WORDS);
  readonly #commands = StreamRing.create(WINDOW_WORDS);
  readonly #events = StreamRing.create(EVENT_RING_WORDS);
  readonly #signals = new Int32Array(new SharedArrayBuffer(SIGNAL_WORDS * 4));
  readonly #arrival = new Arrival();
  readonly #connection: Connection;
  #captures = LatestRing.create(CAPTURE_RING_WORDS);

  constructor(worker: Worker) {
    const buffers = {
      commands: this.#commands.buffer,
      results: this.results.buffer,
      events: this.#events.buffer,
      captures: this.#captures.buffer,
      signals: this.#signals.buffer,
    };
    this.#connection = connect(worker, buffers, () => {
      Atomics.add(this.#signals, SIGNAL_CALLS, 1);
      this.#ring();
    });
    this.control = this.#connection.control;
    worker.addEventListener('message', ({ data }) => {
      if (data === PING) this.#arrival.announce();
      else if (data?.dollygrip === 'captureRing') this.#captures = new LatestRing((data as CaptureRingMessage).buffer);
    });
  }

  send(words: Float64Array, from: number, to: number): void {
    this.#commands.write(words, from, to);
    this.#ring();
  }

  take(): Float64Array | null {
    return this.results.take();
  }

  takeCapture(): Float64Array | null {
    return this.#captures.take();
  }

  drain(into: Words): void {
    // The worker may hold more events than the ring did.
    if (this.#events.read(into) > 0) this.#ring();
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
