// Works out which items of two versions of a list are the same item, though it may have been changed or moved.

import { isRecord } from '../../../shared/errors.js';

/** Past this many pairs of changed items, they are paired in order, since comparing them all would hold up the page. */
const MAX_PAIRS = 250_000;

/** The likeness of two items that share nothing but could be one item, changed. */
const POSSIBLE = 0.01;

/** Returns, for each item of `after`, its index in `before`, or -1 if it is new. */
export function align(before: readonly unknown[], after: readonly unknown[]): number[] {
  const origins = after.map(() => -1);
  const unpaired = (): [number[], number[]] => {
    const taken = new Set(origins);
    return [[...before.keys()].filter((i) => !taken.has(i)), [...after.keys()].filter((j) => origins[j] < 0)];
  };
  for (const keyOf of [fingerprint, identityOf]) {
    const [olds, news] = unpaired();
    const known = uniqueKeys(olds, (i) => keyOf(before[i]));
    for (const [key, j] of uniqueKeys(news, (j) => keyOf(after[j]))) origins[j] = known.get(key) ?? -1;
  }

  const [olds, news] = unpaired();
  if (olds.length * news.length > MAX_PAIRS) {
    news.forEach((j, n) => (origins[j] = n < olds.length && likeness(before[olds[n]], after[j]) > 0 ? olds[n] : -1));
    return origins;
  }
  // Two items are in the same place if they follow the same paired item, or lead to the same one.
  const paired = origins.filter((i) => i >= 0);
  const oldPlaces = neighbours(before.length, new Map(paired.map((i) => [i, i])));
  const newPlaces = neighbours(after.length, new Map(paired.map((i) => [origins.indexOf(i), i])));
  const [oldParts, newParts] = [before, after].map((list) => list.map(partsOf));
  const scoreOf = (i: number, j: number): number => {
    const score = likeness(before[i], after[j], oldParts[i], newParts[j]);
    const inPlace = oldPlaces[i][0] === newPlaces[j][0] || oldPlaces[i][1] === newPlaces[j][1];
    if (inPlace) return score > 0 ? score + POSSIBLE : 0;
    return score > POSSIBLE ? score : 0;
  };
  const alike = (i: number, j: number): number => likeness(before[i], after[j], oldParts[i], newParts[j]);
  for (const j of news) {
    const i = clearBest(olds, (each) => alike(each, j));
    if (i >= 0 && clearBest(news, (each) => alike(i, each)) === j) origins[j] = i;
  }
  for (const [i, j] of bestInOrder(...unpaired(), scoreOf)) origins[j] = i;

  // What is left was both moved and changed, or else is new.
  const [lost, found] = unpaired();
  const pairs = lost.flatMap((i) => found.map((j) => ({ i, j, score: scoreOf(i, j) })));
  const used = new Set<number>();
  for (const { i, j } of pairs.filter(({ score }) => score > 2 * POSSIBLE).toSorted((a, b) => b.score - a.score)) {
    if (origins[j] >= 0 || used.has(i)) continue;
    origins[j] = i;
    used.add(i);
  }
  return origins;
}

/**
 * Maps each name that has gone from a record of definitions to the new name that it seems to have. That one's definition
 * is mostly the same, or is in the same place and somewhat alike.
 */
export function findRenames(before: object, after: object): Map<string, string> {
  const added = onlyIn(after, before);
  const pairs = onlyIn(before, after).flatMap((old) =>
    added.map(({ name, leaves, follows }) => {
      const shared = [...old.leaves].filter((leaf) => leaves.has(leaf)).length;
      const total = old.leaves.size + leaves.size;
      const score = (total === 0 ? 1 : (2 * shared) / total) + (follows === old.follows ? 0.4 : 0);
      return { from: old.name, to: name, score };
    }),
  );
  const renames = new Map<string, string>();
  for (const { from, to, score } of pairs.toSorted((a, b) => b.score - a.score)) {
    if (score > 0.6 && !renames.has(from) && ![...renames.values()].includes(to)) renames.set(from, to);
  }
  return renames;
}

/** The entries of `record` that `other` lacks, each with the last name before it that both have. */
function onlyIn(record: object, other: object): { name: string; leaves: Set<string>; follows?: string }[] {
  let follows: string | undefined;
  return Object.entries(record).flatMap(([name, value]) => {
    if (!Object.hasOwn(other, name)) return [{ name, leaves: new Set(leavesOf(value)), follows }];
    follows = name;
    return [];
  });
}

