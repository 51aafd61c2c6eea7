// The lists of 64-bit words in which every record that crosses the threads is built and read.

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A growing list of words. */
export class Words {
  data: Float64Array<ArrayBuffer>;
  length = 0;

  constructor(capacity = 256) {
    this.data = new Float64Array(capacity);
  }

  /** Adds `count` words, which the caller must fill, and returns the index of the first. May replace `data`. */
  extend(count: number): number {
    const at = this.length;
    this.length += count;
    if (this.length > this.data.length) {
      const grown = new Float64Array(this.length * 2);
      grown.set(this.data);
      this.data = grown;
    }
    return at;
  }

  /** It allocates, so it is not for a steady frame. */
  push(...values: number[]): void {
    const at = this.extend(values.length);
    for (let i = 0; i < values.length; i++) this.data[at + i] = values[i];
  }

  append(source: Float64Array, from: number, to: number): void {
    const at = this.extend(to - from);
    copyWords(source, from, to, this.data, at);
  }

  remove(from: number, to: number): void {
    if (to < this.length) this.data.copyWithin(from, to, this.length);
    this.length -= to - from;
  }

  /**
   * Adds `value` as JSON text: its length in bytes, then its UTF-8. Such words can be copied as numbers, because no
   * eight bytes of UTF-8 make a NaN, which a copy could change.
   */
  appendJson(value: unknown): void {
    const bytes = encoder.encode(JSON.stringify(value));
    const at = this.extend(1 + Math.ceil(bytes.length / 8));
    this.data[at] = bytes.length;
    this.data[this.length - 1] = 0;
    new Uint8Array(this.data.buffer, (at + 1) * 8).set(bytes);
  }
}

/** Reads words in the order in which they were added. */
export class WordReader {
  readonly #words: Float64Array;
  #at = 0;

  constructor(words: Float64Array) {
    this.#words = words;
  }

  number(): number {
    return this.#words[this.#at++];
  }

  /** V8 boxes a whole number that was read as a float, and from then on every value of the field that it goes to. */
  int(): number {
    return this.number() | 0;
  }

  take(count: number): Float64Array {
    return this.#words.subarray(this.#at, (this.#at += count));
  }

  json(): unknown {
    return readJson(this.take(jsonWords(this.#words, this.#at)), 0);
  }
}

/** A part of the engine that adds its state to a capture, and reads it back in a new worker. */
export interface Resumable {
  capture(words: Words): void;
  resume(reader: WordReader): void;
}

/** How many words the JSON text at `at` takes. */
export function jsonWords(words: Float64Array, at: number): number {
  return 1 + Math.ceil(words[at] / 8);
}

export function readJson(words: Float64Array, at: number): unknown {
  return JSON.parse(decoder.decode(new Uint8Array(words.buffer, words.byteOffset + (at + 1) * 8, words[at])));
}

/** A loop, because `subarray` would allocate a view. */
export function copyWords(source: Float64Array, from: number, to: number, target: Float64Array, at: number): void {
  for (let i = from; i < to; i++) target[at++] = source[i];
}
