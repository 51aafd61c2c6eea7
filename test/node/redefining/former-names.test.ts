import { describe, expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { at, createStage, definitions } from './stage.js';

/** Renames a parameter of a camera or a patch, with the inputs that it feeds. */
function renameParam(definition, from, to) {
  const text = JSON.stringify(definition)
    .replaceAll(`"param":"${from}"`, `"param":"${to}"`)
    .replace(`"${from}":{"type"`, `"${to}":{"type"`);
  Object.assign(definition, JSON.parse(text));
}

async function start() {
  const stage = await createStage({ selections: undefined });
  const { cameras, edit } = stage;
  const first = cameras.definitions;
  return {
    ...stage,
    hero: stage.spawn(4, 0, 0).target,
    undo: () => cameras.redefine(first),
    rename: (from, to) => edit((draft) => renameParam(draft.cameras.chase, from, to)),
    strip: () => edit((draft) => (draft.cameras.chase = at(4))),
  };
}

describe('a parameter that is removed', () => {
  test('has its value again when it is back', async () => {
    const { cameras, step, hero, edit, undo } = await start();
    cameras.activate('chase', { params: { hero, fov: 30 } });
    step();
    await edit((draft) => (draft.cameras.chase = at(9)));
    await edit((draft) => (draft.cameras.chase = at(8)));
    expect(step()).toMatchObject({ position: { x: 8 }, fov: 50 });
    await undo();
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 30 });
  });

  test('can still be set and given, with one warning, and those values count when it is back', async () => {
    const { cameras, step, hero, strip, undo, eventsOf } = await start();
    await strip();
    const chase = cameras.activate('chase', { params: { hero, fov: 30 } });
    for (const fov of [31, 32]) chase.set('fov', fov);
    expect(step().fov).toBe(50);
    expect(eventsOf('warning').map(({ code, message }) => [code, message])).toEqual(
      ['hero', 'fov'].map((name) => [
        'name-edited',
        expect.stringContaining(`"${name}" of "chase", which an edit has removed`),
      ]),
    );
    await undo();
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 32 });
  });

  test('lets no mistake through', async () => {
    const { cameras, strip } = await start();
    await strip();
    expect(() => cameras.activate('chase', { params: { fob: 1 } })).toThrow('has no such parameter');
    const chase = cameras.activate('chase');
    expect(() => chase.set('fob', 1)).toThrow('has no parameter "fob"');
    expect(() => chase.set('fov', 'wide')).toThrow('set("fov") on "chase"');
  });

  test('is not taken for another that comes in the same edit', async () => {
    const { cameras, step, hero, edit } = await start();
    const chase = cameras.activate('chase', { params: { hero, fov: 30 } });
    await edit(({ cameras: { chase: definition } }) => {
      definition.params = { hero: definition.params.hero, far: { type: 'number', default: 50 } };
      definition.nodes[2] = { node: 'lens', far: { param: 'far' } };
    });
    chase.set('fov', 20);
    expect(step()).toMatchObject({ fov: 50, far: 50 });
  });
});

describe('a parameter that is renamed', () => {
  test('keeps its value, even if it is required, and answers to all its names', async () => {
    const { cameras, step, hero, rename, undo } = await start();
    const chase = cameras.activate('chase', { params: { hero, fov: 30 } });
    step();
    await rename('hero', 'who');
    await rename('fov', 'zoom');
    await rename('zoom', 'angle');
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 30 });
    chase.set('fov', 35);
    expect(step().fov).toBe(35);
    cameras.activate('chase', { params: { hero, fov: 40 } });
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 40 });
    await undo();
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 40 });
  });

  test('is remembered while its camera is deleted', async () => {
    const { cameras, step, hero, rename, edit } = await start();
    await rename('hero', 'who');
    const renamed = cameras.definitions;
    await edit((draft) => delete draft.cameras.chase);
    await cameras.redefine(renamed);
    cameras.activate('chase', { params: { hero } });
    expectPosition(step(), [4, 0, 0]);
  });

  test('works for a patch', async () => {
    const { cameras, step, edit } = await start();
    cameras.activate('left');
    const lift = cameras.addPatch('lift', { params: { by: [0, 2, 0] } });
    await edit(({ patches }) => renameParam(patches.lift, 'by', 'up'));
    expectPosition(step(), [-10, 2, 0]);
    lift.set('by', [0, 3, 0]);
    cameras.addPatch('lift', { params: { by: [0, 4, 0] } });
    expectPosition(step(), [-10, 3 + 4, 0]);
  });

  test('works for selections and sequences, by name and by options', async () => {
    const { cameras, step, hero, rename, edit } = await start();
    await edit((draft) => (draft.selections = definitions().selections));
    await rename('hero', 'who');
    await rename('fov', 'zoom');
    const zones = cameras.select('zones', { subject: hero, params: { hero, fov: 20 } });
    expect(step()).toMatchObject({ position: { x: 4 }, fov: 20 });
    zones.set('fov', 25);
    expect(step().fov).toBe(25);
    cameras.select({ params: { hero }, rules: [{ camera: 'chase' }] }).set('fov', 28);
    expect(step().fov).toBe(28);
    const fov = [
      [0, 30],
      [2, 40],
    ];
    cameras.playSequence({
      context: 'cutscene',
      shots: [{ camera: 'chase', params: { hero }, duration: 2, keys: { fov } }],
    });
    expect(step(1)).toMatchObject({ position: { x: 4 }, fov: 35 });
  });
});

test("a variable that is removed can still be given, and the game's own define stays strict", async () => {
  const { cameras, step, edit } = await start();
  await edit((draft) => (draft.cameras.left.variables = { mood: { type: 'number' } }));
  await edit((draft) => delete draft.cameras.left.variables);
  cameras.activate('left', { variables: { mood: 1 } });
  expectPosition(step(), [-10, 0, 0]);
  await cameras.define('chase', at(1), { live: true });
  expect(() => cameras.activate('chase', { params: { fov: 1 } })).toThrow('has no such parameter');
});
