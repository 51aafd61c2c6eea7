import { describe, expect, test } from 'vitest';
import { createScene, expectPosition, expectRotation } from '../../support/scene.js';
import { expectToSurvive } from './survives.js';

const linear = (duration) => ({ type: 'linear', duration });
const options = {
  contexts: ['gameplay', 'cutscene', 'menu'],
  clocks: { menu: 'real' },
  cameras: {
    play: { params: { hero: { type: 'target' } }, nodes: [{ node: 'follow', target: { param: 'hero' } }] },
    still: {
      params: { at: { type: 'point' }, fov: { type: 'number', default: 50 }, hero: { type: 'target' } },
      nodes: [
        { node: 'fixedPose', position: { param: 'at' } },
        { node: 'lens', fov: { param: 'fov' } },
      ],
    },
    /** Moves along x at 2 m/s. */
    dolly: {
      params: { at: { type: 'point' } },
      nodes: [
        { node: 'fixedPose', position: { param: 'at' } },
        { node: 'glide', velocity: [2, 0, 0], space: 'world' },
      ],
    },
  },
};

const shots = [
  { camera: 'dolly', params: { at: [0, 10, 0] }, duration: 1.3 },
  { camera: 'dolly', params: { at: [50, 20, 0] }, duration: 2, transition: linear(0.8) },
  {
    camera: 'still',
    params: { at: [0, 30, 0] },
    duration: 0.7,
    keys: {
      fov: [
        [0.1, 40],
        [0.6, 90],
      ],
    },
  },
];

/** Where those shots are at a moment. */
function placeAt(time) {
  if (time >= 3.3 - 1e-9) return [0, 30, 0];
  const weight = Math.min(Math.max((time - 1.3) / 0.8, 0), 1);
  return [2 * time * (1 - weight) + (50 + 2 * (time - 1.3)) * weight, 10 + 10 * weight, 0];
}

async function start(more = {}) {
  const scene = await createScene(options);
  const { object, target } = scene.spawn(-8, 0, 0);
  scene.cameras.activate('play', { params: { hero: target } });
  scene.step();
  return { ...scene, object, sequence: scene.cameras.playSequence({ context: 'cutscene', shots, ...more }) };
}

test.each([7, 30, 60, 144])('shots, overlaps and keys keep to the timeline at %i fps', async (fps) => {
  const { step, sequence } = await start();
  expect(sequence.duration).toBe(4);
  for (let frame = 1; frame <= 4 * fps; frame++) {
    const time = frame / fps;
    expect(sequence.alive).toBe(true);
    const pose = step(1 / fps);
    expectPosition(pose, placeAt(time));
    expect(sequence.time).toBeCloseTo(time, 9);
    if (time > 3.31) expect(pose.fov).toBeCloseTo(40 + 100 * Math.min(Math.max(time - 3.4, 0), 0.5), 6);
  }
  expect(sequence.alive).toBe(false);
  expect(await sequence.finished).toBe('finished');
  expectPosition(step(), [-8, 0, 0]);
  expect(sequence.handles.map(({ alive }) => alive)).toEqual([false, false, false]);
});

test('it blends in from live play, and back to it', async () => {
  const only = { camera: 'still', params: { at: [0, 0, 0] }, duration: 2, transition: linear(1) };
  const { step, object } = await start({ shots: [only], exit: linear(2) });
  object.position.x = -12;
  expectPosition(step(0.25), [-9, 0, 0]);
  expectPosition(step(1.75), [0, 0, 0]);
  object.position.x = 20;
  expectPosition(step(0.5), [5, 0, 0]);
});

test('keys are linear, smooth or held', async () => {
  const at = [
    [0, [0, 0, 0]],
    [1, [8, 0, 0], 'smooth'],
    [2, [0, 4, 0], 'hold'],
    [3, [0, 8, 0]],
  ];
  const { step } = await start({ shots: [{ camera: 'still', duration: 5, keys: { at } }] });
  expectPosition(step(0.25), [8 * (3 / 16 - 2 / 64), 0, 0]);
  expectPosition(step(1.5), [8, 0, 0]);
  expectPosition(step(0.5), [0, 5, 0]);
  expectPosition(step(2), [0, 8, 0]);
});

