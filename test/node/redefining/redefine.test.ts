import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import { describe, expect, test } from 'vitest';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { expectPosition } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';
import { at, createStage, definitions, renameCamera } from './stage.js';

describe('cameras', () => {
  test('one that is running takes a change, and keeps its state', async () => {
    const { cameras, spawn, step, edit } = await createStage();
    const { object, target } = spawn();
    const chase = cameras.activate('chase', { params: { hero: target } });
    step();
    object.position.x = 8;
    target.warp();
    step(0);
    object.position.x = 16;
    step(0);
    await edit((draft) => (draft.cameras.chase.params.fov.default = 30));
    const pose = step(1);
    expectPosition(pose, [12, 0, 0]);
    expect([pose.fov, chase.alive]).toEqual([30, true]);
  });

  test('one that is removed runs on, is saved whole, and takes changes again when it is back', async () => {
    const { cameras, step, edit } = await createStage();
    await edit((draft) => (draft.cameras.extra = at(3)));
    cameras.activate('extra');
    await edit((draft) => delete draft.cameras.extra);
    expectPosition(step(), [3, 0, 0]);
    expect(() => cameras.activate('extra')).toThrow('there is no camera "extra"');
    await cameras.restore(await cameras.snapshot());
    expectPosition(step(), [3, 0, 0]);
    await edit((draft) => (draft.cameras.extra = at(4)));
    expectPosition(step(), [4, 0, 0]);
  });

  test('a rename takes along what names it, and what is running', async () => {
    const { cameras, step, edit } = await createStage({ blends: [{ from: 'left', to: 'right', transition: 'cut' }] });
    cameras.activate('left');
    step();
    await edit((draft) => renameCamera(draft, 'left', '__proto__'));
    await edit((draft) => (draft.cameras.__proto__.nodes[0].position[0] = -7));
    expectPosition(step(), [-7, 0, 0]);
    expect((await cameras.inspect()).stack[0].running).toBe('__proto__');
    expect(Object.keys(cameras.definitions.cameras)).toEqual(['__proto__', 'right', 'chase', 'crane']);
  });

  test('one that the game defines meanwhile stays', async () => {
    const { cameras, edit } = await createStage();
    await edit((draft) => (draft.cameras.left = at(1)));
    const edited = edit((draft) => Object.assign(draft.cameras, { left: at(2), right: at(3), a: at(4), b: at(5) }));
    await new Promise((resolve) => setImmediate(resolve));
    await Promise.all([edited, cameras.define('late', at(9))]);
    expect(cameras.definitions.cameras).toMatchObject({ left: at(2), late: at(9) });
  });
});

