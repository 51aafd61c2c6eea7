// The data block, which holds every value of one camera or one running transition. `docs/data-block.md` describes it.

import type { StructType } from '../../../../shared/definition.js';
import { connects, isStruct, type Value } from '../../../../shared/values.js';
import { pinKey, sizeOf, STRUCT_BASE, type InputSources, type Layout, type Slot, type SlotType } from './layout.js';
import type { BlockPool, Memory } from './pool.js';

const EMPTY_STRUCTS: Record<StructType, Value> = freeze({
  string: '',
  curve: [],
  path: { points: [], closed: false },
  targets: [],
});

/**
 * Methods that take an offset or a name check it: a read that misses gives the type's zero, and a write that misses does
 * nothing. They are for use between frames. Methods that take a `Slot` trust it, and allocate nothing.
 */
export class DataBlock {
  readonly layout: Layout;
  readonly memory: Memory;
  /** The values that take no bytes, such as strings and paths. They are replaced whole, and frozen before they are shared. */
  readonly structs: Value[] = [];
  /** It is null once the block has been released. */
  #pool: BlockPool | null;

  constructor(layout: Layout, pool: BlockPool) {
    this.layout = layout;
    this.memory = pool.take(layout.size);
    this.#pool = pool;
    this.zero();
    for (const slot of layout.slots) if (slot.initial !== undefined) this.write(slot.offset, slot.type, slot.initial);
  }

  /** Whether the block holds anything, as bytes or as structs. A released block does not. */
  get isValid(): boolean {
    return this.#pool !== null && (this.layout.size > 0 || this.structs.length > 0);
  }

  /** Returns the memory to the pool. After that, every checked read and write misses. */
  release(): void {
    this.#pool?.give(this.memory);
    this.#pool = null;
  }

