import { describe, expect, it } from 'vitest';
import { createRig, fixed, follow, RATES, startRig, trail } from '../support/rig.js';
import { DT, expectPosition, seeded } from '../support/scene.js';

describe.each(Object.entries(RATES))('at %s', (_, dts) => {
  it.each([
    [10, 0.25, 3.381, 0.845],
    [-37, 0.6, trail(-37, 0.6, 1), trail(-37, 0.6, 1) * 2 ** (-0.5 / 0.6)],
    [400, 0.01, trail(400, 0.01), 0],
  ])('trails a target that runs at %d m/s and stops, with half-life %d', async (speed, halfLife, running, stopped) => {
    const { hero, play } = await startRig([follow({ halfLife })]);
    const run = play(1, (time) => (hero.object.position.x = speed * time), dts);
    expectPosition(run.at(-1), [speed - running, 0, 0], 5e-4);
    expectPosition(play(0.5, undefined, dts).at(-1), [speed - stopped, 0, 0], 5e-4);
  });
});

it.each([
  [50, 0.2, 14.427, [1 / 60, 1 / 30]],
  [300, 0.05, trail(300, 0.05), [1 / 240, 1 / 7, 0]],
  [8, 0.3, trail(8, 0.3), Array.from({ length: 50 }, seeded(1)).map((share) => share / 10)],
])('trails by the same distance on every uneven frame, at %d m/s', async (speed, halfLife, distance, dts) => {
  const { hero, play } = await startRig([follow({ halfLife })]);
  const poses = play(9, (time) => (hero.object.position.z = speed * time), dts);
  for (const pose of poses.slice(-20)) expectPosition(pose, [0, 0, speed * pose.time - distance], 1e-4);
});

it('keeps a damped axis and moves a rigid one when no time passes', async () => {
  const { hero, step } = await startRig([follow({ halfLife: [0.2, 0, 5] })]);
  hero.object.position.set(3, 4, 5);
  expectPosition(step(0), [0, 4, 0]);
  expectPosition(step(0.2), [1.5, 4, 5 * (1 - 2 ** -0.04)]);
});

it.each([
  [30, { type: 'linear', duration: 2 }],
  [30, { type: 'inertialized', duration: 2 }],
  [86_400, { type: 'ease', duration: 7 }],
  [45, { type: 'inertialized', maxAcceleration: 3 }],
])('arrives after one frame of %d s, early or late in a blend: %o', async (gap, transition) => {
  for (const lead of [0, DT, 0.5]) {
    const rig = await createRig({ from: [fixed([-20, 0, 0])], to: [follow({ halfLife: 0.25 })] });
    rig.activate('from');
    rig.step(0);
    rig.activate('to', { transition });
    rig.play(lead, (time) => (rig.hero.object.position.x = 10 * time));
    expectPosition(rig.step(gap), [10 * lead, 0, 0]);
    expect(rig.eventsOf('blendFinished')).toMatchObject([{ interrupted: false }]);
    expectPosition(rig.step(), [10 * lead, 0, 0]);
    expect(rig.eventsOf('blendFinished')).toHaveLength(1);
  }
});

it.each([
  [1e6, 1.5, 0],
  [-4e7, 0.06, 0],
  [1e6, 1.5, 0.1],
])('takes even steps at x = %d and %d m/s, with half-life %d', async (start, speed, halfLife) => {
  const rig = await createRig({ chase: [follow({ halfLife }), { node: 'lookInput', yaw: 30 }, { node: 'boom' }] });
  rig.activate('chase');
  const poses = rig.play(4, (time) => (rig.hero.object.position.x = start + speed * time)).slice(-60);
  for (let i = 1; i < poses.length; i++)
    expect(poses[i].position.x - poses[i - 1].position.x).toBeCloseTo(speed * DT, 7);
});
