// Gives hooks their pins as plain properties. They read and write numbers straight in the data block, through accessors
// on a prototype that is built once for each list of pins. V8 inlines them, so a tick neither looks up a name nor boxes
// a double, and no code is generated.

import type { StructType } from '../../../../shared/definition.js';
import { describe, isRecord } from '../../../../shared/errors.js';
import { isStruct, type TargetList, type Value } from '../../../../shared/values.js';
import type { Pin, Pins, WeightedTarget } from '../authoring/pin.js';
import { freeze } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import type { Target } from '../targets.js';

/** What the accessors read and write. `PinGroup` provides it. */
export interface PinStorage {
  /** By pin: its slot, its index in the array that its type uses, and the object that stands for it, if any. */
  readonly slots: readonly Slot[];
  readonly at: Int32Array;
  readonly objects: readonly unknown[];
  readonly bytes: Uint8Array;
  readonly ints: Int32Array;
  readonly floats: Float64Array;
  readonly structs: Value[];
  readonly targets: { get(id: number): Target | null };
  members(pin: number): readonly WeightedTarget[];
}

/** An object whose accessors reach their storage through `$`. */
interface Owner {
  $: PinStorage;
}

type Accessor = PropertyDescriptor & ThisType<Owner>;

const prototypes = new WeakMap<Pins, object>();

/** The prototype with an accessor for each of these pins. */
export function prototypeOf(pins: Pins): object {
  let prototype = prototypes.get(pins);
  if (!prototype) {
    const accessors = Object.entries(pins).map(([name, pin], i) => [name, accessorOf(name, pin, i)] as const);
    prototypes.set(pins, (prototype = Object.defineProperties({}, Object.fromEntries(accessors))));
  }
  return prototype;
}

export function notFinite(name: string): never {
  throw new RangeError(`"${name}" was set to a value that is not finite`);
}

function accessorOf(name: string, pin: Pin, i: number): Accessor {
  switch (pin.type) {
    case 'number':
    case 'heading':
      return {
        get(): number {
          const group = this.$;
          return group.floats[group.at[i]];
        },
        set(value: number) {
          const group = this.$;
          if (value - value !== 0) notFinite(name);
          group.floats[group.at[i]] = value;
        },
      };
    case 'boolean':
      return {
        get(): boolean {
          return this.$.bytes[this.$.at[i]] !== 0;
        },
        set(value: boolean) {
          this.$.bytes[this.$.at[i]] = value ? 1 : 0;
        },
      };
    case 'choice':
      return {
        get(): string {
          const group = this.$;
          return group.slots[i].options![group.ints[group.at[i]]];
        },
        set(value: string) {
          const option = this.$.slots[i].options!.indexOf(value);
          if (option < 0) throw new RangeError(`"${name}" has no option "${value}"`);
          this.$.ints[this.$.at[i]] = option;
        },
      };
    case 'target':
      return {
        get(): Target | null {
          const group = this.$;
          return group.targets.get(group.ints[group.at[i]]);
        },
        set(value: Target | null) {
          this.$.ints[this.$.at[i]] = value ? value.id : 0;
        },
      };
    case 'targets':
      return {
        get(): readonly WeightedTarget[] {
          return this.$.members(i);
        },
        set(value: readonly WeightedTarget[]) {
          const list: TargetList = value.map(({ target, weight }) => ({ target: target?.id ?? 0, weight }));
          this.$.structs[this.$.at[i]] = freeze(list);
        },
      };
    case 'records':
      return {
        get(): unknown {
          return this.$.structs[this.$.at[i]];
        },
        set(value: Value) {
          if (!Array.isArray(value)) throw new TypeError(`"${name}" takes a list, not ${describe(value)}`);
          this.$.structs[this.$.at[i]] = value;
        },
      };
    default:
      return isStruct(pin.type) ? structAccessor(name, pin.type, i) : objectAccessor(name, i);
  }
}

/** For a string, a curve or a path, which is replaced whole. */
function structAccessor(name: string, type: StructType, i: number): Accessor {
  return {
    get(): unknown {
      return this.$.structs[this.$.at[i]];
    },
    set(value: Value) {
      const { structs, at } = this.$;
      if (value === structs[at[i]]) return;
      if (!(type === 'string' ? typeof value === 'string' : type === 'path' ? isRecord(value) : Array.isArray(value))) {
        throw new TypeError(`"${name}" takes a ${type}, not ${describe(value)}`);
      }
      // A watch sends the value as JSON. If that is going to throw, it must be here, where the node gets the blame.
      if (type !== 'string') JSON.stringify(value);
      structs[at[i]] = freeze(value);
    },
  };
}

/** For a pin of several numbers, which a hook sees as the object of a `Cell`. */
function objectAccessor(name: string, i: number): Accessor {
  return {
    get(): unknown {
      return this.$.objects[i];
    },
    set() {
      throw new TypeError(`"${name}" cannot be replaced; write into it, as in ${name}.copy(value)`);
    },
  };
}
