// A worker that plays one end of a ring. Every word of a record follows from the record's number, so a torn one shows.
import { LatestRing } from '../../../shared/latest-ring.js';
import { StreamRing } from '../../../shared/stream-ring.js';
import { Words } from '../../../shared/words.js';

const wordOf = (record, i) => (i === 0 ? record : record * Math.PI + i);
const sizeOf = (record) => 1 + (record % 7);

const pillow = new Int32Array(new SharedArrayBuffer(4));
let idle = 0;
/** Mostly spins, to keep the two ends racing, but lets the other end run where they share a core. */
function pause() {
  if (++idle % 1024 === 0) Atomics.wait(pillow, 0, 0, 0.05);
}

function fill(words, record, size) {
  for (let i = 0; i < size; i++) words[i] = wordOf(record, i);
}

function isWhole(words, at, size) {
  for (let i = 0; i < size; i++) if (words[at + i] !== wordOf(words[at], i)) return false;
  return true;
}

const ends = {
  writeStream(buffer, records) {
    const ring = new StreamRing(buffer);
    const words = new Float64Array(8);
    for (let record = 1; record <= records; record++) {
      const size = sizeOf(record);
      fill(words, record, size);
      for (let sent = 0; (sent += ring.write(words, sent, size)) < size;) pause();
    }
  },

  readStream(buffer, records) {
    const ring = new StreamRing(buffer);
    const inbox = new Words();
    const seen = { taken: 0, torn: 0, misplaced: 0, last: 0 };
    while (seen.taken < records) {
      if (ring.read(inbox) === 0) pause();
      let at = 0;
      for (let size; at + (size = sizeOf(seen.taken + 1)) <= inbox.length; at += size) {
        if ((seen.last = inbox.data[at]) !== ++seen.taken) seen.misplaced++;
        if (!isWhole(inbox.data, at, size)) seen.torn++;
      }
      inbox.remove(0, at);
    }
    return seen;
  },

  writeLatest(buffer, records) {
    const ring = new LatestRing(buffer);
    for (let record = 1; record <= records; record++) {
      fill(ring.draft, record, ring.draft.length);
      ring.publish();
      pause();
    }
  },

  readLatest(buffer, records) {
    const ring = new LatestRing(buffer);
    const seen = { taken: 0, torn: 0, misplaced: 0, last: 0 };
    let held = null;
    while (seen.last < records) {
      // The record in hand must stay as it was, however far the writer has gone meanwhile.
      if (held && (held[0] !== seen.last || !isWhole(held, 0, held.length))) seen.torn++;
      const slot = ring.take();
      if (!slot) {
        pause();
        continue;
      }
      held = slot;
      seen.taken++;
      if (slot[0] <= seen.last) seen.misplaced++;
      seen.last = slot[0];
      if (!isWhole(slot, 0, slot.length)) seen.torn++;
    }
    return seen;
  },
};

addEventListener('message', ({ data: { end, buffer, records, arrived } }) => {
  Atomics.add(arrived, 0, 1);
  while (Atomics.load(arrived, 0) < 2) pause();
  postMessage(ends[end](buffer, records));
});
