import { replay } from 'dollygrip/replay';
import { expect } from 'vitest';
import { watchReplay } from '../../support/saved-game.js';
import { seeded } from '../../support/scene.js';

const JUNK = [undefined, null, true, 0, -1, 1, 2.5, 4096, 1e308, -1e308, '', 'NaN', '__proto__', [], [[]], {}];

/** A message that starts with where the fault is, and that no slip of ours has produced. */
export const CLEAR =
  /^(snapshot|recording|cameras|contexts|clocks|blends|lens)\b(?!.*(Cannot read|is not (a function|iterable)))/;

/** Copies of the file with one value replaced, for each kind of place in it: list items count as one kind. */
export function* damage(file, tries = 2) {
  const random = seeded(9);
  const places = new Map();
  const walk = (value, path, kind) => {
    if (path.length > 0) places.set(kind, [...(places.get(kind) ?? []), path]);
    if (typeof value !== 'object' || value === null) return;
    // A recording's snapshot is read by the same code as any other.
    if (path.at(-1) === 'snapshot') return;
    for (const [key, item] of Object.entries<any>(value))
      walk(item, [...path, key], `${kind}.${Array.isArray(value) ? (item?.call ?? '') : key}`);
  };
  walk(file, [], '');
  for (const paths of places.values()) {
    for (let i = 0; i < tries; i++) {
      const [path, junk] = [paths, JUNK].map((list) => list[Math.floor(random() * list.length)]);
      const copy = structuredClone(file);
      path.slice(0, -1).reduce((value, key) => value[key], copy)[path.at(-1)] = junk;
      yield [JSON.stringify(copy), `${path.join('.')} = ${JSON.stringify(junk)}`];
    }
  }
}

export function expectFinite({ position, quaternion, fov, near, far, aspect }, what) {
  const numbers = [...Object.values(position), ...Object.values(quaternion), fov, near, far, aspect];
  expect(numbers.every(Number.isFinite), what).toBe(true);
}

/** Each damaged recording is refused clearly or gives finite poses, and both happen. */
export async function expectRefusedOrFinite(recordings) {
  const outcomes = new Set();
  for (const [text, what] of recordings) {
    const outcome = await replay(text)
      .then(watchReplay)
      .catch((error) => error);
    outcomes.add(outcome instanceof Error);
    if (outcome instanceof Error) expect(outcome.message, what).toMatch(CLEAR);
    else for (const pose of outcome) expectFinite(pose, what);
  }
  expect(outcomes.size).toBe(2);
}