/** Each plain value inside `value`, with the key that holds it. */
function leavesOf(value: unknown, key = ''): string[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([inner, item]) => leavesOf(item, inner));
  const isList = Array.isArray(value) && value.some((item) => typeof item === 'object');
  return isList ? value.flatMap((item) => leavesOf(item, key)) : [`${key}:${fingerprint(value)}`];
}

/** A text that is equal for equal JSON values, whatever the order of their keys. */
function fingerprint(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(fingerprint).join()}]`;
  return isRecord(value) ? `{${partsOf(value).toSorted().join()}}` : JSON.stringify(value);
}

/** What no two items of a list may share: a node's id, or a blend's pair of cameras. */
export function identityOf(item: unknown): string | undefined {
  if (!isRecord(item)) return undefined;
  if (typeof item.id === 'string') return JSON.stringify(item.id);
  return typeof item.from === 'string' && typeof item.to === 'string'
    ? JSON.stringify([item.from, item.to])
    : undefined;
}

/** What decides the keys that a record may have: a node's or a transition's type, or the source of an input. */
export function kindOf(value: unknown): string {
  if (!isRecord(value)) return Array.isArray(value) ? 'list' : typeof value;
  for (const key of ['node', 'type']) if (typeof value[key] === 'string') return `${key} ${value[key]}`;
  return ['set', 'param', 'variable', 'from'].find((key) => typeof value[key] === 'string') ?? 'record';
}

/** From 0 for items that cannot be one item, up to 1 for equal ones. */
function likeness(a: unknown, b: unknown, aParts = partsOf(a), bParts = partsOf(b)): number {
  if (kindOf(a) !== kindOf(b)) return 0;
  const shared = aParts.filter((part) => bParts.includes(part)).length;
  return shared > 0 ? Math.max(3 * POSSIBLE, shared / Math.max(aParts.length, bParts.length)) : POSSIBLE;
}

function partsOf(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [JSON.stringify(value)];
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([key, item]) => `${JSON.stringify(key)}:${fingerprint(item)}`);
}

/** The one of `indices` that has more in common than any other, or -1. */
function clearBest(indices: number[], likenessOf: (index: number) => number): number {
  const scores = indices.map(likenessOf);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  const at = scores.indexOf(best);
  return best > POSSIBLE && at === scores.lastIndexOf(best) ? indices[at] : -1;
}

/** Maps each key that exactly one of `indices` has to that index. */
function uniqueKeys(indices: number[], keyOf: (index: number) => string | undefined): Map<string, number> {
  const found = new Map<string, number>();
  for (const index of indices) {
    const key = keyOf(index);
    if (key !== undefined) found.set(key, found.has(key) ? -1 : index);
  }
  return new Map([...found].filter(([, index]) => index >= 0));
}

/** For each index of a list, the nearest marks before it and after it, or -1 at an end. */
function neighbours(length: number, marks: Map<number, number>): [number, number][] {
  const places = Array.from({ length }, (): [number, number] => [-1, -1]);
  for (let i = 1; i < length; i++) places[i][0] = marks.get(i - 1) ?? places[i - 1][0];
  for (let i = length - 2; i >= 0; i--) places[i][1] = marks.get(i + 1) ?? places[i + 1][1];
  return places;
}

/** The pairs with the highest total score that keep the order of both lists (Needleman and Wunsch). */
function bestInOrder(olds: number[], news: number[], scoreOf: (i: number, j: number) => number): [number, number][] {
  const best = Array.from({ length: olds.length + 1 }, () => new Float64Array(news.length + 1));
  for (let a = olds.length - 1; a >= 0; a--) {
    for (let b = news.length - 1; b >= 0; b--) {
      best[a][b] = Math.max(best[a + 1][b], best[a][b + 1], best[a + 1][b + 1] + scoreOf(olds[a], news[b]));
    }
  }
  const pairs: [number, number][] = [];
  for (let a = 0, b = 0; a < olds.length && b < news.length;) {
    const score = scoreOf(olds[a], news[b]);
    if (score > 0 && best[a][b] === best[a + 1][b + 1] + score) pairs.push([olds[a++], news[b++]]);
    else if (best[a][b] === best[a + 1][b]) a++;
    else b++;
  }
  return pairs;
}
