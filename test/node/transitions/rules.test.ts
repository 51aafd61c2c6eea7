import { builtInTransitions } from 'dollygrip/worker';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { transitionOf } from '../../support/every-transition.js';
import { createRig, expectSamePose, fixed, follow, HERO, vectorOf } from '../../support/rig.js';
import { degreesBetween, metresBetween, quaternionOf } from '../../support/scene.js';

const lens = (fov) => ({ node: 'lens', fov });
const watching = (position) => [fixed(position), { node: 'lookAt', target: HERO }];
const orbit = (yaw, pitch, length) => [
  follow({ halfLife: 0.1 }),
  { node: 'lookInput', yaw, pitch },
  { node: 'boom', offset: [0.5, 0, length] },
];

/** The two ends of a blend. */
const PAIRS = {
  'two fixed shots': [
    [fixed([2, 1, 8], [10, 5, 0]), lens(40)],
    [fixed([9, 5, -1], [70, -20, 8]), lens(75)],
  ],
  'two shots of one subject': [watching([-3, 2, 9]), watching([6, 4, 2])],
  'two orbits': [orbit(-20, -10, 4), orbit(100, -35, 8)],
  'a fixed shot and an orbit': [[fixed([-4, 3, 12], [-10, -5, 0])], orbit(60, -15, 5)],
  'identical poses': [watching([1, 2, 6]), watching([1, 2, 6])],
  'opposite headings, face to face': [watching([0, 1, 6]), watching([0, 1, -6])],
  'opposite headings, on one spot': [[fixed([1, 2, 6])], [fixed([1, 2, 6], [180, 0, 0])]],
  'a level view and one straight down': [
    orbit(0, 0, 5),
    [follow({ offset: [0, 9, 0] }), { node: 'lookAt', target: HERO }],
  ],
};

const GAPS = {
  metres: (a, b) => metresBetween(a.position, b.position),
  degrees: (a, b) => degreesBetween(a.quaternion, b.quaternion),
  fov: (a, b) => Math.abs(a.fov - b.fov),
};

const largestStep = (poses, gap) => Math.max(...poses.slice(1).map((pose, i) => gap(pose, poses[i])));

/** A jump keeps its size as the frames get shorter, and motion does not: at a quarter of the time it is under half. */
async function expectNoJump(play) {
  const [coarse, fine] = [await play(1 / 120), await play(1 / 480)];
  for (const [unit, gap] of Object.entries(GAPS)) {
    expect(largestStep(fine, gap), unit).toBeLessThan(largestStep(coarse, gap) / 2 + 1e-5);
  }
}

describe.each(Object.keys(builtInTransitions))('%s', (type) => {
  async function stage([from, to], moving = false) {
    const rig = await createRig({ from, to, third: watching([-7, 3, -2]) });
    const move = (time) => moving && rig.hero.object.position.set(2 * Math.sin(2 * time), 0, -1.5 * time);
    rig.activate('from');
    rig.step(0);
    return {
      ...rig,
      run: (seconds, dt = 1 / 60) => rig.play(seconds, move, [dt]),
      blendTo: (name, duration = 1) =>
        rig.activate(name, { transition: transitionOf(type, duration, rig.hero.target) }),
    };
  }

  describe.each(Object.entries(PAIRS))('between %s', (_, pair: any) => {
    it('starts on the source', async () => {
      const rig = await stage(pair);
      const last = rig.run(0.25).at(-1);
      rig.blendTo('to');
      const first = rig.step(0);
      expectSamePose(first, last, 1e-6, 1e-5);
      expect(first).toMatchObject({ fov: expect.closeTo(last.fov, 6), cut: false });
    });

    it.each([false, true])('ends on the target, with no jump on the way (ends moving: %s)', async (moving) => {
      await expectNoJump(async (dt) => {
        const [rig, cut] = [await stage(pair, moving), await stage(pair, moving)];
        const before = rig.run(0.1, dt);
        cut.run(0.1, dt);
        rig.blendTo('to');
        cut.activate('to', { transition: 'cut' });
        const poses = rig.run(1, dt);
        const [last, target] = [poses.at(-1), cut.run(1, dt).at(-1)];
        expectSamePose(last, target, 1e-9, 1e-6);
        expect(last.fov).toBe(target.fov);
        expect(rig.eventsOf('blendFinished')).toMatchObject([{ frame: last.frame, interrupted: false }]);
        expect(rig.eventsOf('error')).toEqual([]);
        return [before.at(-1), ...poses];
      });
    });

    it('is all but on the target a moment before its end', async () => {
      const rig = await stage(pair);
      rig.blendTo('to');
      rig.run(0.9);
      expectSamePose(rig.step(0.1 - 1e-6), rig.step(1e-6), 1e-4, 1e-3);
    });

    it('goes on from the screen when it is interrupted, and again', async () => {
      await expectNoJump(async (dt) => {
        const rig = await stage(pair, true);
        const poses = rig.run(0.1, dt);
        for (const [name, seconds] of Object.entries({ to: 0.4, third: 0.25, from: 1.1 })) {
          rig.blendTo(name);
          poses.push(...rig.run(seconds, dt));
        }
        expect(rig.eventsOf('blendFinished').at(-1)).toMatchObject({ camera: 'from', interrupted: false });
        expect(rig.eventsOf('error')).toEqual([]);
        return poses;
      });
    });

    it('is a cut when it has no length', async () => {
      const [rig, cut] = [await stage(pair), await stage(pair)];
      rig.blendTo('to', 0);
      cut.activate('to', { transition: 'cut' });
      const pose = rig.step(0);
      expectSamePose(pose, cut.step(0), 1e-12, 1e-6);
      expect(pose.cut).toBe(true);
      expect(rig.eventsOf('error')).toEqual([]);
    });
  });

  // One that is given a path has been told to leave, by a way that is fixed in the world.
  if (!('path' in transitionOf(type, 1, null))) {
    it('stands still between identical poses', async () => {
      const rig = await stage(PAIRS['identical poses'] as any);
      const last = rig.step();
      rig.blendTo('to');
      for (const pose of rig.run(1)) expectSamePose(pose, last, 1e-9, 1e-5);
    });

    it('is carried along by a teleport', async () => {
      const [turn, shift] = [quaternionOf([130]), new Vector3(-80, 12, 3000)];
      const runs = [];
      for (const warps of [false, true]) {
        const rig = await stage(PAIRS['two orbits'] as any);
        rig.blendTo('to');
        rig.run(0.4);
        if (warps) rig.hero.object.position.copy(shift);
        if (warps) rig.hero.object.quaternion.copy(turn);
        if (warps) rig.hero.target.warp();
        runs.push(rig.run(0.7));
      }
      runs[0].forEach(({ position, quaternion }, i) => {
        const carried = vectorOf(position).applyQuaternion(turn).add(shift);
        expectSamePose(runs[1][i], {
          position: carried,
          quaternion: new Quaternion().copy(quaternion).premultiply(turn),
        });
      });
    });
  }

  it('does not drift while no time passes', async () => {
    const rig = await stage(PAIRS['two orbits'] as any, true);
    rig.blendTo('to');
    const last = rig.run(0.4).at(-1);
    for (let i = 0; i < 20; i++) expectSamePose(rig.step(0), last, 1e-9, 1e-6);
  });
});
