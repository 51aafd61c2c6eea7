import { expect, onTestFinished, test } from 'vitest';
import { LatestRing } from '../../../shared/latest-ring.js';
import { StreamRing } from '../../../shared/stream-ring.js';
import { Words } from '../../../shared/words.js';

const RECORDS = 1_000_000;

/** Runs a ring's two ends in a worker each, and returns what the reader saw. */
async function cross(kind, buffer) {
  const arrived = new Int32Array(new SharedArrayBuffer(4));
  const run = (end) =>
    new Promise<any>((resolve, reject) => {
      const worker = new Worker(new URL('./ring-end.ts', import.meta.url), { type: 'module' });
      onTestFinished(() => worker.terminate());
      worker.addEventListener('message', ({ data }) => resolve(data));
      worker.addEventListener('error', ({ message }) => reject(new Error(`${end}: ${message}`)));
      worker.postMessage({ end, buffer, records: RECORDS, arrived });
    });
  const [seen] = await Promise.all([run(`read${kind}`), run(`write${kind}`)]);
  return seen;
}

/** An empty stream whose head (byte 0) and tail (byte 64) are `words` short of wrapping. */
function streamNearWrap(capacity, words) {
  const { buffer } = StreamRing.create(capacity);
  const counters = new Int32Array(buffer);
  counters[0] = counters[16] = 2 ** 30 - words;
  return { buffer, counters };
}

test('a million records cross the stream whole and in order, while its words and its counters wrap', async () => {
  const { buffer, counters } = streamNearWrap(1024, 2_000_003);
  expect(await cross('Stream', buffer)).toEqual({ taken: RECORDS, torn: 0, misplaced: 0, last: RECORDS });
  // Records take 1 + n mod 7 words: 28 for each seven, and 2 for the millionth.
  const end = 142_857 * 28 + 2 - 2_000_003;
  expect([counters[0], counters[16]]).toEqual([end, end]);
});

test('of a million records published, the reader gets only whole and ever newer ones, and the last', async () => {
  const seen = await cross('Latest', LatestRing.create(40).buffer);
  expect(seen).toMatchObject({ torn: 0, misplaced: 0, last: RECORDS });
  expect(seen.taken, 'the two ends ran at the same time').toBeGreaterThan(20);
});

test('a full stream takes only what fits, wherever its counters wrap', () => {
  const words = Float64Array.from({ length: 12 }, (_, i) => i + 0.5);
  for (let short = 1; short <= 13; short++) {
    const { buffer } = streamNearWrap(8, short);
    const [writer, reader, inbox] = [new StreamRing(buffer), new StreamRing(buffer), new Words()];
    expect([writer.write(words, 0, 12), writer.write(words, 8, 12), reader.read(inbox)]).toEqual([8, 0, 8]);
    expect([writer.write(words, 8, 12), reader.read(inbox), reader.read(inbox)]).toEqual([4, 4, 0]);
    expect(inbox.data.slice(0, inbox.length)).toEqual(words);
  }
});

test('an unread record is superseded, and a record is taken once', () => {
  const writer = LatestRing.create(1);
  const reader = new LatestRing(writer.buffer);
  expect(reader.take()).toBeNull();
  for (let record = 1; record <= 5; record++) {
    writer.draft[0] = record;
    writer.publish();
  }
  expect(reader.take()[0]).toBe(5);
  expect(reader.take()).toBeNull();
});
