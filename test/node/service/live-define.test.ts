import { replay } from 'dollygrip/replay';
import { expect, test } from 'vitest';
import { defineNode, pin } from '../../../src/worker/index.js';
import { watchReplay } from '../../support/saved-game.js';
import { createScene, DT, expectPosition, expectRotation } from '../../support/scene.js';

const LIVE = { live: true };
const hero = { type: 'target', required: true };
const follow = { node: 'follow', target: { param: 'hero' }, halfLife: 0.25 };
const chase = (distance, before = [], params = {}) => ({
  params: { ...params, hero },
  nodes: [...before, follow, { node: 'lookInput' }, { node: 'boom', offset: [0, 0, distance] }],
});
const fixed = (position, params = {}) => ({ params, nodes: [{ node: 'fixedPose', position }] });
const placed = (params) => fixed({ param: 'place' }, params);
const place = (x) => ({ type: 'point', default: [x, 0, 0] });

test('a camera keeps its handle, heading and damping, though nodes and parameters come before its own', async () => {
  const { cameras, spawn, step, events } = await createScene({ cameras: { chase: chase(5) } });
  const { object, target } = spawn();
  const handle = cameras.activate('chase', { params: { hero: target } });
  step();
  cameras.look(90, 0);
  const run = () => ((object.position.z += 6 * DT), step());
  for (let i = 0; i < 29; i++) run();
  const fov = { type: 'number', default: 70 };
  await cameras.define('chase', chase(8, [{ node: 'lens', fov: { param: 'fov' } }], { fov }), LIVE);
  const pose = run();

  // After two half-lives the lag is three quarters of speed × halfLife / ln 2.
  expectPosition(pose, [8, 0, 3 - (0.75 * 6 * 0.25) / Math.LN2]);
  expectRotation(pose, [90, 0, 0]);
  expect(pose).toMatchObject({ fov: 70, cut: false });
  handle.set('fov', 40);
  expect(run().fov).toBe(40);
  expect(events.map(({ type }) => type)).toEqual(['activated']);
});

test('a value that the game gave stays, even in the same frame; a default follows the definition', async () => {
  const { cameras, step } = await createScene({ cameras: { a: placed({ place: place(1) }) } });
  const views = [cameras, cameras.addView(), cameras.addView()];
  views[0].activate('a');
  views[1].activate('a', { params: { place: [1, 0, 0] } });
  const third = views[2].activate('a');
  step();
  third.set('place', [7, 0, 0]);
  await cameras.define('a', placed({ other: place(9), place: place(2) }), LIVE);
  step();
  expect(views.map((view) => view.read().position.x)).toEqual([2, 1, 7]);
});

test('a blend and a modifier go on', async () => {
  const lensed = (x) => ({ nodes: [...fixed([x, 0, 0]).nodes, { node: 'lens', fov: 50 }] });
  const { cameras, step, eventsOf } = await createScene({ cameras: { a: lensed(0), b: lensed(10) } });
  cameras.activate('a');
  cameras.addModifier({ node: 'lens', inputs: { fov: 30 }, duration: 0 });
  step();
  cameras.activate('b', { transition: { type: 'linear', duration: 1 } });
  step(0.25);
  await cameras.define('a', lensed(-4), LIVE);
  await cameras.define('b', lensed(20), LIVE);
  const pose = step(0.25);
  expectPosition(pose, [8, 0, 0]);
  expect(pose.fov).toBeCloseTo(30, 9);
  step(0.5);
  expect(eventsOf('blendFinished')).toMatchObject([{ interrupted: false }]);
});

test('a buried camera, and a rule that has yet to run, take it too', async () => {
  const definitions = { a: fixed([1, 0, 0]), b: fixed([2, 0, 0]), menu: fixed([9, 0, 0]) };
  const { cameras, step } = await createScene({ cameras: definitions, contexts: ['gameplay', 'menu'] });
  const selection = cameras.select({ rules: [{ camera: 'a' }, { camera: 'b', when: 'aim' }] });
  step();
  cameras.activate('menu', { context: 'menu' });
  step();
  await cameras.define('a', fixed([3, 0, 0]), LIVE);
  await cameras.define('b', fixed([4, 0, 0]), LIVE);
  cameras.pop();
  expect(step().position.x).toBe(3);
  selection.setState('aim');
  expect(step().position.x).toBe(4);
});

