// A camera worker on the test's own thread, for tests that choose the exact moment of each answer, capture and crash.
// The main thread's side is the real `message` transport. Real workers are tested in test/browser.
import { expose } from 'comlink';
import { onTestFinished, vi } from 'vitest';
import { MARK, MESSAGE_COUNT, MESSAGE_HEADER, PROTOCOL } from '../../shared/messages.js';
import { MAX_RESULT_WORDS } from '../../shared/records.js';
import { Words } from '../../shared/words.js';
import { builtIns } from '../../src/worker/built-ins.js';
import { Host } from '../../src/worker/core/host/host.js';

class StandInWorker extends EventTarget {
  /** How many of its newest answers it holds back. */
  late = 0;
  readonly host: Host;
  #held = [];
  #port: MessagePort;

  constructor(catalog) {
    super();
    this.host = new Host(catalog);
    queueMicrotask(() => this.#post({ dollygrip: 'hello', protocol: PROTOCOL }));
  }

  postMessage(data, [port]) {
    if (data.dollygrip === 'connect') return expose(this.host, (this.#port = port));
    const [sent, { engine }] = [new Float64Array(data), this.host];
    engine.inbox.append(sent, MESSAGE_HEADER, MESSAGE_HEADER + sent[MESSAGE_COUNT]);
    do this.#answer();
    while (engine.behind);
    this.flush(this.late);
  }

  /** Sends the answers that it holds, but for the newest `keep`. */
  flush(keep = 0) {
    while (this.#held.length > keep) this.#post(this.#held.shift());
  }

  /** Makes a capture now. The main thread takes it up with the next result. */
  capture() {
    const words = this.host.capture();
    this.#held.push({ dollygrip: 'capture', words: words.data.slice(0, words.length) });
  }

  crash() {
    this.dispatchEvent(Object.assign(new Event('error'), { message: 'out of film' }));
  }

  terminate() {
    this.#held = [];
    this.#port?.close();
  }

  #answer() {
    const result = new Float64Array(MAX_RESULT_WORDS);
    const size = this.host.answer(result);
    const events = this.host.engine.runtime.outbox.words;
    const message = new Words();
    message.push(MARK, size + events.length);
    message.append(result, 0, size);
    message.append(events.data, 0, events.length);
    events.length = 0;
    this.#held.push(message.data.buffer);
  }

  #post(data) {
    this.dispatchEvent(new MessageEvent('message', { data }));
  }
}

/** Options that run a service on stand-in workers, and the list of those that it has started. */
export function standIns(catalog: any = builtIns) {
  vi.stubGlobal('Worker', StandInWorker);
  onTestFinished(() => void vi.unstubAllGlobals());
  const workers: StandInWorker[] = [];
  const worker = () => workers[workers.push(new StandInWorker(catalog)) - 1];
  return { workers, options: { transport: 'message', worker, hangTimeout: Infinity } };
}
