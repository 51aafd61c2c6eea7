// A ring of three slots that hands the newest record from one writer to one reader. Neither has to wait or retry.
//
//   byte  0   int32   the spare slot's index (bits 0-1), and whether its record is unread (bit 2)   swapped by both
//   byte 64   float64 × slot size × 3                                                               see below
//
// At any moment the writer owns one slot, the reader owns one, and one is spare. The writer fills its slot and swaps it
// for the spare; the reader swaps its own for the spare when that is unread. No slot is ever in two hands, so a record
// cannot tear, and an unread one is simply superseded.
const SPARE = 0;
const UNREAD = 4;
const DATA_BYTE = 64;

export class LatestRing {
  readonly buffer: SharedArrayBuffer;
  readonly #state: Int32Array;
  readonly #slots: Float64Array[];
  #writing = 1;
  #reading = 2;

  static create(slotWords: number): LatestRing {
    return new LatestRing(new SharedArrayBuffer(DATA_BYTE + slotWords * 8 * 3));
  }

  constructor(buffer: SharedArrayBuffer) {
    const words = (buffer.byteLength - DATA_BYTE) / 8 / 3;
    this.buffer = buffer;
    this.#state = new Int32Array(buffer, 0, 1);
    this.#slots = [0, 1, 2].map((slot) => new Float64Array(buffer, DATA_BYTE + slot * words * 8, words));
  }

  /** The slot for the writer to fill. */
  get draft(): Float64Array {
    return this.#slots[this.#writing];
  }

  publish(): void {
    this.#writing = Atomics.exchange(this.#state, SPARE, this.#writing | UNREAD) & 3;
    Atomics.notify(this.#state, SPARE);
  }

  get unread(): boolean {
    return (Atomics.load(this.#state, SPARE) & UNREAD) !== 0;
  }

  /** Blocks the reader until there is an unread record, or for `ms` at most. A page's main thread may not call it. */
  block(ms: number): void {
    const state = Atomics.load(this.#state, SPARE);
    if ((state & UNREAD) === 0) Atomics.wait(this.#state, SPARE, state, ms);
  }

  /** The newest record, which stays valid until the next one is taken; or null if it has been taken already. */
  take(): Float64Array | null {
    if (!this.unread) return null;
    this.#reading = Atomics.exchange(this.#state, SPARE, this.#reading) & 3;
    return this.#slots[this.#reading];
  }
}