test('a pause holds the cameras and the blend between them', async () => {
  const { step, sequence } = await start();
  step(1);
  step(0.5);
  sequence.pause();
  for (let i = 0; i < 3; i++) expectPosition(step(0.4), placeAt(1.5));
  sequence.play();
  expectPosition(step(0.3), placeAt(1.8));
});

test('a seek lands where playing would, in an overlap too, and is a cut', async () => {
  const { step, sequence } = await start();
  sequence.pause();
  for (const time of [2.9, 0.4, 1.6, 1.7, 3.5, 0, 1.3, 4]) {
    sequence.seek(time);
    const pose = step(0.1);
    expectPosition(pose, placeAt(time));
    expect([pose.cut, sequence.time, sequence.alive]).toEqual([true, time, true]);
  }
  sequence.seek(1.4);
  sequence.play();
  expectPosition(step(0.1), placeAt(1.5));
  expectPosition(step(0.2), placeAt(1.7));
});

test('a patch in the same frame finds its context', async () => {
  const patches = { up: { nodes: [{ node: 'offset', position: [0, 3, 0] }], fadeIn: 0 } };
  const { cameras, step } = await createScene({ ...options, patches });
  cameras.playSequence({ context: 'cutscene', shots });
  cameras.addPatch('up', { context: 'cutscene' });
  expectPosition(step(0.5), [1, 13, 0]);
});

test('a long frame passes over whole shots', async () => {
  const { step, sequence } = await start();
  step(0.1);
  expect(step(3.55).fov).toBeCloseTo(65, 6);
  expect(sequence.current).toBe(2);
});

test('a loop keeps its phase, and a shot can blend into itself', async () => {
  const { step, sequence } = await start({ loop: true });
  for (let frame = 1; frame < 50; frame++) expectPosition(step(0.37), placeAt((frame * 0.37) % 4));
  sequence.seek(9.5);
  expectPosition(step(0.1), placeAt(1.6));

  const single = await start({ loop: true, shots: [{ ...shots[0], duration: 3, transition: linear(1) }] });
  single.step(2.5);
  expectPosition(single.step(0.75), [6.5 * 0.75 + 0.5 * 0.25, 10, 0]);
});

test('it waits under a pause menu, and the menu blends back while both are still paused', async () => {
  const { step, cameras, sequence } = await start();
  step(1);
  cameras.activate('still', { context: 'menu', params: { at: [2, 50, 0] } });
  for (let i = 0; i < 5; i++) step(1);
  expect(sequence.time).toBe(1);
  cameras.pop({ transition: linear(1) });
  cameras.submit(0, 0.5);
  expectPosition(cameras.read(), [2, 30, 0]);
});

test('in a real-time context it plays through a pause', async () => {
  const { cameras } = await start({ context: 'menu' });
  cameras.submit(0, 1);
  cameras.submit(0, 0.5);
  expectPosition(cameras.read(), placeAt(1.5));
});

