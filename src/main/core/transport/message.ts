import {
  MARK,
  MESSAGE_COUNT,
  MESSAGE_HEADER,
  MESSAGE_MARK,
  openMessage,
  type CaptureMessage,
} from '../../../../shared/messages.js';
import { MAX_RESULT_WORDS, ResultHeader } from '../../../../shared/records.js';
import { copyWords, Words } from '../../../../shared/words.js';
import { connect, type Connection } from './connect.js';
import { Arrival, type RemoteControl, type Transport } from './transport.js';

const BUFFER_WORDS = 512;
const SPARE_BUFFERS = 8;

/** The same records as in the rings, in buffers that are transferred to the worker and come back filled. */
export class MessageTransport implements Transport {
  readonly kind = 'message';
  readonly control: RemoteControl;
  /** Frames go through the worker itself, which costs this thread less than a port of their own. */
  readonly #worker: Worker;
  readonly #connection: Connection;
  readonly #arrival = new Arrival();
  readonly #spare: Float64Array<ArrayBuffer>[] = [];
  readonly #transfer: ArrayBuffer[] = [];
  readonly #events = new Words();
  readonly #header = new ResultHeader();
  #incoming = new Float64Array(MAX_RESULT_WORDS);
  #taken = new Float64Array(MAX_RESULT_WORDS);
  #unread = false;
  #capture: Float64Array | null = null;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#connection = connect(worker, null);
    this.control = this.#connection.control;
    worker.addEventListener('message', ({ data }) => {
      const message = openMessage(data);
      if (message) this.#receive(message);
      else if (data?.dollygrip === 'capture') this.#capture = (data as CaptureMessage).words;
    });
  }

  send(words: Float64Array, from: number, to: number): void {
    const size = MESSAGE_HEADER + to - from;
    let message = this.#spare.pop();
    if (!message || message.length < size) message = new Float64Array(Math.max(size, BUFFER_WORDS));
    message[MESSAGE_MARK] = MARK;
    message[MESSAGE_COUNT] = to - from;
    copyWords(words, from, to, message, MESSAGE_HEADER);
    this.#worker.postMessage((this.#transfer[0] = message.buffer), this.#transfer);
  }

  take(): Float64Array | null {
    if (!this.#unread) return null;
    const result = this.#incoming;
    this.#incoming = this.#taken;
    this.#unread = false;
    return (this.#taken = result);
  }

  takeCapture(): Float64Array | null {
    const capture = this.#capture;
    this.#capture = null;
    return capture;
  }

  drain(into: Words): void {
    into.append(this.#events.data, 0, this.#events.length);
    this.#events.length = 0;
  }

  arrival(): Promise<void> {
    return this.#arrival.wait();
  }

  close(): void {
    this.#connection.close();
    this.#arrival.announce();
  }

  #receive(message: Float64Array<ArrayBuffer>): void {
    const events = MESSAGE_HEADER + this.#header.read(message, MESSAGE_HEADER).size;
    copyWords(message, MESSAGE_HEADER, events, this.#incoming, 0);
    this.#events.append(message, events, MESSAGE_HEADER + (message[MESSAGE_COUNT] | 0));
    this.#unread = true;
    if (this.#spare.length < SPARE_BUFFERS) this.#spare.push(message);
    this.#arrival.announce();
  }
}