describe('patches', () => {
  test('a running one takes a change, and keeps its age and its values', async () => {
    const { cameras, step, edit } = await createStage();
    cameras.activate('left');
    const lift = cameras.addPatch('lift', { params: { by: [0, 2, 0] } });
    expectPosition(step(1), [-10, 2, 0]);
    await edit(({ patches }) => {
      patches.lift.params = { fov: { type: 'number', default: 10 }, ...patches.lift.params };
      patches.lift.nodes[0].fov = { param: 'fov' };
      Object.assign(patches.lift, { duration: 2, fadeOut: 2 });
    });
    lift.set('fov', 20);
    expect(step(1).fov).toBe(70);
    expectPosition(step(1), [-10, 1, 0]);
    step(1);
    expect(lift.alive).toBe(false);
  });

  test('one can be added, and a running one fades out when it is removed', async () => {
    const { cameras, step, edit } = await createStage({ patches: undefined });
    cameras.activate('left');
    await edit((draft) => (draft.patches = { lift: { ...definitions().patches.lift, fadeOut: 2 } }));
    const lift = cameras.addPatch('lift', { params: { by: [0, 4, 0] } });
    expectPosition(step(), [-10, 4, 0]);
    await edit((draft) => delete draft.patches);
    expect([lift.alive, cameras.layers]).toEqual([false, []]);
    expect(() => cameras.addPatch('lift')).toThrow('there is no patch "lift"');
    expectPosition(step(0), [-10, 4, 0]);
    const snapshot = await cameras.snapshot();
    expectPosition(step(1), [-10, 2, 0]);
    expectPosition(step(1), [-10, 0, 0]);

    await cameras.restore(snapshot);
    expectPosition(step(1), [-10, 2, 0]);
    const [{ instances }] = (await openModel(cameras).refresh()).views;
    expect(instances.map(({ name }) => name)).toEqual(['left', 'lift']);
  });

  test('one with no fade of its own takes 0.2 s when it is removed, in a new worker too', async () => {
    const { workers, options } = standIns();
    const { cameras, edit } = await createStage(options);
    const step = async (dt) => (cameras.submit(dt), await cameras.settled(), cameras.read());
    cameras.activate('left');
    cameras.addPatch('lift', { fadeOut: 0 });
    await edit((draft) => delete draft.patches);
    await step(0.05);
    workers[0].capture();
    await step(0);
    workers[0].crash();
    expectPosition(await step(0.05), [-10, 0.5, 0]);
  });

  test('one that is renamed runs on, and takes later changes', async () => {
    const { cameras, step, edit } = await createStage();
    cameras.activate('left');
    const lift = cameras.addPatch('lift', { params: { by: [0, 2, 0] } });
    step();
    await edit((draft) => (draft.patches = { raise: draft.patches.lift }));
    expectPosition(step(1), [-10, 2, 0]);
    expect([lift.alive, lift.name, (await cameras.inspect()).patches[0].patch]).toEqual([true, 'raise', 'raise']);
    await cameras.restore(await cameras.snapshot());
    await edit((draft) => (draft.patches.raise.nodes[0].fov = 10));
    expect(step()).toMatchObject({ position: { y: 2 }, fov: 60 });
  });
});

test('a new blend counts for calls after it, and not for those before', async () => {
  const { cameras, step, edit } = await createStage();
  const blends = ['left', 'right'].map((from, i, all) => ({
    from,
    to: all[1 - i],
    transition: { type: 'linear', duration: 2 },
  }));
  cameras.activate('left');
  step();
  cameras.activate('right');
  await edit((draft) => (draft.blends = blends));
  expectPosition(step(0.5), [10, 0, 0]);
  cameras.activate('left');
  expectPosition(step(0.5), [5, 0, 0]);
});

test('running cameras take the default lens, and give it back', async () => {
  const { cameras, step, edit } = await createStage();
  cameras.activate('left');
  step();
  await edit((draft) => (draft.lens = { fov: 35, far: 90 }));
  expect(step()).toMatchObject({ fov: 35, near: 0.1, far: 90 });
  await edit((draft) => delete draft.lens);
  expect(step()).toMatchObject({ fov: 50, near: 0.1, far: 2000 });
});

describe('contexts', () => {
  test('one can be added, and taken away while it is not in use', async () => {
    const { cameras, step, edit } = await createStage();
    cameras.activate('left');
    await edit((draft) => draft.contexts.splice(1, 0, 'map'));
    cameras.activate('right', { context: 'map' });
    expectPosition(step(), [10, 0, 0]);
    const remove = () => edit((draft) => draft.contexts.splice(1, 1));
    await expect(remove()).rejects.toMatchObject({
      needsRestart: true,
      message: expect.stringContaining('"map" is in use'),
    });
    cameras.pop();
    step();
    await remove();
    expect(() => cameras.activate('right', { context: 'map' })).toThrow('there is no context "map"');
  });

  test('one that is running changes its clock', async () => {
    const { cameras, edit } = await createStage();
    const intro = cameras.playSequence('intro');
    cameras.submit(0, 1);
    await edit((draft) => (draft.clocks = { cutscene: 'real' }));
    cameras.submit(0, 1);
    expectPosition(cameras.read(), [0, 2, 0]);
    expect(intro.time).toBe(1);
  });
});