describe('its promise', () => {
  test('tells a skip, which leaves by the exit', async () => {
    const { step, sequence } = await start({ exit: linear(1) });
    step(0.5);
    sequence.skip();
    expectPosition(step(0.5), [(2 - 8) / 2, 5, 0]);
    expect(await sequence.finished).toBe('skipped');
  });

  test.each([
    ['a pop', (cameras) => cameras.pop()],
    ['another camera', (cameras) => cameras.activate('still', { context: 'cutscene' })],
    ['another sequence', (cameras) => cameras.playSequence({ context: 'cutscene', shots })],
    ['a restore', async (cameras) => cameras.restore(await cameras.snapshot())],
  ])('tells an interruption by %s', async (_, interrupt) => {
    for (const frames of [0, 3]) {
      const { step, cameras, sequence, events } = await start();
      for (let i = 0; i < frames || (i === 0 && _ === 'a restore'); i++) step();
      await interrupt(cameras);
      step();
      expect(await sequence.finished).toBe('interrupted');
      expect(events.filter(({ code }) => code)).toEqual([]);
    }
  });

  test("tells its view's removal, and rejects at a dispose", async () => {
    const { step, cameras, sequence } = await start();
    const view = cameras.addView();
    const other = view.playSequence({ context: 'cutscene', shots });
    step();
    view.remove();
    step();
    expect(await other.finished).toBe('interrupted');
    expect(await view.playSequence({ context: 'cutscene', shots }).finished).toBe('interrupted');
    cameras.dispose();
    await expect(sequence.finished).rejects.toMatchObject({ name: 'AbortError' });
    expect(sequence.alive).toBe(false);
  });
});

test.each([
  [{ context: undefined }, /context other than the base/],
  [{ shots: undefined, shoots: [] }, /shoots.*"shots"/],
  [{ shots: [{ camera: 'still' }] }, /shots\[0\]\.duration/],
  [{ shots: [{ camera: 'still', duration: 1, keys: { fvo: [[0, 1]] } }] }, /keys\.fvo.*"fov"/],
  [
    {
      shots: [
        {
          camera: 'still',
          duration: 1,
          keys: {
            fov: [
              [1, 1],
              [1, 2],
            ],
          },
        },
      ],
    },
    /fov\[1\]: the times must rise/,
  ],
  [{ shots: [{ camera: 'still', duration: 1, keys: { at: [[0, 5]] } }] }, /keys\.at\[0\]\[1\].*point/],
  [{ shots: [{ camera: 'still', duration: 1, keys: { hero: [[0, null]] } }] }, /a target cannot be keyed/],
])('a mistake throws at the call: %#', async (more, message) => {
  await expect(start(more)).rejects.toThrow(message);
});

test('it survives a snapshot and a replay', () =>
  expectToSurvive({
    options,
    frames: 80,
    saveAt: [1, 16, 21, 33, 66],
    start(game) {
      game.cameras.activate('play', { params: { hero: game.target } });
      game.sequence = game.cameras.playSequence({
        context: 'cutscene',
        shots,
        exit: { type: 'inertialized', duration: 1.5 },
      });
    },
    restored: (game, cameras) => (game.sequence = cameras.find(({ sequence }) => sequence)?.sequence),
    play({ hero, sequence }, frame) {
      hero.position.z = frame / 3;
      if (frame === 19) sequence.pause();
      if (frame === 23) sequence.play();
      if (frame === 40) sequence.seek(1.5);
      return [0.1];
    },
  }));

test('a still shot is not at rest while its sequence plays on', async () => {
  const { step, sequence } = await start({ shots: [{ camera: 'still', duration: 9 }] });
  const atRest = () => Array.from({ length: 10 }, () => step().atRest).at(-1);
  expect(atRest()).toBe(false);
  sequence.pause();
  expect(atRest()).toBe(true);
});

test.each([
  [[-175, 165], 175],
  [[350, 30], 10],
  [[170, -170, -100], -135],
  [[0, 360], 180],
  [[-30, 90], 30],
])('rotation keys at yaws of %j pass %d half way to the last', async (yaws, yaw) => {
  const nodes = [{ node: 'fixedPose', position: [0, 0, 0], rotation: { param: 'turn' } }];
  const { cameras, step } = await createScene({
    contexts: ['gameplay', 'cutscene'],
    cameras: { keyed: { params: { turn: { type: 'rotation' } }, nodes } },
  });
  const turn = yaws.map((each, i) => [2 * i, [each, 0, 0]]);
  cameras.playSequence({ context: 'cutscene', shots: [{ camera: 'keyed', duration: 9, keys: { turn } }] });
  expectRotation(step(2 * yaws.length - 3), [yaw, 0, 0]);
});
