// Stores numbers that change from frame to frame in few bytes, and loses no bit of them. Each is predicted from its own
// past, and only the bits in which it differs from the prediction are kept, as in FPC (Burtscher and Ratanaworabhan,
// 2009). Predicting takes only + - * and /, which every JavaScript engine rounds alike. All of this is part of version 2
// of the recording format, so no prediction may change.

import { finite } from '../../../../shared/finite.js';

/** The most past values that a prediction uses. */
const ORDERS = 8;

const bits = new DataView(new ArrayBuffer(8));

/** Whole numbers of up to 64 bits, written seven bits to a byte, least significant first (LEB128). */
export class ByteWriter {
  readonly bytes: number[] = [];

  write(low: number, high = 0): void {
    for (; high !== 0 || low >>> 7 !== 0; high >>>= 7) {
      this.bytes.push((low & 127) | 128);
      low = (low >>> 7) | (high << 25);
    }
    this.bytes.push(low);
  }
}

export class ByteReader {
  /** The upper 32 bits of the number last read. */
  high = 0;
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Negative once it has read past the end, where every number is 0. */
  get left(): number {
    return this.#bytes.length - this.#at;
  }

  /** Returns the lower 32 bits. */
  read(): number {
    let low = (this.high = 0);
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = this.#bytes[this.#at++] ?? 0;
      if (shift < 32) low |= (byte & 127) << shift;
      if (shift >= 28) this.high |= shift === 28 ? (byte & 127) >>> 4 : (byte & 127) << (shift - 32);
    }
    return low;
  }
}

/**
 * A few numbers that come again and again, such as one collider's matrix. Each is extrapolated in time by Newton's
 * divided differences, to the order that would have done best the last time. A sample is stored as a mask of the
 * numbers that were mispredicted, and then for each of those its bits XOR the prediction's.
 */
export class Series {
  /** For each number: its last value, and then its divided differences. */
  readonly #differences: Float64Array;
  readonly #orders: Uint8Array;
  readonly #singles: number;
  /** The times of the last samples, newest first. */
  readonly #times = new Float64Array(ORDERS);
  /** By order: the product of the seconds since that many samples. */
  readonly #weights = new Float64Array(ORDERS);

  /** @param singles A mask of the numbers that are 32-bit floats, and are stored as such. */
  constructor(size: number, singles = 0) {
    this.#singles = singles;
    this.#differences = new Float64Array(size * ORDERS);
    this.#orders = new Uint8Array(size);
  }

  write(values: ArrayLike<number>, time: number, writer: ByteWriter): void {
    const misses: number[] = [];
    let mask = 0;
    this.#weigh(time);
    for (let i = 0; i < values.length; i++) {
      this.#setBits(i, this.#predict(i));
      const [high, low] = [bits.getInt32(0), bits.getInt32(4)];
      this.#setBits(i, values[i]);
      if (high === bits.getInt32(0) && low === bits.getInt32(4)) continue;
      mask |= 1 << i;
      misses.push(low ^ bits.getInt32(4), high ^ bits.getInt32(0));
    }
    writer.write(mask);
    for (let i = 0; i < misses.length; i += 2) writer.write(misses[i], misses[i + 1]);
    this.#learn(values, time);
  }

  read(time: number, reader: ByteReader): number[] {
    const values: number[] = [];
    const mask = reader.read();
    this.#weigh(time);
    for (let i = 0; i < this.#orders.length; i++) {
      this.#setBits(i, this.#predict(i));
      if (mask & (1 << i)) {
        bits.setInt32(4, bits.getInt32(4) ^ reader.read());
        bits.setInt32(0, bits.getInt32(0) ^ reader.high);
      }
      values.push(this.#singles & (1 << i) ? bits.getFloat32(4) : bits.getFloat64(0));
    }
    this.#learn(values, time);
    return values;
  }

  /** A 32-bit float takes the lower half of `bits`. */
  #setBits(i: number, value: number): void {
    const single = this.#singles & (1 << i);
    bits.setFloat64(0, single ? 0 : value);
    if (single) bits.setFloat32(4, value);
  }

  #weigh(time: number): void {
    const weights = this.#weights;
    weights[0] = 1;
    for (let k = 1; k < ORDERS; k++) weights[k] = weights[k - 1] * (time - this.#times[k - 1]);
  }

  /** Never NaN, whose bits differ between engines. */
  #predict(i: number): number {
    const differences = this.#differences;
    const last = differences[i * ORDERS];
    let sum = last;
    for (let k = 1; k <= this.#orders[i]; k++) sum += differences[i * ORDERS + k] * this.#weights[k];
    return finite(sum) ? sum : finite(last) ? last : 0;
  }

  /** Where no time has passed the differences are not finite, and so their orders are not chosen. */
  #learn(values: ArrayLike<number>, time: number): void {
    const [differences, times, weights] = [this.#differences, this.#times, this.#weights];
    for (let i = 0; i < values.length; i++) {
      let difference = values[i];
      let miss = values[i];
      let least = Infinity;
      this.#orders[i] = 0;
      for (let k = 0; k < ORDERS; k++) {
        const old = differences[i * ORDERS + k];
        differences[i * ORDERS + k] = difference;
        difference = (difference - old) / (time - times[k]);
        miss -= old * weights[k];
        if (!(Math.abs(miss) < least)) continue;
        least = Math.abs(miss);
        this.#orders[i] = k;
      }
    }
    times.copyWithin(1, 0)[0] = time;
  }
}