  /** Clears the bytes and empties each struct. Slots keep their offsets and types. */
  zero(): void {
    if (!this.#pool) return;
    this.memory.bytes.fill(0);
    this.layout.structs.forEach((slot, i) => (this.structs[i] = EMPTY_STRUCTS[slot.type as StructType]));
  }

  read(offset: number, type: SlotType): Value {
    const slot = this.#slot(offset, type);
    if (!slot) return zeroOf(type);
    if (isStruct(type)) return freeze(this.structs[offset - STRUCT_BASE]);
    const words = new Float64Array(Math.ceil(slot.size / 8));
    this.readWords(slot, words, 0);
    if (type === 'choice') return slot.options![words[0]];
    return type === 'boolean' ? words[0] !== 0 : words.length === 1 ? words[0] : [...words];
  }

  /** Returns whether the slot is there and of that type, and the value fits it. */
  write(offset: number, type: SlotType, value: Value): boolean {
    const slot = this.#slot(offset, type);
    if (!slot) return false;
    if (isStruct(type)) {
      this.structs[offset - STRUCT_BASE] = freeze(value);
      return true;
    }
    const words = (Array.isArray(value) ? value : [slot.options?.indexOf(value as string) ?? +value]) as number[];
    if (words.length !== Math.ceil(slot.size / 8) || !words.every(Number.isFinite)) return false;
    if (type === 'choice' && words[0] < 0) return false;
    this.writeWords(slot, Float64Array.from(words), 0);
    return true;
  }

  readOutput(node: number, pin: string, type: SlotType): Value {
    return this.read(this.layout.outputs.get(pinKey(node, pin))?.offset ?? -1, type);
  }

  writeOutput(node: number, pin: string, type: SlotType, value: Value): boolean {
    return this.write(this.layout.outputs.get(pinKey(node, pin))?.offset ?? -1, type, value);
  }

  hasVariable(name: string): boolean {
    return this.layout.variables.has(name);
  }

  readVariable(name: string, type: SlotType): Value {
    return this.read(this.layout.variables.get(name)?.offset ?? -1, type);
  }

  writeVariable(name: string, type: SlotType, value: Value): boolean {
    return this.write(this.layout.variables.get(name)?.offset ?? -1, type, value);
  }

  /**
   * The slot that an input reads: its wire, else its parameter if that has a value, else its default. With none of
   * them, the fallback applies.
   */
  resolve({ wire, param, default: literal }: InputSources): Slot | undefined {
    return wire ?? (param && this.memory.bytes[param.isSet.offset] !== 0 ? param.value : literal);
  }

  /** The offset that `resolve` gives for an input, or -1. */
  resolveInput(node: number, pin: string): number {
    const sources = this.layout.inputs.get(pinKey(node, pin));
    return (sources && this.resolve(sources)?.offset) ?? -1;
  }

  /** Copies one slot to another, or returns false if either is missing or their shapes do not connect. */
  tryCopy(from: number, to: number): boolean {
    const source = this.layout.shapes.get(from);
    const target = this.layout.shapes.get(to);
    if (!this.#pool || !source || !target || !connects(source, target)) return false;
    this.copy(source, target);
    return true;
  }

  /** Returns null for a byte offset, an offset past the last struct, or a struct of another type. */
  tryGetStruct(offset: number, type: StructType): Value | null {
    return isStruct(type) && this.#slot(offset, type) ? this.structs[offset - STRUCT_BASE] : null;
  }

  /** Throws if there is no struct at that offset. */
  getStruct(offset: number): Value {
    const value = this.#pool && offset >= STRUCT_BASE ? this.structs[offset - STRUCT_BASE] : undefined;
    if (value === undefined) throw new RangeError(`There is no struct slot at offset ${offset}`);
    return value;
  }

  /** Copies one slot to another, whose shapes must connect. A choice is matched by its option's name. */
  copy(from: Slot, to: Slot): void {
    const { bytes, ints, floats } = this.memory;
    if (to.size === 0) {
      this.structs[to.offset - STRUCT_BASE] = this.structs[from.offset - STRUCT_BASE];
    } else if (to.size === 1) {
      bytes[to.offset] = bytes[from.offset];
    } else if (to.size === 4) {
      const value = ints[from.offset >> 2];
      ints[to.offset >> 2] = to.options ? to.options.indexOf(from.options![value]) : value;
    } else {
      // A number that feeds a vector is read three times.
      const stride = from.size === 8 ? 0 : 1;
      for (let i = 0; i < to.size >> 3; i++) floats[(to.offset >> 3) + i] = floats[(from.offset >> 3) + i * stride];
    }
  }

  /** Copies a slot that is no struct into `words`, as one float for each of its parts. */
  readWords({ offset, size }: Slot, words: Float64Array, at: number): void {
    const { bytes, ints, floats } = this.memory;
    if (size === 1) words[at] = bytes[offset];
    else if (size === 4) words[at] = ints[offset >> 2];
    else for (let i = 0; i < size >> 3; i++) words[at + i] = floats[(offset >> 3) + i];
  }

  /** The reverse of `readWords`. */
  writeWords({ offset, size }: Slot, words: Float64Array, at: number): void {
    const { bytes, ints, floats } = this.memory;
    if (size === 1) bytes[offset] = words[at];
    else if (size === 4) ints[offset >> 2] = words[at];
    else for (let i = 0; i < size >> 3; i++) floats[(offset >> 3) + i] = words[at + i];
  }

  #slot(offset: number, type: SlotType): Slot | undefined {
    const slot = this.layout.shapes.get(offset);
    return this.#pool && slot?.type === type ? slot : undefined;
  }
}

function zeroOf(type: SlotType): Value {
  if (isStruct(type)) return EMPTY_STRUCTS[type];
  if (type === 'boolean') return false;
  if (type === 'choice') return '';
  const size = sizeOf(type);
  return size <= 8 ? 0 : Array<number>(size / 8).fill(0);
}

/** Freezes a value and all that it holds, so that blocks can share it. */
export function freeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(freeze);
  }
  return value;
}
