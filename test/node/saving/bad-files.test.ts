import { replay } from 'dollygrip/replay';
import { describe, expect, test } from 'vitest';
import { createSavedGame, solids, throughText, watchReplay } from '../../support/saved-game.js';
import { seeded } from '../../support/scene.js';
import { NODE_RIGS } from '../nodes/rigs.js';
import { camerasOf } from './games.js';

const JUNK = [undefined, null, true, 0, -1, 1, 2.5, 4096, 1e308, -1e308, '', 'NaN', '__proto__', [], [[]], {}];
const TRIES = 2;

/** A message that starts with where the fault is, and that no slip of ours has produced. */
const CLEAR =
  /^(snapshot|recording|cameras|contexts|clocks|blends|lens)\b(?!.*(Cannot read|is not (a function|iterable)))/;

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

/** Copies of the file with one value replaced, for each kind of place in it: list items count as one kind. */
function* damage(file) {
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
    for (let i = 0; i < TRIES; i++) {
      const [path, junk] = [paths, JUNK].map((list) => list[Math.floor(random() * list.length)]);
      const copy = structuredClone(file);
      path.slice(0, -1).reduce((value, key) => value[key], copy)[path.at(-1)] = junk;
      yield [JSON.stringify(copy), `${path.join('.')} = ${JSON.stringify(junk)}`];
    }
  }
}

function expectFinite({ position, quaternion, fov, near, far, aspect }, what) {
  const numbers = [...Object.values(position), ...Object.values(quaternion), fov, near, far, aspect];
  expect(numbers.every(Number.isFinite), what).toBe(true);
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
    if (kind === 'recording') await refuses({ ...file, frames: file.frames.slice(0, -1) }, 'cut off: 5 frames of 6');
    expect(await game.cameras.snapshot()).toEqual(game.snapshot);
  });

  test('is refused when foreign or newer', async () => {
    const { game, file, refuses } = await start();
    const other = kind === 'snapshot' ? game.recording : game.snapshot;
    for (const foreign of [undefined, null, 7, [], {}, '"text"', { asset: { version: '2.0' } }, other])
      await refuses(foreign, `this is not a dollygrip ${kind}`);
    await refuses('<!doctype html>', 'is not JSON');
    await refuses({ ...file, version: 2 }, 'reads version 1, not 2; update it');
    await refuses({ ...file, version: undefined }, 'reads version 1, not undefined');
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
  const outcomes = new Set();
  for (const [text, what] of damage(recording)) {
    const outcome = await replay(text)
      .then(watchReplay)
      .catch((error) => error);
    outcomes.add(outcome instanceof Error);
    if (outcome instanceof Error) expect(outcome.message, what).toMatch(CLEAR);
    else for (const pose of outcome) expectFinite(pose, what);
  }
  expect(outcomes.size).toBe(2);
}, 120_000);
