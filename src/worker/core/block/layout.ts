// Lays out a data block: which slots it has, and their types and offsets.

import type { ValueType } from '../../../../shared/definition.js';
import { isStruct, widthOf, type Value } from '../../../../shared/values.js';

/** Offsets from here up are struct slots; real byte offsets stay far below. */
export const STRUCT_BASE = 2 ** 30 - 1;

/** The regions of a block, in their order. The state of nodes counts among the variables. */
const REGIONS = ['outputs', 'params', 'defaults', 'variables'] as const;

export type Region = (typeof REGIONS)[number];

/** Types that only state can have. An `anchor` is a target's id, position and quaternion as last seen. */
export type StateType = 'direction' | 'quaternion' | 'heading' | 'anchor';

export type SlotType = ValueType | StateType;

export interface SlotShape {
  readonly type: SlotType;
  readonly options?: readonly string[];
}

export interface Slot extends SlotShape {
  readonly region: Region;
  /** It is unique in its region. Snapshots and live edits find the slot by it. */
  readonly name: string;
  /** The size in bytes, which is 0 for a struct. */
  readonly size: number;
  /** What a new instance starts with, if not zero. */
  readonly initial: Value | undefined;
  /** A byte offset, or `STRUCT_BASE` plus an index. Set by `Layout.finish`. */
  offset: number;
}

/** Where an input can get its value, in order of priority. */
export interface InputSources {
  /** An earlier node's output, or a variable. */
  wire?: Slot;
  param?: Param;
  /** The literal in the definition. */
  default?: Slot;
  /** For a vector such as `[0, { param: 'height' }, 0]`: the number that feeds each part of `default`, if one does. */
  coordinates?: (Slot | null)[];
  /** The node type's own default, or zero. */
  fallback: Slot;
}

export interface Param {
  readonly value: Slot;
  /** A boolean: whether the parameter has a value. */
  readonly isSet: Slot;
}

/** Where everything lies in the data blocks of one camera type or transition type. */
export class Layout {
  readonly slots: Slot[] = [];
  /** Slots by offset. */
  readonly shapes = new Map<number, Slot>();
  /** The nodes' outputs and inputs, by `pinKey`. */
  readonly outputs = new Map<string, Slot>();
  readonly inputs = new Map<string, InputSources>();
  /** The parameters and variables by name, in the order declared. */
  readonly params = new Map<string, Param>();
  readonly variables = new Map<string, Slot>();
  readonly structs: Slot[] = [];
  /** How many bytes a block needs. */
  size = 0;

  /** Adds a slot, which has no offset until `finish`. */
  add(region: Region, name: string, { type, options }: SlotShape, initial?: Value): Slot {
    const slot: Slot = { type, options, region, name, size: sizeOf(type), initial, offset: -1 };
    this.slots.push(slot);
    return slot;
  }

  /** Gives each slot its offset: region by region, each aligned to its natural boundary. */
  finish(): this {
    for (const region of REGIONS) {
      for (const slot of this.slots) {
        if (slot.region !== region) continue;
        if (isStruct(slot.type)) {
          slot.offset = STRUCT_BASE + this.structs.push(slot) - 1;
        } else {
          const alignment = Math.min(slot.size, 8);
          slot.offset = Math.ceil(this.size / alignment) * alignment;
          this.size = slot.offset + slot.size;
        }
        this.shapes.set(slot.offset, slot);
      }
    }
    return this;
  }
}

/** The key of a node's pin. `node` is the node's index, counting the nodes of `onStart` first. */
export function pinKey(node: number, pin: string): string {
  return `${node}.${pin}`;
}

/** The bytes that a value takes in a block. A struct takes none. */
export function sizeOf(type: SlotType): number {
  if (isStruct(type)) return 0;
  if (type === 'boolean') return 1;
  if (type === 'choice' || type === 'target') return 4;
  return 8 * (type === 'anchor' ? 8 : type === 'quaternion' ? 4 : type === 'direction' ? 3 : widthOf(type));
}
