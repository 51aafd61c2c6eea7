import { expect, test, vi } from 'vitest';
import { PreviewPlayer } from '../../../src/main/inspector/preview/player.js';
import { createScene, expectPosition } from '../../support/scene.js';

const linear = (duration) => ({ type: 'linear', duration });
const follower = (name, y) => ({
  params: { [name]: { type: 'target', required: true } },
  nodes: [{ node: 'follow', target: { param: name }, offset: [0, y, 0] }],
});
const options = {
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    chase: follower('hero', 1),
    above: follower('who', 9),
    /** Moves along x at 2 m/s. */
    dolly: {
      params: { at: { type: 'point', default: [0, 5, 0] } },
      nodes: [
        { node: 'fixedPose', position: { param: 'at' } },
        { node: 'glide', velocity: [2, 0, 0], space: 'world' },
      ],
    },
  },
  sequences: {
    intro: {
      context: 'cutscene',
      exit: linear(1),
      shots: [
        { camera: 'dolly', duration: 2 },
        { camera: 'dolly', params: { at: [100, 5, 0] }, duration: 2, transition: linear(1) },
      ],
    },
  },
};
const INTRO = { kind: 'sequence', name: 'intro' } as const;
const HOME = [-8, 1, 0] as [number, number, number];

async function start() {
  const scene = await createScene(options);
  const { cameras } = scene;
  const { target } = scene.spawn(-8, 0, 0);
  cameras.activate('chase', { params: { hero: target } });
  scene.step();
  const ends = [];
  const player = new PreviewPlayer(cameras, (why) => ends.push(why));
  return {
    ...scene,
    player,
    ends,
    stack: async () => (await cameras.inspect()).stack.map(({ context }) => context),
    edit(change) {
      const draft = structuredClone(cameras.definitions);
      change(draft);
      return cameras.redefine(draft);
    },
  };
}

test("it scrubs, holds at the very end, and leaves the game's stack and listeners alone", async () => {
  const { player, step, stack, ends, events } = await start();
  events.length = 0;
  player.show(INTRO, 0, false, 2.5);
  expectPosition(step(), [(5 + 101) / 2, 5, 0]);
  player.show(INTRO, 0, false, 99);
  for (let i = 0; i < 3; i++) expectPosition(step(), [104, 5, 0]);
  expect(player.time).toBeCloseTo(4, 9);
  player.stop();
  expectPosition(step(), HOME);
  expect([await stack(), ends, events]).toEqual([['gameplay'], [], []]);
});

test('it plays to the end and leaves by the exit, or loops', async () => {
  const { player, step, ends } = await start();
  player.looping = true;
  player.show(INTRO, 0, true, 3.5);
  expectPosition(step(0.5), [104, 5, 0]);
  expectPosition(step(0.5), [1, 5, 0]);
  player.looping = false;
  step(3.5);
  // Half a second into the exit, the last shot has reached 105.
  expectPosition(step(0.5), [(105 - 8) / 2, 3, 0]);
  expect([player.showing, ends]).toEqual([undefined, [undefined]]);
});

test('it follows an edit at the same moment, even one that a playing sequence would refuse', async () => {
  const { player, step, edit, ends } = await start();
  await edit((draft) => (draft.sequences.intro.shots[0].keys = { at: [[0, [0, 7, 0]]] }));
  player.show(INTRO, 0, false, 1.5);
  expectPosition(step(), [3, 7, 0]);
  await edit((draft) => {
    draft.sequences.intro.shots = [{ camera: 'dolly', duration: 2 }];
    draft.cameras.dolly = { nodes: [{ node: 'glide', start: [0, 0, 0], velocity: [0, 0, 4], space: 'world' }] };
  });
  expectPosition(step(), [0, 0, 6]);
  await edit((draft) => delete draft.sequences);
  expectPosition(step(), HOME);
  expect(ends).toEqual(['There is no sequence "intro" to preview.']);
});

test("the game's cut-scene waits under it, and one that the game starts ends it", async () => {
  const { cameras, player, step, stack, ends } = await start();
  const own = cameras.playSequence('intro');
  step(1);
  player.show({ kind: 'camera', name: 'above' }, 0, true);
  step(0);
  expectPosition(step(5), [-8, 9, 0]);
  player.stop();
  expectPosition(step(0.5), [3, 5, 0]);
  expect(own.alive).toBe(true);

  player.show({ kind: 'camera', name: 'above' }, 0, true);
  step();
  cameras.playSequence('intro');
  step(0);
  expectPosition(step(0.5), [1, 5, 0]);
  expect([player.showing, ends.length, await stack()]).toEqual([undefined, 1, ['gameplay', 'cutscene']]);
});

test('a target can be picked, and is right in the first frame', async () => {
  const { player, step, spawn } = await start();
  const { target } = spawn(30, 0, 0);
  expect(player.filler.choices(0).map(([, name]) => name)).toEqual(['hero', 'target 2']);
  player.show({ kind: 'camera', name: 'above' }, 0, true);
  step();
  player.pick('who', target);
  expectPosition(step(), [30, 9, 0]);
});

test('with nothing tracked, it says so and starts nothing', async () => {
  const { cameras } = await createScene(options);
  const player = new PreviewPlayer(cameras, () => {});
  expect(() => player.show({ kind: 'camera', name: 'above' }, 0, true)).toThrow('needs a target for "who"');
  expect(player.showing).toBeUndefined();
});

test('it plays by the wall clock while the frames of the game last no time', async () => {
  const { player, step } = await start();
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  player.show(INTRO, 0, true, 0);
  const poses = Array.from({ length: 11 }, () => ((now += 50), step(0)));
  vi.restoreAllMocks();
  expectPosition(poses[10], [1, 5, 0]);
});

test('places stay as written after the origin has shifted', async () => {
  const { cameras, player, step } = await start();
  cameras.shiftOrigin([40, 0, 0]);
  player.show(INTRO, 0, false, 3);
  expectPosition(step(), [62, 5, 0]);
});

test('a preview that comes back with a snapshot is ended', async () => {
  const { cameras, player, step, stack } = await start();
  player.show(INTRO, 0, false, 1);
  step();
  const snapshot = await cameras.snapshot();
  player.stop();
  step();
  await cameras.restore(snapshot);
  step();
  step();
  expect(await stack()).toEqual(['gameplay']);
});
