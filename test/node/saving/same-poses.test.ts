import { replay } from 'dollygrip/replay';
import { describe, expect, test } from 'vitest';
import { createSavedGame, expectSameFrames, watchReplay } from '../../support/saved-game.js';
import { seeded } from '../../support/scene.js';
import { GAMES } from './games.js';

const FRAMES = 120;
const SNAPSHOTS = 5;

describe.each(Object.keys(GAMES).map((title, i) => [title, i + 1] as const))('%s', (title, seed) => {
  const start = (more = {}) => createSavedGame({ seed, ...GAMES[title](), ...more });
  const random = seeded(seed);

  test('goes on the same from a snapshot, in a new service and in the same one', async () => {
    const game = await start();
    const [seen, saves] = [[], []];
    for (let i = 0; i < SNAPSHOTS; i++) {
      seen.push(...(await game.play(seen.length, seen.length + 1 + Math.floor(random() * 35))));
      saves.push({ frame: seen.length, text: JSON.stringify(await game.cameras.snapshot()) });
    }
    seen.push(...(await game.play(seen.length, seen.length + 40)));
    for (const [i, { frame, text }] of saves.entries()) {
      const next = i === 2 ? game : await start();
      await next.restore(text);
      expectSameFrames(await next.play(frame, frame + 40), seen.slice(frame, frame + 40));
    }
  });

  test('replays the same, from the start or from any frame', async () => {
    for (const from of [0, 20 + Math.floor(random() * 60)]) {
      const game = await start({ keys: false });
      await game.play(0, from);
      const recorder = await game.cameras.record();
      const seen = await game.play(from, FRAMES);
      const played = await replay(JSON.stringify(recorder.stop()), { inline: GAMES[title]().inline });
      expect(played.frameCount).toBe(FRAMES - from);
      expectSameFrames(await watchReplay(played), seen, { numbered: true });
    }
  });
});

test('the games reach the limit of blends, with references and frozen poses among them', async () => {
  const title = 'more blends than can be live';
  const game = await createSavedGame({ seed: Object.keys(GAMES).indexOf(title) + 1, ...GAMES[title]() });
  await game.play(0, 60);
  const text = JSON.stringify(await game.cameras.inspect());
  expect(text.match(/"blend"/g)).toHaveLength(32);
  expect(text).toMatch(/"reference".*"camera":null/);
  const next = await createSavedGame({ seed: 0, ...GAMES[title]() });
  await next.restore(await game.cameras.snapshot());
  expect(JSON.stringify(await next.cameras.inspect())).toBe(text);
});
