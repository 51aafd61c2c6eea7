import { readFileSync } from 'node:fs';
import { replay } from 'dollygrip/replay';
import { describe, expect, test } from 'vitest';
import { createSavedGame, solids, throughText, watchReplay } from '../../support/saved-game.js';
import { NODE_RIGS } from '../nodes/rigs.js';
import { CLEAR, damage, expectFinite, expectRefusedOrFinite } from './damage.js';
import { camerasOf } from './games.js';

async function createFiles() {
  const { collisionPush, lookAt } = NODE_RIGS;
  const game = await createSavedGame({
    seed: 5,
    cameras: camerasOf({ collisionPush, lookAt }),
    colliders: solids().slice(1, 4),
    transitions: () => ['inertialized', 'smooth'].map((type) => ({ type, duration: 2 })),
    rates: { activate: 0.5, pop: 0.2, set: 0.9, warp: 0.2, cut: 0, freeze: 0.2, shift: 0.2 },
  });
  await game.play(0, 4);
  const recorder = await game.cameras.record();
  await game.play(4, 8);
  game.added[0].remove();
  await game.play(8, 10);
  return { ...game, snapshot: throughText(await game.cameras.snapshot()), recording: throughText(recorder.stop()) };
}

describe.each(['snapshot', 'recording'])('a %s', (kind) => {
  async function start() {
    const game = await createFiles();
    const open = (file) => (kind === 'snapshot' ? game.cameras.restore(file) : replay(file));
    const refuses = (file, message) => expect(open(file)).rejects.toThrow(message);
    return { game, file: game[kind], open, refuses };
  }

  test('is refused when cut off anywhere', async () => {
    const { game, file, refuses } = await start();
    const text = JSON.stringify(file);
    const ends = [...new Set(text)].flatMap((sign) => [text.indexOf(sign), text.lastIndexOf(sign)]);
    for (const end of ends) await refuses(text.slice(0, end), `${kind}: this is cut off`);
    if (kind === 'recording') await refuses({ ...file, blocks: [] }, 'cut off: 0 frames of 6');
    expect(await game.cameras.snapshot()).toEqual(game.snapshot);
  });

  test('is refused when foreign or newer', async () => {
    const { game, file, refuses } = await start();
    const other = kind === 'snapshot' ? game.recording : game.snapshot;
    for (const foreign of [undefined, null, 7, [], {}, '"text"', { asset: { version: '2.0' } }, other])
      await refuses(foreign, `this is not a dollygrip ${kind}`);
    await refuses('<!doctype html>', 'is not JSON');
    const known = kind === 'snapshot' ? '1' : '1 or 2';
    await refuses({ ...file, version: file.version + 1 }, `reads version ${known}, not ${file.version + 1}; update it`);
    await refuses({ ...file, version: undefined }, `reads version ${known}, not undefined`);
    expect(await game.cameras.snapshot()).toEqual(game.snapshot);
  });

  test('opens after an editor has added a byte order mark and Windows line ends', async () => {
    const { file, open } = await start();
    const opened = await open(`\uFEFF${JSON.stringify(file, null, 1).replaceAll('\n', '\r\n')}\r\n`);
    if (kind === 'snapshot') expect(opened).toHaveLength(file.views[0].cameras.length);
    else expect(await watchReplay(opened)).toHaveLength(6);
  });
});

test('a damaged snapshot is refused with nothing changed, or gives finite poses', async () => {
  const { cameras, snapshot, step, events } = await createFiles();
  expect(snapshot.views[0].tree.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['blend', 'reference']));
  let before = JSON.stringify(await cameras.snapshot());
  const outcomes = new Set();
  for (const [text, what] of damage(snapshot)) {
    events.length = 0;
    const error = await cameras.restore(text).then(
      () => null,
      (reason) => reason,
    );
    outcomes.add(error === null);
    await cameras.settled();
    if (error) {
      expect(error.message, what).toMatch(CLEAR);
      expect([JSON.stringify(await cameras.snapshot()) === before, events], what).toEqual([true, []]);
      continue;
    }
    for (const dt of [0, 0.02, 0.02]) expectFinite(step(dt), what);
    cameras.pop({ transition: { type: 'inertialized' } });
    for (const dt of [0.02, 0.02, 5]) expectFinite(step(dt), what);
    before = JSON.stringify(await cameras.snapshot());
  }
  expect(outcomes.size).toBe(2);
}, 120_000);

test('a damaged recording is refused, or gives finite poses', async () => {
  const { recording } = await createFiles();
  await expectRefusedOrFinite(damage(recording));
}, 120_000);

test('so is one of version 1', async () => {
  const file = JSON.parse(readFileSync(new URL('../../samples/recording-v1.json', import.meta.url), 'utf8'));
  await expect(replay({ ...file, frames: file.frames.slice(0, -1) })).rejects.toThrow('cut off: 3 frames of 4');
  await expectRefusedOrFinite(damage(file, 1));
}, 120_000);

test('damage to packed frames is named', async () => {
  const { recording } = await createFiles();
  const [{ data, calls }] = recording.blocks;
  const cases: [object, string][] = [
    [{ data: data.slice(0, -8) }, '.data: this is damaged: its checksum does not match'],
    [{ data: (data[0] === 'A' ? 'B' : 'A') + data.slice(1) }, '.data: this is damaged: its checksum does not match'],
    [{ data: `${data}…` }, '.data: this is damaged: it is not Base64'],
    [{ calls: calls.slice(0, -1) }, ': this is damaged: its calls and frames do not match its data'],
    [
      { calls: calls.with(0, { call: 'move', numbers: 1e9 }) },
      '.calls[0].numbers: expected a whole number from 1 to 12',
    ],
  ];
  for (const [change, message] of cases) {
    const damaged = { ...recording, blocks: [{ ...recording.blocks[0], ...change }] };
    await expect(replay(damaged).then(watchReplay)).rejects.toThrow(`recording.blocks[0]${message}`);
  }
});
