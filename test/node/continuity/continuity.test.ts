import { expect, test } from 'vitest';
import { findJump } from './jumps.js';

/** For a long run, set `CONTINUITY_SEEDS` to a few thousand. */
const SEEDS = Number(process.env.CONTINUITY_SEEDS ?? 60);

test('the picture never jumps without a cut, whatever is called when', { timeout: SEEDS * 2000 }, async () => {
  const jumps = [];
  for (let seed = 1; seed <= SEEDS; seed++) jumps.push(await findJump(seed, 6));
  expect(jumps.filter(Boolean)).toEqual([]);
});
