import { replay } from 'dollygrip/replay';
import { expect, test, vi } from 'vitest';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { PreviewPlayer } from '../../../src/main/inspector/preview/player.js';
import { copyPose, createScene, expectPosition } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';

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

async function start(more = {}) {
  const scene = await createScene({ ...options, ...more });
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

test("the game's cut-scene plays on under it, and one that the game starts ends it", async () => {
  const { cameras, player, step, stack, ends } = await start();
  const own = cameras.playSequence('intro');
  step(1);
  player.show({ kind: 'camera', name: 'above' }, 0, true);
  step(0);
  expectPosition(step(0.25), [-8, 9, 0]);
  player.stop();
  expectPosition(step(0.5), [3.5, 5, 0]);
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

test("the game's calls, state and files are those of a twin with no preview", async () => {
  const nodes = [{ node: 'follow', target: { param: 'hero' }, halfLife: 0.5 }, { node: 'lookInput' }, { node: 'boom' }];
  const more = {
    cameras: { ...options.cameras, chase: { ...options.cameras.chase, nodes } },
    patches: { lift: { nodes: [{ node: 'offset', position: [0, 1, 0] }] } },
  };
  const games = [await start(more), await start(more)];
  const [{ player }] = games;
  const recorder = await games[0].cameras.record();
  const calls = {
    2: (cameras) => cameras.turnTo([90, 0], { duration: 0.5 }),
    3: (cameras) => cameras.addPatch('lift'),
    5: (cameras) => cameras.pop(),
    8: (cameras) => cameras.look(5, 0),
  };
  const poses = [];
  for (let frame = 0; frame < 30; frame++) {
    if (frame === 1) player.show(INTRO, 0, true, 3);
    const seen = [];
    for (const { cameras, step, events } of games) {
      calls[frame]?.(cameras);
      const pose = step(0.1);
      const { views } = await cameras.snapshot();
      const heard = events.map(({ type, code }) => [type, code]);
      seen.push({ pose, state: { views, heard, inspected: await cameras.inspect() } });
    }
    expect(seen[0].state, `frame ${frame}`).toEqual(seen[1].state);
    // It plays for a second, and leaves in another.
    if (frame === 5) expectPosition(seen[0].pose, [103, 5, 0]);
    if (frame > 22) expect(seen[0].pose).toEqual(seen[1].pose);
    poses.push(seen[1].pose);
  }
  const replayed = [];
  for await (const pose of await replay(recorder.stop())) replayed.push(copyPose(pose));
  const picture = ({ position, quaternion, cut }) => ({ position, quaternion, cut });
  expect(replayed.map(picture)).toEqual(poses.map(picture));
});

test("it comes and goes by the transitions of the game's camera, and flags only its cuts", async () => {
  const blends = [{ from: 'chase', to: 'dolly', transition: linear(1) }];
  const { player, step } = await start({ blends });
  player.show(INTRO, 0, true);
  const halfway = step(0.5);
  expectPosition(halfway, [(1 - 8) / 2, 3, 0]);
  player.stop();
  expect([halfway.cut, step().cut, step().cut]).toEqual([false, true, false]);
});

test('a restore leaves it running, and the editor sees its camera', async () => {
  const { cameras, player, step } = await start();
  const snapshot = await cameras.snapshot();
  player.show(INTRO, 0, false, 1);
  step();
  await cameras.restore(snapshot);
  expectPosition(step(), [2, 5, 0]);
  const model = openModel(cameras);
  const [{ stack }] = (await model.refresh()).views;
  expect(stack.map(({ context, running }) => [context, running.name, running.awake])).toEqual([
    ['gameplay', 'chase', true],
    ['(preview)', 'dolly', true],
  ]);
  expect(model.pose(stack[1].running.id).position[0]).toBeCloseTo(2, 9);
});

test('a worker that is replaced takes it up, and its end is still a cut', async () => {
  const { workers, options: transport } = standIns();
  const { cameras, player } = await start(transport);
  const step = async (dt) => (cameras.submit(dt), await cameras.settled(), copyPose(cameras.read()));
  player.show(INTRO, 0, true, 0.5);
  await step(0.5);
  workers[0].capture();
  await step(0.25);
  workers[0].crash();
  expectPosition(await step(0.25), [3, 5, 0]);
  player.stop();
  const pose = await step(0);
  expectPosition(pose, HOME);
  expect([pose.cut, cameras.stats.restarts]).toEqual([true, 1]);
});

test('a game cannot name its context', async () => {
  const { cameras } = await start();
  expect(() => cameras.activate('dolly', { context: '(preview)' })).toThrow('there is no context "(preview)"');
});