test.each([
  [(draft) => (draft.cameras.right.nodes[0].node = 'fixd'), 'cameras.right.nodes[0]', undefined],
  [(draft) => (draft.patches.lift.until = { param: 'x' }), 'patches.lift.until.param', undefined],
  [(draft) => (draft.lens.near = 5000), 'lens.far', undefined],
  [(draft) => (draft.blends = [{ from: 'left', to: 'gone', transition: 'cut' }]), 'blends[0].to', undefined],
  [(draft) => delete draft.cameras.right, 'selections.zones.rules[1].camera', undefined],
  [(draft) => (draft.cameras.crane = at(0)), 'sequences.intro.shots[0].keys.at', undefined],
  [(draft) => draft.contexts.pop(), 'sequences.intro.context', undefined],
  [(draft) => (draft.clocks = { menu: 'real' }), 'clocks.menu', undefined],
  [(draft) => (draft.blend = []), 'did you mean "blends"?', undefined],
  [(draft) => (draft.contexts[0] = 'main'), 'the base context, "gameplay", cannot change', true],
  [
    (draft) => (draft.cameras.left.params = { foe: { type: 'target', required: true } }),
    'cameras.left.params.foe',
    true,
  ],
  [(draft) => (draft.patches.lift.params.foe = { type: 'target', required: true }), 'patches.lift.params.foe', true],
])('a set that is refused changes nothing: %# %s', async (spoil, problem, needsRestart) => {
  const { cameras, step, edit } = await createStage();
  cameras.activate('left');
  cameras.addPatch('lift');
  const [pose, before] = [step(), cameras.definitions];
  const error = await edit((draft) => {
    draft.cameras.left = at(1);
    draft.lens = { fov: 20 };
    spoil(draft);
  }).catch((thrown) => thrown);
  expect([error.message, error.needsRestart]).toEqual([expect.stringContaining(problem), needsRestart]);
  expect(cameras.definitions).toBe(before);
  expect(step()).toMatchObject({ position: pose.position, fov: 50 });
});

test('a mistake in a file is reported at its line', async () => {
  const { cameras } = await createStage();
  const text = formatCameraFile(definitions()).replace('"camera": "left"', '"camera": "lift"');
  const line = text.split('\n').findIndex((each) => each.includes('"camera": "lift"')) + 1;
  await expect(cameras.redefine(parseCameraFile(text, 'a.json'))).rejects.toThrow(`a.json:${line}:`);
});

test('equal definitions change nothing, and only what differs is compiled', async () => {
  const { cameras, edit } = await createStage();
  const [before, types] = [cameras.definitions, new Map(cameras.core.types.byName)];
  await cameras.redefine(definitions());
  expect(cameras.definitions).toBe(before);
  await edit((draft) => (draft.cameras.left = at(1)));
  expect(
    [...types].filter(([name, type]) => cameras.core.types.byName.get(name) !== type).map(([name]) => name),
  ).toEqual(['left']);
});

test('a long drag leaves nothing behind, in this worker or for the next', async () => {
  const { workers, options } = standIns();
  const { cameras, spawn, edit } = await createStage(options);
  const hero = spawn().target;
  const frame = () => (cameras.submit(1 / 60), cameras.settled());
  cameras.select('zones', { subject: hero, params: { hero } });
  cameras.addPatch('lift');
  await frame();
  const { core } = cameras;
  const sizes = () => [
    workers.at(-1).host.engine.runtime.library.cameras.size,
    core.cameras.byHandle.size,
    core.cameras.watches.size,
  ];
  const [types, ...handles] = sizes();
  for (let i = 1; i <= 40; i++) {
    await edit((draft) => {
      draft.cameras.right = at(i);
      draft.patches.lift.fadeOut = i;
      draft.lens = { fov: i % 5 ? 20 + i : -1 };
      draft.selections.zones.rules[0].camera = i % 2 ? 'chase' : 'left';
    }).catch(() => {});
    await frame();
  }
  expect(sizes()).toEqual([types, ...handles]);
  workers[0].capture();
  await frame();
  workers[0].crash();
  await frame();
  // A new worker has the types of the start, and the newest camera and patch.
  expect(sizes()).toEqual([types + 2, ...handles]);
});
