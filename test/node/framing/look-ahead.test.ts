import { describe, expect, it } from 'vitest';
import { expectSamePose, follow, HERO, RATES, startRig, trail } from '../../support/rig.js';
import { expectPosition } from '../../support/scene.js';

describe.each([
  ['a target', { target: HERO }],
  ['the pivot', {}],
])('going by %s', (_, source) => {
  const start = (inputs = {}, halfLife = 0) =>
    startRig([follow({ halfLife }), { node: 'lookAhead', ...source, ...inputs }]);

  it.each(Object.entries(RATES))('leads half way after its wait and a half-life, then fully, at %s', async (_, dts) => {
    const { hero, play } = await start({ time: 0.5, minTime: 0.13, halfLife: 0.37 }, 0.2);
    const run = (_, dt) => hero.object.translateX(6 * dt);
    expectPosition(play(0.5, run, dts).at(-1), [3 - trail(6, 0.2, 0.5) + 1.5, 0, 0]);
    expectPosition(play(5.5, run, dts).at(-1), [36 - trail(6, 0.2) + 3, 0, 0]);
    expectPosition(play(6, undefined, dts).at(-1), [36, 0, 0]);
  });

  it.each(Object.entries(RATES))(
    'holds its lead through a stop and a tap back, until a run back, at %s',
    async (_, dts) => {
      const { hero, play } = await start({ time: 0.5, halfLife: 0.15, minTime: 0.6, hold: true });
      const at = (speed) => (_, dt) => hero.object.translateX(speed * dt);
      play(4, at(6), dts);
      play(1, undefined, dts);
      play(0.5, at(-2), dts);
      expectPosition(play(2, undefined, dts).at(-1), [23 + 3, 0, 0]);
      expectPosition(play(4, at(-4), dts).at(-1), [7 - 2, 0, 0]);
    },
  );

  it('holds the true lead of a game that moves on every third frame', async () => {
    const { hero, play } = await start({ time: 0.5, hold: true });
    let frame = 0;
    const last = play(6, (_, dt) => ++frame % 3 || hero.object.translateX(3 * 4 * dt), [1 / 180]).at(-1);
    expect(last.position.x - hero.object.position.x).toBeCloseTo(2, 2);
  });

  it('ignores taps, wiggles and jumps, even behind a damped follow', async () => {
    const rigs = [await start({}, 0.3), await startRig([follow({ halfLife: 0.3 })])];
    const [led, plain] = rigs.map(({ hero, play }) =>
      play(4, (time, dt) => {
        const speed = time % 0.3 < 0.15 ? 7 : time < 2 ? 0 : -7;
        hero.object.translateX(speed * dt).translateY(5 * dt);
      }),
    );
    led.forEach((pose, i) => expectSamePose(pose, plain[i]));
  });

  it('leads no further than its limit', async () => {
    const { hero, play } = await start({ maxLead: 2 });
    expectPosition(play(6, (_, dt) => hero.object.translateZ(-50 * dt)).at(-1), [0, 0, -302]);
  });

  it('leads a game whose time step is slower than its frames', async () => {
    const { hero, play } = await start();
    const pose = play(6, (time) => (hero.object.position.x = Math.floor(time * 50) / 10), [1 / 144]).at(-1);
    expect(pose.position.x - hero.object.position.x).toBeCloseTo(5 * 0.4, 2);
  });

  it('takes no velocity from a teleport, and holds still once its target is released', async () => {
    const { hero, play, step } = await start();
    play(6, (_, dt) => hero.object.translateX(5 * dt));
    hero.object.position.x = -700;
    hero.target.warp();
    expectPosition(step(), [-698, 0, 0]);
    hero.target.release();
    expectPosition(play(1).at(-1), [-698, 0, 0]);
  });
});
