// The edits that sequences and selections have in common. Each changes a draft in place, or throws.

import type { Transition } from '../../../../shared/definition.js';
import { own } from '../../../../shared/errors.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import { align } from '../../files/align.js';
import { freeName, putIn, renameKey } from '../common/records.js';

export type Section = 'sequences' | 'selections';

/** The part of a draft that holds them. */
export type Sections = { [Name in Section]?: Record<string, unknown> };

export type Key = [time: number, value: unknown, way?: 'linear' | 'smooth' | 'hold'];

/** A shot or a rule. */
export interface Entry {
  camera: string;
  params?: Record<string, unknown>;
  transition?: Transition;
  keys?: Record<string, Key[]>;
}

/** A sequence or a selection. */
export type Manager = { params?: Record<string, unknown> } & ({ shots: Entry[] } | { rules: Entry[] });

/** Gives the parameters of a camera, with their bounds. */
export type ParamsOf = (camera: string) => readonly ParamManifest[];

export const NOUNS = {
  sequences: { whole: 'sequence', part: 'shot' },
  selections: { whole: 'selection', part: 'rule' },
} as const;

export function entriesOf(manager: Manager): Entry[] {
  return 'shots' in manager ? manager.shots : manager.rules;
}

export function findNamed<Found extends Manager>(draft: Sections, section: Section, name: string): Found {
  const found = own(draft[section] ?? {}, name);
  if (!found) throw new Error(`There is no ${NOUNS[section].whole} "${name}".`);
  return found as Found;
}

/** Adds one under the first free name like `wanted`, and returns that name. */
export function addNamed(draft: Sections, section: Section, wanted: string, value: unknown): string {
  const name = freeName(wanted, Object.keys(draft[section] ?? {}));
  putIn(draft, section, name, value);
  return name;
}

export function copyNamed(draft: Sections, section: Section, name: string): string {
  return addNamed(draft, section, name, structuredClone(findNamed(draft, section, name)));
}

/** It keeps its place among the others. */
export function renameNamed(draft: Sections, section: Section, from: string, to: string): void {
  findNamed(draft, section, from);
  if (to === '') throw new Error(`A ${NOUNS[section].whole} needs a name.`);
  if (to !== from && own(draft[section]!, to)) throw new Error(`There is a ${NOUNS[section].whole} "${to}" already.`);
  renameKey(draft[section]!, from, to);
}

export function deleteNamed(draft: Sections, section: Section, name: string): void {
  putIn(draft, section, name, undefined);
}

export function entryAt<Found extends Entry>(entries: Found[], index: number): Found {
  if (!entries[index]) throw new Error('That shot or rule is gone.');
  return entries[index];
}

/**
 * Returns `saved` with its shots or rules, and their keys, in the places that they have in `now`, so that the two can be
 * compared value by value. One that is new stands for itself.
 */
export function lineUp<Value extends Manager>(saved: Value, now: Value): Value {
  const match = <Item>(old: readonly Item[], items: readonly Item[]): Item[] =>
    align(old, items).map((at, i) => old[at] ?? items[i]);
  const entries = match(entriesOf(saved), entriesOf(now)).map((entry, i) => {
    const keys = Object.entries(entriesOf(now)[i].keys ?? {}).map(([param, list]) => [
      param,
      match(own(entry.keys ?? {}, param) ?? [], list),
    ]);
    return keys.length > 0 ? { ...entry, keys: Object.fromEntries(keys) as Entry['keys'] } : entry;
  });
  return { ...saved, ['shots' in now ? 'shots' : 'rules']: entries };
}

export function moveEntry(manager: Manager, from: number, to: number): void {
  const entries = entriesOf(manager);
  entryAt(entries, from);
  entries.splice(Math.max(to, 0), 0, ...entries.splice(from, 1));
}

/** Adds a shot or a rule at the end, and returns its index. */
export function addEntry(manager: Manager, entry: Entry, paramsOf: ParamsOf): number {
  const count = entriesOf(manager).push(entry);
  fitShared(manager, paramsOf);
  return count - 1;
}

/** Returns the names of the shared parameters that have gone with it, since no other camera has them. */
export function removeEntry(manager: Manager, index: number, paramsOf: ParamsOf): string[] {
  const entries = entriesOf(manager);
  entryAt(entries, index);
  if (entries.length === 1) {
    const { whole, part } = NOUNS['shots' in manager ? 'sequences' : 'selections'];
    throw new Error(`A ${whole} needs a ${part}. Add another first, or delete the ${whole}.`);
  }
  entries.splice(index, 1);
  return fitShared(manager, paramsOf);
}

/** Keeps the values and keys that the new camera can take. Returns the names of the parameters that have lost theirs. */
export function changeCamera(manager: Manager, index: number, camera: string, paramsOf: ParamsOf): string[] {
  const entry = entryAt(entriesOf(manager), index);
  entry.camera = camera;
  const dropped: string[] = [];
  for (const group of ['params', 'keys'] as const) {
    for (const [name, given] of Object.entries(entry[group] ?? {})) {
      const values = group === 'keys' ? (given as Key[]).map(([, value]) => value) : [given];
      const shape = paramsOf(camera).find((each) => each.name === name);
      if (shape && values.every((value) => fits(shape, value))) continue;
      putIn(entry, group, name, undefined);
      dropped.push(name);
    }
  }
  return [...new Set([...dropped, ...fitShared(manager, paramsOf)])];
}

/** A shared value that some camera cannot take moves to the entries that can. Returns the names that none can take. */
function fitShared(manager: Manager, paramsOf: ParamsOf): string[] {
  return Object.entries(manager.params ?? {}).flatMap(([name, value]) => {
    const shapeIn = ({ camera }: Entry): ParamManifest | undefined =>
      paramsOf(camera).find((each) => each.name === name);
    const holders = entriesOf(manager).filter(shapeIn);
    const users = holders.filter((entry) => own(entry.params ?? {}, name) === undefined);
    const takers = users.filter((entry) => fits(shapeIn(entry)!, value));
    if (holders.length > 0 && takers.length === users.length) return [];
    putIn(manager, 'params', name, undefined);
    for (const entry of takers) putIn(entry, 'params', name, value);
    return takers.length > 0 ? [] : [name];
  });
}

function fits(shape: ParamManifest, value: unknown): boolean {
  try {
    checkValue(shape, value, '', NO_TARGETS);
    return true;
  } catch {
    return false;
  }
}
