/** A growing list of 64-bit words. Every record that crosses threads is built in one. */
export class Words {
  data = new Float64Array(256);
  length = 0;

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

  append(source: Float64Array, from: number, to: number): void {
    const at = this.extend(to - from);
    copyWords(source, from, to, this.data, at);
  }

  remove(from: number, to: number): void {
    if (to < this.length) this.data.copyWithin(from, to, this.length);
    this.length -= to - from;
  }

  /** Adds `value` as JSON text: its length, then three UTF-16 units to a word. */
  appendJson(value: unknown): void {
    const text = JSON.stringify(value);
    let at = this.extend(1 + Math.ceil(text.length / 3));
    this.data[at++] = text.length;
    for (let i = 0; i < text.length; i += 3) {
      this.data[at++] =
        text.charCodeAt(i) + (text.charCodeAt(i + 1) || 0) * 2 ** 16 + (text.charCodeAt(i + 2) || 0) * 2 ** 32;
    }
  }
}

/** How many words the JSON text at `at` takes. */
export function jsonWords(words: Float64Array, at: number): number {
  return 1 + Math.ceil(words[at] / 3);
}

export function readJson(words: Float64Array, at: number): unknown {
  let text = '';
  for (let i = at + 1, end = at + jsonWords(words, at); i < end; i++) {
    text += String.fromCharCode(words[i] % 2 ** 16, (words[i] / 2 ** 16) % 2 ** 16, words[i] / 2 ** 32);
  }
  return JSON.parse(text.slice(0, words[at]));
}

/** A loop, because `subarray` would allocate a view. */
export function copyWords(source: Float64Array, from: number, to: number, target: Float64Array, at: number): void {
  for (let i = from; i < to; i++) target[at++] = source[i];
}
