// Binds the pins of one node or transition to the slots of a data block.

import type { TargetList, Value } from '../../../../shared/values.js';
import type { Pin, Pins, WeightedTarget } from '../authoring/pin.js';
import type { DataBlock } from '../block/data-block.js';
import { STRUCT_BASE, type Slot } from '../block/layout.js';
import type { Target, TargetTable } from '../targets.js';
import { Vector3 } from '../math.js';
import type { Teleport } from '../pose/teleport.js';
import { prototypeOf, type PinStorage } from './accessors.js';
import { carryValue, Cell } from './cells.js';

const NO_PINS: Pins = {};

/** A list of targets as a hook sees it. It is rebuilt only when the list in the block is replaced. */
interface Members {
  list: TargetList;
  resolved: { id: number; target: Target | null; place: Vector3 | null; weight: number; readonly last: Vector3 }[];
}

/** One instance's inputs, outputs or state, bound to slots of a data block. */
export class PinGroup implements PinStorage {
  /** What hooks see: one property for each pin. */
  readonly values: Record<string, unknown>;
  readonly pins: readonly Pin[];
  readonly slots: Slot[] = [];
  readonly at: Int32Array;
  readonly objects: unknown[];
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float64Array;
  readonly structs: Value[];
  readonly targets: TargetTable;
  readonly cells: readonly Cell[];
  /** By pin: for a list of targets, the slots that hold where its members were last seen. */
  sights: readonly (readonly Slot[])[] = [];
  readonly #cellOf: (Cell | undefined)[];

  constructor(declared: Pins = NO_PINS, block: DataBlock, targets: TargetTable, slots: readonly Slot[] = []) {
    this.pins = Object.values(declared);
    this.at = new Int32Array(this.pins.length);
    this.bytes = block.memory.bytes;
    this.ints = block.memory.ints;
    this.floats = block.memory.floats;
    this.structs = block.structs;
    this.targets = targets;
    this.#cellOf = Object.entries(declared).map(([name, pin]) => Cell.for(name, pin.type));
    this.cells = this.#cellOf.filter((cell) => cell !== undefined);
    this.objects = this.#cellOf.map((cell) => cell?.value);
    this.values = Object.create(prototypeOf(declared)) as Record<string, unknown>;
    this.values.$ = this;
    slots.forEach((slot, i) => this.bind(i, slot));
  }

  /** Points a pin at a slot. */
  bind(pin: number, slot: Slot): void {
    const { offset, size } = slot;
    this.slots[pin] = slot;
    this.at[pin] = size === 0 ? offset - STRUCT_BASE : offset / Math.min(size, 8);
    const cell = this.#cellOf[pin];
    if (cell) {
      cell.at = this.at[pin];
      cell.stride = size === 8 ? 0 : 1;
    }
  }

  /** Fills the pins' objects from the block, before a hook. */
  load(): void {
    const cells = this.cells;
    for (let i = 0; i < cells.length; i++) cells[i].load(this.floats);
  }

  /** Writes them back, after a hook. */
  store(): void {
    const cells = this.cells;
    for (let i = 0; i < cells.length; i++) cells[i].store(this.floats);
  }

  /** Carries along the pins that hang from the named input. */
  carry(input: string, teleport: Teleport): void {
    for (let i = 0; i < this.pins.length; i++) {
      if (this.pins[i].hangsFrom === input) carryValue(this.pins[i].type, this.floats, this.at[i], teleport);
    }
  }

  /** The index of the floats that hold the id and the last place of a list's member, or -1 if there are none. */
  sightOf(pin: number, id: number): number {
    for (let i = 0; id !== 0 && pin < this.sights.length && i < this.sights[pin].length; i++) {
      const at = this.sights[pin][i].offset >> 3;
      if (this.floats[at] === id) return at;
    }
    return -1;
  }

  /** The members of a list of targets, with their present places. */
  members(pin: number): readonly WeightedTarget[] {
    const list = this.structs[this.at[pin]] as TargetList;
    let members = this.objects[pin] as Members | undefined;
    if (members?.list !== list) {
      const resolved = list.map(({ target: id, weight }) => ({
        id,
        target: null,
        place: null,
        weight,
        last: new Vector3(),
      }));
      this.objects[pin] = members = { list, resolved };
    }
    for (let i = 0; i < list.length; i++) {
      const member = members.resolved[i];
      member.target = this.targets.get(list[i].target);
      const at = member.target ? -1 : this.sightOf(pin, list[i].target);
      member.place = member.target
        ? member.target.position
        : at < 0
          ? null
          : member.last.fromArray(this.floats, at + 1);
    }
    return members.resolved;
  }
}
