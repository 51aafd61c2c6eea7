import type { WordReader, Words } from '../../../../shared/words.js';

/** More than any picture needs; the rest are left out. */
const MOST = 64;

/** The parts reported as hiding one view's subject: in this frame, and as last sent. Each is a collider id and a part. */
export class Occluders {
  /** Counts every report, repeats included. */
  reports = 0;
  #now = new Int32Array(MOST * 2);
  #sent = new Int32Array(MOST * 2);
  #count = 0;
  #sentCount = 0;

  add(collider: number, part: number): void {
    this.reports++;
    if (this.#count === MOST * 2 || holds(this.#now, this.#count, collider, part)) return;
    this.#now[this.#count++] = collider;
    this.#now[this.#count++] = part;
  }

  /** Ends the frame. Returns its pairs if they differ from the last frame's, or are wanted `again`; else null. */
  finish(again: boolean): number[] | null {
    const now = this.#now;
    const count = this.#count;
    let same = !again && count === this.#sentCount;
    for (let i = 0; same && i < count; i += 2) same = holds(this.#sent, count, now[i], now[i + 1]);
    this.#now = this.#sent;
    this.#sent = now;
    this.#sentCount = count;
    this.#count = this.reports = 0;
    return same ? null : Array.from(now.subarray(0, count));
  }

  capture(words: Words): void {
    words.push(this.#sentCount, ...this.#sent.subarray(0, this.#sentCount));
  }

  resume(reader: WordReader): void {
    this.#sentCount = reader.int();
    this.#sent.set(reader.take(this.#sentCount));
  }
}

function holds(pairs: Int32Array, count: number, collider: number, part: number): boolean {
  for (let i = 0; i < count; i += 2) if (pairs[i] === collider && pairs[i + 1] === part) return true;
  return false;
}
