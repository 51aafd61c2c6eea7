// Edits to the table of blends and to the default lens. Each changes a draft, or throws a plain reason.

import type { BlendDefinition, LensDefinition } from '../../../../shared/definition.js';
import { putIn } from '../common/records.js';
import type { Draft } from './camera-document.js';

const GONE = 'That blend is no longer there';

export type Pair = Pick<BlendDefinition, 'from' | 'to'>;

/** Finds a blend by its two cameras, which no other has. Returns -1 if there is none. */
export function indexOfBlend(blends: readonly Pair[] = [], pair: Pair | undefined): number {
  return blends.findIndex(({ from, to }) => from === pair?.from && to === pair.to);
}

/** Adds a blend for the first pair that has none, leaving `preferred` if it can. Returns that pair. */
export function addBlend(draft: Draft, preferred?: string): Pair {
  const names = Object.keys(draft.cameras);
  if (names.length === 0) throw new Error('A blend needs cameras. Make one in the Graph page.');
  const sources = names.toSorted((a, b) => Number(b === preferred) - Number(a === preferred));
  const pairs = sources.flatMap((from) => names.map((to) => ({ from, to })));
  const free = pairs.filter((pair) => indexOfBlend(draft.blends, pair) < 0);
  const pair = free.find(({ from, to }) => from !== to) ?? free[0];
  if (!pair) throw new Error('Every pair of cameras has a blend already.');
  (draft.blends ??= []).push({ ...pair, transition: { type: 'smooth', duration: 0.5 } });
  return pair;
}

export function changeBlend(draft: Draft, pair: Pair, change: Partial<BlendDefinition>): void {
  const index = indexOfBlend(draft.blends, pair);
  if (index < 0) throw new Error(GONE);
  const changed = { ...draft.blends![index], ...change };
  if (![-1, index].includes(indexOfBlend(draft.blends, changed)))
    throw new Error(`There is already a blend from ${changed.from} to ${changed.to}`);
  draft.blends![index] = changed;
}

export function removeBlend(draft: Draft, pair: Pair): void {
  const index = indexOfBlend(draft.blends, pair);
  if (index >= 0) draft.blends!.splice(index, 1);
  if (draft.blends?.length === 0) delete draft.blends;
}

/** @param value Undefined takes it out. */
export function setLens(draft: Draft, key: keyof LensDefinition, value: number | undefined): void {
  putIn(draft, 'lens', key, value);
}
