// The memory that data blocks live in.

/** One block's bytes, under each view that its slots need. */
export class Memory {
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float64Array;

  constructor(buffer: ArrayBufferLike, offset: number, size: number) {
    this.bytes = new Uint8Array(buffer, offset, size);
    this.ints = new Int32Array(buffer, offset, size / 4);
    this.floats = new Float64Array(buffer, offset, size / 8);
  }
}

/** The bytes in the smallest block, and in the smallest chunk that blocks are cut from. */
const SMALLEST_BLOCK = 64;
const SMALLEST_CHUNK = 1 << 16;

/** Hands out memory in sizes that are powers of two, from chunks of shared memory where there is any. */
export class BlockPool {
  /** Bytes in all chunks. The pool grows, and never shrinks. */
  capacity = 0;
  /** Blocks handed out and not yet returned. */
  inUse = 0;
  /** Memory that has been returned, by its size. */
  readonly #free = new Map<number, Memory[]>();
  #chunk: ArrayBufferLike = new ArrayBuffer(0);
  #used = 0;

  /** Returns memory of at least that size. It may hold what its last user left. */
  take(bytes: number): Memory {
    let size = SMALLEST_BLOCK;
    while (size < bytes) size *= 2;
    this.inUse++;
    return this.#free.get(size)?.pop() ?? this.#carve(size);
  }

  give(memory: Memory): void {
    const size = memory.bytes.length;
    if (!this.#free.has(size)) this.#free.set(size, []);
    this.#free.get(size)!.push(memory);
    this.inUse--;
  }

  #carve(size: number): Memory {
    if (this.#used + size > this.#chunk.byteLength) {
      const length = Math.max(SMALLEST_CHUNK, size);
      this.#chunk = typeof SharedArrayBuffer === 'function' ? new SharedArrayBuffer(length) : new ArrayBuffer(length);
      this.#used = 0;
      this.capacity += length;
    }
    this.#used += size;
    return new Memory(this.#chunk, this.#used - size, size);
  }
}
