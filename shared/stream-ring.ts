import type { Words } from './words.js';

// A queue of 64-bit words with one writer and one reader, and no lock.
//
//   byte   0   int32   head: words written so far, modulo 2^30     written by the writer
//   byte  64   int32   tail: words read so far, modulo 2^30        written by the reader
//   byte 128   float64 × capacity: word n is at n mod capacity     written by the writer
//
// Each counter has a cache line of its own. Words are stored before the head that publishes them, and read before the
// tail that frees them; the atomic store and load of a counter order the plain accesses around it.
const HEAD = 0;
const TAIL = 16;
const DATA_BYTE = 128;

/** Counters wrap here, where they are still small integers to V8. */
const WRAP = 2 ** 30 - 1;

export class StreamRing {
  readonly buffer: SharedArrayBuffer;
  readonly #counters: Int32Array;
  readonly #data: Float64Array;
  /** This side's view of both counters. The other side's may be behind, which is safe. */
  #head: number;
  #tail: number;

  /** @param capacity Words; a power of two. */
  static create(capacity: number): StreamRing {
    return new StreamRing(new SharedArrayBuffer(DATA_BYTE + capacity * 8));
  }

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.#counters = new Int32Array(buffer, 0, DATA_BYTE / 4);
    this.#data = new Float64Array(buffer, DATA_BYTE);
    this.#head = Atomics.load(this.#counters, HEAD);
    this.#tail = Atomics.load(this.#counters, TAIL);
  }

  /** Writes as many of the words as fit, and returns how many. */
  write(words: Float64Array, from: number, to: number): number {
    const data = this.#data;
    const head = this.#head;
    if (((head - this.#tail) & WRAP) + to - from > data.length) this.#tail = Atomics.load(this.#counters, TAIL);
    const count = Math.min(to - from, data.length - ((head - this.#tail) & WRAP));
    const mask = data.length - 1;
    for (let i = 0; i < count; i++) data[(head + i) & mask] = words[from + i];
    Atomics.store(this.#counters, HEAD, (this.#head = (head + count) & WRAP));
    return count;
  }

  /** Moves every waiting word to the end of `into`, and returns how many. */
  read(into: Words): number {
    const tail = this.#tail;
    const head = Atomics.load(this.#counters, HEAD);
    const count = (head - tail) & WRAP;
    if (count === 0) return 0;
    const at = into.extend(count);
    const data = this.#data;
    const mask = data.length - 1;
    for (let i = 0; i < count; i++) into.data[at + i] = data[(tail + i) & mask];
    Atomics.store(this.#counters, TAIL, (this.#tail = head));
    return count;
  }
}