test("a shot's keys follow their parameter, which cannot be taken away", async () => {
  const { cameras, step } = await createScene({
    cameras: { a: placed({ place: place(0) }) },
    contexts: ['game', 'film'],
  });
  const keys = {
    place: [
      [0, [0, 0, 0]],
      [4, [8, 0, 0]],
    ],
  };
  cameras.playSequence({ context: 'film', shots: [{ camera: 'a', duration: 4, keys }] });
  step(1);
  await expect(cameras.define('a', fixed([1, 1, 1]), LIVE)).rejects.toThrow(/playing sequence.*keys\.place/);
  await cameras.define('a', placed({ other: place(5), place: place(0) }), LIVE);
  expectPosition(step(1), [4, 0, 0]);
});

test('a watch follows its output, and holds its value once that has gone', async () => {
  const gap = (x) => ({ node: 'remap', id: 'gap', value: 0, curve: [[0, x]] });
  const { cameras, step } = await createScene({ cameras: { a: { nodes: [gap(3)] } } });
  const handle = cameras.activate('a');
  const watch = handle.watch('gap.value');
  step();
  await cameras.define('a', { nodes: [{ ...gap(1), id: 'other' }, gap(4)] }, LIVE);
  step();
  expect(watch.value).toBe(4);
  await cameras.define('a', { nodes: [] }, LIVE);
  step();
  expect(watch.value).toBe(4);
  expect(() => handle.watch('gap.value')).toThrow(/has no variable/);
});

test('nodes keep their state by id when they swap places, and only a new one starts', async () => {
  const count = defineNode({
    inputs: { from: pin.number(), scale: pin.number() },
    state: { n: pin.number() },
    start: ({ from, state }) => void (state.n = from),
    tick: ({ scale, state }, pose) => void (pose.position.x += ++state.n * scale),
  });
  const [a, b, c] = [1, 10, 100].map((scale, i) => ({ node: 'count', id: `n${i}`, from: 2 * i, scale }));
  const { cameras, step } = await createScene({
    inline: () => ({ nodes: { count } }),
    cameras: { a: { nodes: [a, b] } },
  });
  cameras.activate('a');
  expect(step().position.x).toBe(31);
  await cameras.define('a', { nodes: [c, b, a] }, LIVE);
  expect(step().position.x).toBe(542);
});

test.each([
  [fixed('here'), LIVE, /position/],
  [placed({ place: place(5), hero }), LIVE, /params\.hero: this is required, and a live camera has no value/],
  [
    { params: { size: { type: 'number' } }, nodes: [{ node: 'lens', fov: { param: 'size' } }] },
    LIVE,
    /live camera's value/,
  ],
  [fixed([5, 0, 0]), { live: 1 }, /options\.live/],
  [fixed([5, 0, 0]), { lve: true }, /did you mean "live"/],
])('a refused definition changes nothing (%#)', async (definition, options, message) => {
  const { cameras, step } = await createScene({
    cameras: { a: placed({ place: place(1), size: { type: 'number' } }) },
  });
  const handle = cameras.activate('a', { params: { size: 500 } });
  await expect(cameras.define('a', definition, options)).rejects.toThrow(message);
  handle.set('place', [2, 0, 0]);
  expect(step().position.x).toBe(2);
  cameras.activate('a');
  expect(step().position.x).toBe(1);
});

test('a snapshot and a recording hold it', async () => {
  const lensed = (distance, fov) =>
    chase(distance, [{ node: 'lens', fov: { param: 'fov' } }], { fov: { type: 'number', default: fov } });
  const { cameras, spawn, step } = await createScene({ cameras: { chase: lensed(5, 40) } });
  const { object, target } = spawn();
  const run = () => ((object.position.x += 0.1), cameras.look(1, 0), step());
  cameras.activate('chase', { params: { hero: target } });
  run();
  const recorder = await cameras.record();
  const seen = [run()];
  await cameras.define('chase', lensed(6, 45), LIVE);
  seen.push(run());
  const second = cameras.activate('chase', {
    params: { hero: target, fov: 60 },
    transition: { type: 'linear', duration: 1 },
  });
  second.set('hero', spawn(0, 3, 0).target);
  await cameras.define('chase', chase(7), LIVE);
  await cameras.define('chase', lensed(8, 20), LIVE);
  seen.push(run(), run());
  const shown = ({ position, quaternion, fov }) => ({ position, quaternion, fov });
  const replayed = await watchReplay(await replay(JSON.stringify(recorder.stop())));
  expect(replayed.map(shown)).toEqual(seen.map(shown));
  expect(seen.map(({ fov }) => Math.round(fov))).toEqual([40, 45, 20, 20]);

  const snapshot = await cameras.snapshot();
  const next = step();
  await cameras.restore(JSON.parse(JSON.stringify(snapshot)));
  expect(shown(step())).toEqual(shown(next));
});
