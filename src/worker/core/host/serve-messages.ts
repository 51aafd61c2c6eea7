import { expose } from 'comlink';
import { transferErrorPaths } from '../../../../shared/error-transfer.js';
import {
  MARK,
  MESSAGE_COUNT,
  MESSAGE_HEADER,
  MESSAGE_MARK,
  openMessage,
  type CaptureMessage,
} from '../../../../shared/messages.js';
import { MAX_RESULT_WORDS } from '../../../../shared/records.js';
import { copyWords } from '../../../../shared/words.js';
import type { Host } from './host.js';

/** The worker's side of the `message` transport: each buffer of packets goes back with the result and the new events. */
export function serveMessages(host: Host, control: MessagePort): void {
  const result = new Float64Array(MAX_RESULT_WORDS);
  const transfer: ArrayBuffer[] = [];
  transferErrorPaths();
  expose(host, control);

  function answer(words: Float64Array<ArrayBuffer>): void {
    const size = host.answer(result);
    const events = host.engine!.runtime.outbox.words;
    const count = size + events.length;
    if (MESSAGE_HEADER + count > words.length) words = new Float64Array(2 * count);
    words[MESSAGE_MARK] = MARK;
    words[MESSAGE_COUNT] = count;
    copyWords(result, 0, size, words, MESSAGE_HEADER);
    copyWords(events.data, 0, events.length, words, MESSAGE_HEADER + size);
    events.length = 0;
    transfer[0] = words.buffer;
    postMessage(words.buffer, transfer);

    const capture = host.captureIfDue();
    if (!capture) return;
    const copy = capture.data.slice(0, capture.length);
    postMessage({ dollygrip: 'capture', words: copy } satisfies CaptureMessage, [copy.buffer]);
  }

  addEventListener('message', ({ data }) => {
    const words = openMessage(data);
    if (!words) return;
    const engine = host.engine!;
    engine.inbox.append(words, MESSAGE_HEADER, MESSAGE_HEADER + words[MESSAGE_COUNT]);
    answer(words);
    while (engine.behind) answer(new Float64Array(0));
  });
}
