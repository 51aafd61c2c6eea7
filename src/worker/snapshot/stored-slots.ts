// How the values in a data block are stored: by slot name, never as bytes, so that layouts can change.

import type { Path, ValueType } from '../../../shared/definition.js';
import { checkRecord, isRecord, own } from '../../../shared/errors.js';
import { readNumbers, storeNumbers } from '../../../shared/exact-json.js';
import { checkValue, isStruct, targetsIn, type Shape, type TargetIds, type Value } from '../../../shared/values.js';
import type { DataBlock } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import type { MapTarget, Stored } from './stored-fields.js';

export function targetIdsOf(map: MapTarget): TargetIds {
  return (value) => (Number.isInteger(value) ? map(value as number) : -1);
}

/** Each value comes after its type. An empty struct is left out. Adds the targets that the slots hold to `used`. */
export function saveSlots(block: DataBlock, slots: readonly Slot[], used: Set<number>): Stored {
  const entries = slots.flatMap(({ name, offset, type }) => {
    const value = block.read(offset, type);
    for (const id of targetsIn({ type } as Shape, value)) used.add(id);
    if (type === 'curve' || type === 'path') {
      if ((type === 'path' ? (value as Path).points : (value as unknown[])).length === 0) return [];
    }
    return [[name, [type, isNumeric(type) ? storeNumbers([value].flat() as number[]) : value]]];
  });
  return Object.fromEntries(entries) as Stored;
}

/** Null if there is no value of the slot's type, as when the definition has changed since. */
export function readSlot(
  slot: Slot,
  stored: unknown,
  path: string,
  map: MapTarget,
  shape = slot as Shape,
): Value | null {
  const entry = own(checkRecord(stored, path), slot.name);
  const at = `${path}.${slot.name}`;
  if (entry === undefined || (Array.isArray(entry) && typeof entry[0] === 'string' && entry[0] !== slot.type))
    return null;
  const value: unknown = Array.isArray(entry) ? entry[1] : undefined;
  if (!isNumeric(slot.type)) {
    // A node may build a path with more to it than a definition can give.
    const plain = slot.type === 'path' && isRecord(value) ? { points: value.points, closed: value.closed } : value;
    return checkValue(shape, plain, at, targetIdsOf(map));
  }
  const numbers = readNumbers(value, slot.size / 8, at);
  if (slot.type === 'anchor') numbers[0] = map(numbers[0]);
  const result = numbers.length === 1 ? numbers[0] : numbers;
  return shape === (slot as Shape) ? result : checkValue(shape, result, at, () => -1);
}

export function loadSlots(
  block: DataBlock,
  slots: readonly Slot[],
  stored: unknown,
  path: string,
  map: MapTarget,
): void {
  for (const slot of slots) {
    const value = readSlot(slot, stored, path, map);
    if (value !== null) block.write(slot.offset, slot.type, value);
  }
}

/** What changes as an instance runs. The rest comes from its definition and its call. */
export function stateSlots({ layout }: DataBlock): Slot[] {
  return layout.slots.filter(({ region }) => region === 'outputs' || region === 'variables');
}

function isNumeric(type: string): boolean {
  return !isStruct(type) && !(['boolean', 'choice', 'target'] satisfies ValueType[] as string[]).includes(type);
}
