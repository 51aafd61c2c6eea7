import { describe, expect, it } from 'vitest';
import { createRig, fixed, HERO } from '../support/rig.js';
import { anglesOf, degreesBetween, expectRotation, quaternionOf, seeded } from '../support/scene.js';

const RIDE = { node: 'mount', target: HERO };

/** One second from a fixed rotation to a camera that rides the hero, whose rotation is `to(time)`. */
async function blend(type, from, to) {
  const rig = await createRig({ from: [fixed([0, 0, 0], from)], to: [RIDE] });
  rig.activate('from');
  const first = rig.step(0);
  rig.activate('to', { transition: { type, duration: 1 } });
  return [{ ...first, time: 0 }, ...rig.play(1, (time) => rig.hero.object.quaternion.copy(quaternionOf(to(time))))];
}

const stepsOf = (poses) => poses.slice(1).map((pose, i) => degreesBetween(pose.quaternion, poses[i].quaternion));

describe.each([
  ['linear', (t) => t],
  ['inertialized', (t) => 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3],
])('a %s blend', (type, curve) => {
  it.each([
    ['takes the short way', [170, 0, 0], [-170, 0, 0], [20, 0, 0]],
    ['takes the short way', [-100, 0, 0], [95, 0, 0], [-165, 0, 0]],
    ['takes the short way', [725, 0, 0], [-365, 0, 0], [-10, 0, 0]],
    ['takes the short way', [0, 0, 30], [0, 0, 320], [0, 0, -70]],
    ['does not roll', [0, -60, 0], [150, -60, 0], [150, 0, 0]],
    ['does not roll', [40, 85, 0], [-135, -85, 0], [-175, -170, 0]],
    ['does not roll', [0, -90, 0], [90, -10, 0], [90, 80, 0]],
    ['pitches through the vertical', [30, 70, 0], [210, 70, 180], [0, 40, 0]],
    ['pitches through the vertical', [-50, -45, 0], [-50, -130, 0], [0, -85, 0]],
  ])('%s from %j to %j', async (_, from, to, travel) => {
    for (const pose of await blend(type, from, () => to)) {
      const expected = from.map((angle, i) => angle + travel[i] * curve(pose.time));
      expectRotation(pose, expected, 1e-5);
    }
  });

  it('stays level while the ends move', async () => {
    const poses = await blend(type, [20, -40, 0], (time) => [100 + 150 * time, 60 * Math.sin(4 * time)]);
    for (const pose of poses) expect(anglesOf(pose.quaternion)[2]).toBeCloseTo(0, 6);
  });

  it('makes no jump between any two rotations, with the target tumbling', async () => {
    const random = seeded(7);
    const angles = (range) => [0, 0, 0].map(() => (2 * random() - 1) * range);
    for (let i = 0; i < 60; i++) {
      const [from, start, rate] = [angles(180), angles(180), angles(120)];
      const to = (time) => start.map((angle, axis) => angle + rate[axis] * time);
      const poses = await blend(type, from, to);
      // A half turn each of twist and tilt at the curve's steepest, and the target's own 360°/s, is 17° a frame.
      expect(Math.max(...stepsOf(poses)), JSON.stringify({ from, start, rate })).toBeLessThan(17);
      expectRotation(poses.at(-1), to(1));
    }
  });
});

it.each([
  [170, 60],
  [-120, -400],
])('keeps to its way when the target starts at yaw %d and turns on at %d°/s', async (yaw, rate) => {
  for (const pose of await blend('linear', [0, 0, 0], (time) => [yaw + rate * time])) {
    expectRotation(pose, [(yaw + rate * pose.time) * pose.time]);
  }
});

it.each([
  [
    [0, 0, 180],
    [0, 0, 175],
  ],
  [
    [0, 170, 0],
    [0, 190, 0],
  ],
  [
    [10, 0, 170],
    [20, 0, -170],
  ],
  [
    [0, 178, 2],
    [0, 182, 2],
  ],
  [
    [0, 140, 20],
    [0, 150, -20],
  ],
])('takes about the short way upside down, from %j to %j', async (from, to) => {
  const travel = stepsOf(await blend('linear', from, () => to)).reduce((sum, step) => sum + step);
  expect(travel).toBeLessThan(1.2 * degreesBetween(quaternionOf(from), quaternionOf(to)));
});
