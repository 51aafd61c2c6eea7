import { expose } from 'comlink';
import { MESSAGE_COUNT, MESSAGE_HEADER } from '../../../shared/protocol.js';
import { MAX_RESULT_WORDS } from '../../../shared/records.js';
import { copyWords } from '../../../shared/words.js';
import type { Host } from './host.js';

/** The worker's side of the `message` transport: each buffer of packets goes back with the result and the new events. */
export function serveMessages(host: Host, frames: MessagePort, control: MessagePort): void {
  const result = new Float64Array(MAX_RESULT_WORDS);
  const transfer: ArrayBuffer[] = [];
  expose(host, control);

  frames.addEventListener('message', (message: MessageEvent<ArrayBuffer>) => {
    const engine = host.engine!;
    let words = new Float64Array(message.data);
    engine.inbox.append(words, MESSAGE_HEADER, MESSAGE_HEADER + words[MESSAGE_COUNT]);
    engine.advance();

    const size = engine.writeResult(result);
    const events = engine.runtime.events;
    const count = size + events.length;
    if (MESSAGE_HEADER + count > words.length) words = new Float64Array(MESSAGE_HEADER + count);
    words[MESSAGE_COUNT] = count;
    copyWords(result, 0, size, words, MESSAGE_HEADER);
    copyWords(events.data, 0, events.length, words, MESSAGE_HEADER + size);
    events.length = 0;
    transfer[0] = words.buffer;
    frames.postMessage(words.buffer, transfer);
  });
  frames.start();
}
