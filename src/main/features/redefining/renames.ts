// Finds what has been renamed between two sets of definitions.

import type { KnownType } from '../../core/camera-types.js';
import { same } from '../../core/same.js';
import type { Compiled } from './index.js';

export const TYPE_SECTIONS = ['cameras', 'patches'] as const;
type TypeSection = (typeof TYPE_SECTIONS)[number];

/** The new name of each definition that has gone while an equal one has come. */
export function renamesOf(before: Record<string, unknown>, after: Record<string, unknown>): Map<string, string> {
  const added = new Set(Object.keys(after).filter((name) => !Object.hasOwn(before, name)));
  const renames = new Map<string, string>();
  for (const name of Object.keys(before).filter((each) => !Object.hasOwn(after, each))) {
    const match = [...added].find((each) => same(before[name], after[each]));
    if (match !== undefined && added.delete(match)) renames.set(name, match);
  }
  return renames;
}

export function definitionsIn({ cameras, config }: Compiled, section: TypeSection): Record<string, unknown> {
  if (section === 'patches') return (config.patches ?? {}) as Record<string, unknown>;
  return Object.fromEntries(Array.from(cameras, ([name, type]) => [name, type.definition]));
}

/** The type that the live cameras or patches of each name are to take, for the names whose type has changed. */
export function successorsOf(before: Compiled, after: Compiled, section: TypeSection): Map<string, KnownType> {
  const renames = renamesOf(definitionsIn(before, section), definitionsIn(after, section));
  const renamed = Array.from(renames, ([from, to]) => [from, after[section].get(to)!] as const);
  return new Map([...[...after[section]].filter(([name, type]) => before[section].get(name) !== type), ...renamed]);
}
