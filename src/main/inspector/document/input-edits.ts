// Writes the value of an input, a parameter or a setting, and finds what the saved definitions had for it.

import { isRecord, own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { same } from '../../core/same.js';
import { splitKey, stepAt, stepsIn } from '../common/pin-keys.js';
import { put } from '../common/records.js';
import type { Draft } from './camera-document.js';
import { declarationOf, definitionOf, writtenAt, type Owner } from './written.js';

type Step = Record<string, unknown>;

/**
 * Writes a value at a `GraphPin.key`, or at a setting such as `enter`. For a parameter, that sets its default.
 * @param value Undefined takes it out.
 */
export function writeAt(draft: Draft, owner: Owner, key: string, value: unknown): void {
  const { steps, name, param } = splitKey(key);
  const holder = param === undefined ? stepAt(definitionOf(draft, owner), steps) : declarationOf(draft, owner, param);
  if (!holder) throw new Error(`This is no longer in the ${owner.kind}`);
  put(holder, param === undefined ? name : 'default', value);
}

/** Finds a step in an older version of its list: by its id, else among those that are unchanged, else by its type. */
function olderIndex(now: readonly Step[], older: readonly Step[], index: number): number | undefined {
  const tests: ((a: Step, b: Step) => boolean)[] = [
    (a, b) => a.id !== undefined && a.id === b.id && a.node === b.node,
    same,
    (a, b) => a.node === b.node,
  ];
  // A step that is unchanged and in its place comes first, in case an edit has made another one just like it.
  const still = [...now.keys()].filter((i) => now.length === older.length && same(now[i], older[i]));
  const pairs = new Map(still.map((i) => [i, i]));
  const free = new Set([...older.keys()].filter((i) => !pairs.has(i)));
  for (const test of tests) {
    now.forEach((step, i) => {
      const found = pairs.has(i) ? undefined : [...free].find((j) => test(step, older[j]));
      if (found === undefined) return;
      pairs.set(i, found);
      free.delete(found);
    });
  }
  return pairs.get(index);
}

/**
 * Returns what `saved` has for the value at `key` in `now`, although nodes may have been added, removed or moved since.
 * It is undefined if the camera, the node or the parameter is new, so that there is nothing to go back to.
 */
export function savedAt(
  now: Definitions,
  saved: Definitions,
  owner: Owner,
  key: string,
): { value: unknown } | undefined {
  const { steps, name, param } = splitKey(key);
  if (param !== undefined) return declarationOf(saved, owner, param) && { value: writtenAt(saved, owner, key) };
  let [step, older] = [definitionOf(now, owner), definitionOf(saved, owner)];
  for (const { list, index } of stepsIn(steps)) {
    const [ours, theirs] = [step, older].map((each) => (each?.[list] ?? []) as Step[]);
    [step, older] = [ours[index], theirs[olderIndex(ours, theirs, index) ?? -1]];
  }
  return isRecord(older) ? { value: own(older, name) } : undefined;
}
