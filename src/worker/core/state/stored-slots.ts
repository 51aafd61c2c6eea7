// How the values in a data block are stored: by slot name, never as bytes, so that layouts can change.

import { checkList, checkRecord, own } from '../../../../shared/errors.js';
import { readNumber, readNumbers, storeNumber, type StoredNumber } from '../../../../shared/exact-json.js';
import {
  checkValue,
  isStruct,
  NO_TARGETS,
  targetsIn,
  type Shape,
  type TargetIds,
  type TargetList,
  type Value,
} from '../../../../shared/values.js';
import type { DataBlock } from '../block/data-block.js';
import type { Slot } from '../block/layout.js';
import { nodesIn, type RigPlan } from '../compile/camera-type.js';
import type { MapTarget, Stored } from './stored-fields.js';

export function targetIdsOf(map: MapTarget): TargetIds {
  return (value) => (Number.isInteger(value) ? map(value as number) : -1);
}

/** Each value comes after its type. Adds the targets that the slots hold to `used`. */
export function saveSlots(block: DataBlock, slots: readonly Slot[], used: Set<number>): Stored {
  const { floats } = block.memory;
  const stored: Stored = Object.create(null) as Stored;
  for (const { name, offset, size, type } of slots) {
    if (isNumeric(type)) {
      const numbers: StoredNumber[] = [];
      for (let at = offset / 8; at < (offset + size) / 8; at++) numbers.push(storeNumber(floats[at]));
      stored[name] = [type, numbers];
    } else {
      const value = block.read(offset, type);
      for (const id of targetsIn({ type } as Shape, value)) used.add(id);
      stored[name] = [type, value];
    }
  }
  return stored;
}

/**
 * Null if there is no value of the slot's type, as when the definition has changed since.
 * @param shape What the game could have given. Without it, the value may be any that a node could have written.
 */
export function readSlot(slot: Slot, stored: unknown, path: string, map: MapTarget, shape?: Shape): Value | null {
  const entry = own(checkRecord(stored, path), slot.name);
  if (entry === undefined) return null;
  const at = `${path}.${slot.name}`;
  const [type, value] = checkList(entry, at);
  if (typeof type === 'string' && type !== slot.type) return null;
  if (isNumeric(slot.type)) {
    const numbers = readNumbers(value, slot.size / 8, at);
    if (slot.type === 'anchor') numbers[0] = map(numbers[0]);
    const result = numbers.length === 1 ? numbers[0] : numbers;
    return shape ? checkValue(shape, result, at, NO_TARGETS) : result;
  }
  if (!shape && slot.type === 'curve') return checkList(value, at) as Value;
  if (!shape && slot.type === 'path') {
    checkList(checkRecord(value, at).points, `${at}.points`).forEach((point, i) =>
      checkList(point, `${at}.points[${i}]`),
    );
    return value as Value;
  }
  if (!shape && slot.type === 'targets') {
    return checkList(value, at).map((each, i) => {
      // A node's own records hold other numbers too.
      const record = { target: undefined, weight: 1, ...checkRecord(each, `${at}[${i}]`) };
      const entries = Object.entries(record).map(([key, part]) => [key, readNumber(part, `${at}[${i}].${key}`)]);
      const numbers = Object.fromEntries(entries) as TargetList[number];
      return { ...numbers, target: map(numbers.target) };
    });
  }
  return checkValue(shape ?? (slot as Shape), value, at, targetIdsOf(map));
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

/**
 * A node without an id is stored under its number, and the definition may have lost nodes since. So such nodes pair up
 * by type, in their order, unless they have moved down the list. So does one that has been given an id since.
 * @param types The type of each node when the state was stored.
 */
export function renumber(state: Stored, types: readonly unknown[], { onStart, steps }: RigPlan): Stored {
  const ownerOf = (name: string): string => name.split('.')[0];
  const stored = new Set(Object.keys(state).map(ownerOf));
  const nodes = nodesIn([...onStart, ...steps]);
  const waiting = nodes.filter(({ owner }) => owner[0] === '#' || !stored.has(owner));
  const owners = new Map<string, string>();
  types.forEach((type, i) => {
    const at = stored.has(`#${i}`) ? waiting.findIndex((node) => node.name === type && nodes.indexOf(node) <= i) : -1;
    if (at >= 0) owners.set(`#${i}`, waiting.splice(at, 1)[0].owner);
  });
  return Object.fromEntries(
    Object.entries(state).flatMap(([name, value]) => {
      const owner = /^#\d/.test(name) ? owners.get(ownerOf(name)) : ownerOf(name);
      return owner === undefined ? [] : [[owner + name.slice(ownerOf(name).length), value]];
    }),
  );
}

/** What changes as an instance runs. The rest comes from its definition and its call. */
export function stateSlots({ layout }: DataBlock): Slot[] {
  return layout.slots.filter(({ region }) => region === 'outputs' || region === 'variables');
}

function isNumeric(type: string): boolean {
  return !isStruct(type) && type !== 'boolean' && type !== 'choice' && type !== 'target';
}
