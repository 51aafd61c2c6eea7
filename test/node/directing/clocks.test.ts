import { describe, expect, test } from 'vitest';
import { createScene, expectPosition } from '../../support/scene.js';
import { expectToSurvive } from './survives.js';

const at = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const linear = (duration) => ({ type: 'linear', duration });
const options = {
  contexts: ['gameplay', 'cutscene', 'menu'],
  clocks: { menu: 'real' },
  cameras: {
    zero: at(0),
    ten: at(10),
    forty: at(40),
    trail: {
      params: { hero: { type: 'target' } },
      nodes: [{ node: 'follow', target: { param: 'hero' }, halfLife: 0.25 }],
    },
  },
};

function run(cameras, seconds, scale = 0, fps = 60) {
  for (let i = 0; i < Math.round(seconds * fps); i++) cameras.submit(scale / fps, 1 / fps);
  return cameras.read();
}

describe('clocks', () => {
  test.each([30, 60, 144])(
    'a blend into a real-time context goes on in a pause, and so does the way back, at %i fps',
    async (fps) => {
      const { cameras, step } = await createScene(options);
      cameras.activate('zero');
      step();
      cameras.activate('ten', { context: 'menu', transition: linear(1) });
      expectPosition(run(cameras, 0.5, 0, fps), [5, 0, 0]);
      expectPosition(run(cameras, 0.5, 0, fps), [10, 0, 0]);
      cameras.pop({ transition: linear(2) });
      expectPosition(run(cameras, 0.5, 0, fps), [7.5, 0, 0]);
    },
  );

  test('a context on game time stands still in a pause, and slows with the game', async () => {
    const { cameras, step } = await createScene(options);
    cameras.activate('zero');
    step();
    cameras.activate('ten', { context: 'cutscene', transition: linear(1) });
    expectPosition(run(cameras, 0.5), [0, 0, 0]);
    expectPosition(run(cameras, 1, 0.3), [3, 0, 0]);
  });

  test('the paused side of a blend stays paused', async () => {
    const { cameras, step } = await createScene(options);
    cameras.activate('zero');
    step();
    cameras.activate('ten', { transition: linear(1) });
    run(cameras, 0.2, 1);
    cameras.activate('forty', { context: 'menu', transition: linear(2) });
    expectPosition(run(cameras, 1), [(2 + 40) / 2, 0, 0]);
  });

  test('damping and a lifetime run on real time', async () => {
    const { cameras, spawn, step, eventsOf } = await createScene(options);
    const { object, target } = spawn();
    cameras.activate('zero');
    step();
    cameras.activate('trail', { context: 'menu', params: { hero: target }, lifetime: 1 });
    step(0);
    object.position.x = 8;
    step(0);
    expectPosition(run(cameras, 0.5), [6, 0, 0]);
    expect(eventsOf('popped')).toEqual([]);
    run(cameras, 0.5);
    expect(eventsOf('popped')).toHaveLength(1);
  });

  test('a mistake names its place', async () => {
    await expect(createScene({ ...options, clocks: { mneu: 'real' } })).rejects.toThrow(/clocks\.mneu.*"menu"/);
    await expect(createScene({ ...options, clocks: { menu: 'wall' } })).rejects.toThrow(/clocks\.menu.*real/);
  });

  test('they survive a snapshot and a replay', () =>
    expectToSurvive({
      options,
      frames: 50,
      saveAt: [2, 14, 33],
      start: ({ cameras, target }) => cameras.activate('trail', { params: { hero: target } }),
      play({ cameras, hero }, frame) {
        hero.position.z = Math.min(frame, 10) / 4;
        if (frame === 10)
          cameras.activate('ten', { context: 'menu', transition: { type: 'inertialized', duration: 0.5 } });
        if (frame === 30) cameras.pop({ transition: linear(0.25) });
        return [frame < 10 ? 1 / 120 : 0, 1 / 60];
      },
    }));
});
