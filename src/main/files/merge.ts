// A three-way merge of JSON data. Undo, hot reloading and Save use it to keep two sets of changes to one original.

import { isRecord } from '../../../shared/errors.js';
import { keysOf, same } from '../core/same.js';
import { align, identityOf, kindOf } from './align.js';

type Path = (string | number)[];
type Entries = Record<string, unknown>;

interface Conflict {
  readonly path: Path;
  readonly ours: unknown;
  readonly theirs: unknown;
}

/**
 * Applies to `ours` the changes that lead from `base` to `theirs`. Where both changed one thing in different ways,
 * `value` has ours, and `conflicts` has the path. The items of a list are followed through inserts and moves, but a list
 * of numbers is one value. No argument is changed, and `value` may share parts with them.
 */
export function merge<T>(base: T, ours: T, theirs: T): { value: T; conflicts: Path[] } {
  const { value, conflicts } = mergeInDetail(base, ours, theirs);
  return { value, conflicts: conflicts.map(({ path }) => path) };
}

/** Does what `merge` does, and also gives both sides of each conflict. */
export function mergeInDetail<T>(base: T, ours: T, theirs: T): { value: T; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  return { value: mergeValue(base, ours, theirs, [], conflicts) as T, conflicts };
}

/** The value of a record's own key, so that a name such as `constructor` is a name like any other. */
export function own(record: unknown, key: string): unknown {
  return isRecord(record) && Object.hasOwn(record, key) ? record[key] : undefined;
}

const isItemList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && !value.some((item) => typeof item === 'number');

function mergeValue(base: unknown, ours: unknown, theirs: unknown, path: Path, conflicts: Conflict[]): unknown {
  if (same(base, theirs) || same(ours, theirs)) return ours;
  if (same(base, ours)) return theirs;
  if (isRecord(ours) && isRecord(theirs) && kindOf(ours) === kindOf(theirs)) {
    if (isRecord(base)) return mergeRecords(base, ours, theirs, path, conflicts);
    // Both sides made this record. It holds what each put in, unless they disagree.
    const inner: Conflict[] = [];
    const value = mergeRecords({}, ours, theirs, path, inner);
    conflicts.push(...inner);
    return inner.length === 0 ? value : ours;
  }
  // Two lists of blends that were begun apart add up, which two lists of nodes do not.
  const list = base ?? (path.at(-1) === 'blends' ? [] : undefined);
  if (isItemList(list) && isItemList(ours) && isItemList(theirs))
    return mergeLists(list, ours, theirs, path, conflicts);
  conflicts.push({ path, ours, theirs });
  return ours;
}

function mergeRecords(base: Entries, ours: Entries, theirs: Entries, path: Path, conflicts: Conflict[]): Entries {
  const entries = weave(keysOf(ours), keysOf(theirs)).map((key) => [
    key,
    mergeValue(own(base, key), own(ours, key), own(theirs, key), [...path, key], conflicts),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** One item of a list, as each of the three versions has it. */
interface Item {
  base?: unknown;
  ours?: unknown;
  theirs?: unknown;
}

function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[], path: Path, conflicts: Conflict[]): unknown[] {
  const original = base.map((value): Item => ({ base: value }));
  const ourItems = align(base, ours).map((i, j): Item => Object.assign(original[i] ?? {}, { ours: ours[j] }));
  const added = ourItems.filter((item) => item.base === undefined);
  const theirItems = align(base, theirs).map((i, j): Item => {
    const item = original[i] ?? added.find((other) => other.theirs === undefined && isTwin(other.ours, theirs[j]));
    return Object.assign(item ?? {}, { theirs: theirs[j] });
  });

  const kept = (items: Item[]): Item[] =>
    items.filter((item) => item.base !== undefined && item.ours !== undefined && item.theirs !== undefined);
  const inSameOrder = (a: Item[], b: Item[]): boolean => a.every((item, i) => item === b[i]);
  const [before, ourOrder, theirOrder] = [original, ourItems, theirItems].map(kept);
  const theyMoved = !inSameOrder(before, theirOrder);
  const weMoved = !inSameOrder(before, ourOrder);
  if (weMoved && theyMoved && !inSameOrder(ourOrder, theirOrder)) conflicts.push({ path, ours, theirs });

  const merged: unknown[] = [];
  for (const item of theyMoved && !weMoved ? weave(theirItems, ourItems) : weave(ourItems, theirItems)) {
    const value = mergeValue(item.base, item.ours, item.theirs, [...path, merged.length], conflicts);
    if (value !== undefined) merged.push(value);
  }
  return merged;
}

/** Whether two items, one added by each side, are meant as one. */
function isTwin(a: unknown, b: unknown): boolean {
  return same(a, b) || (identityOf(a) !== undefined && identityOf(a) === identityOf(b));
}

/** Returns `first`, with each item that only `second` has put after the item that it follows there. */
export function weave<T>(first: T[], second: T[]): T[] {
  const known = new Set(first);
  const followers = new Map<T | undefined, T[]>([[undefined, []]]);
  let run = followers.get(undefined)!;
  for (const item of second) {
    if (known.has(item)) followers.set(item, (run = []));
    else run.push(item);
  }
  return [...followers.get(undefined)!, ...first.flatMap((item) => [item, ...(followers.get(item) ?? [])])];
}
