import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { expectSamePose, fixed, FOE, follow, HERO, RATES, trail } from '../../support/rig.js';
import { anglesOf, expectPosition, expectRotation, seeded } from '../../support/scene.js';
import { depthOf, expectOnScreen, PICTURES, screenOf, startPicture } from './screen.js';

const compose = (inputs) => ({ node: 'compose', target: HERO, ...inputs });
/** 16 by 9 metres. */
const SIDE = [fixed([0, 0, 20]), { node: 'orthographic', height: 9 }];

describe.each(PICTURES)('%s', (_, lens, viewport) => {
  it.each(['turning', 'moving'])('holds the target at its place by %s', async (by) => {
    const random = seeded(4);
    const screen = [-0.45, 0.3];
    const nodes = [fixed([3, 6, 25], [10, -12, 0]), ...lens, compose({ by, screen, offset: [0, 1, 0] })];
    const { hero, step } = await startPicture(nodes, viewport);
    for (let i = 0; i < 20; i++) {
      hero.object.position.set(40 * random() - 20, 10 * random() - 5, by === 'moving' ? -9 * random() : 90 * (i % 2));
      const pose = step();
      expectOnScreen(pose, new Vector3(0, 1, 0).add(hero.object.position), screen);
      if (by === 'moving') expectRotation(pose, [10, -12, 0]);
      else expectPosition(pose, [3, 6, 25]);
      expect(anglesOf(pose.quaternion)[2]).toBeCloseTo(0, 7);
    }
  });

  it.each(['turning', 'moving'])('keeps still in the dead zone, then holds its edge, by %s', async (by) => {
    const nodes = [fixed([0, 4, 25], [0, -9, 0]), ...lens, compose({ by, screen: [0.1, 0], deadZone: [0.3, 0.2] })];
    const { hero, step, first } = await startPicture(nodes, viewport);
    hero.object.position.set(0.5, -0.4, 0);
    expectSamePose(step(), first);
    hero.object.position.set(-14, 8, 0);
    const pushed = step();
    expectOnScreen(pushed, hero.object.position, [0.1 - 0.3, 0.2]);
    hero.object.position.add(new Vector3(0.4, -0.4, 0));
    expectSamePose(step(), pushed);
  });

  it.each(['turning', 'moving'])('never lets the target out of the soft zone, by %s', async (by) => {
    const nodes = [fixed([0, 4, 25]), ...lens, compose({ by, softZone: [0.5, 0.4], halfLife: 3 })];
    const { hero, play, step } = await startPicture(nodes, viewport);
    const offs = play(1, (time) => hero.object.position.set(30 * time, 0, 0)).map(
      (pose) => screenOf(pose, { x: 30 * pose.time, y: 0, z: 0 }).x,
    );
    expect(Math.max(...offs)).toBeCloseTo(0.5, 7);
    expectOnScreen(step(200), hero.object.position, [0, 0], 0.02);
    expectOnScreen(step(200), hero.object.position, [0, 0], 1e-3);
  });
});

it.each(Object.entries(RATES))('trails the edge of the dead zone exactly, there and back, at %s', async (_, dts) => {
  const { hero, play } = await startPicture([...SIDE, compose({ by: 'moving', deadZone: [0.23, 0], halfLife: 0.25 })]);
  const [edge, k] = [0.23 * 8, Math.LN2 / 0.25];
  const excess = trail(10, 0.25, 1 - edge / 10);
  expectPosition(play(1, (_, dt) => hero.object.translateX(10 * dt), dts).at(-1), [10 - edge - excess, 0, 20]);
  const outside = 1 - Math.log1p((excess * k) / 12) / k - (2 * edge) / 12;
  const back = play(1, (_, dt) => hero.object.translateX(-12 * dt), dts).at(-1);
  expectPosition(back, [-2 + edge + trail(12, 0.25, outside), 0, 20]);
});

it.each(Object.entries(RATES))('trails a circling target by a steady angle at %s', async (_, dts) => {
  const { foe, play } = await startPicture([fixed([0, 0, 0]), compose({ target: FOE, halfLife: 0.2 })]);
  const circle = (time) => foe.object.position.set(-10 * Math.sin(time), 0, -10 * Math.cos(time));
  expectRotation(play(4, circle, dts).at(-1), [((4 - trail(1, 0.2, 4)) * 180) / Math.PI]);
});

it.each(['turning', 'moving'])('keeps the place on screen through a teleport, by %s', async (by) => {
  const rig = await startPicture([fixed([0, 2, 15]), compose({ by, deadZone: [0.1, 0.1], halfLife: 0.5 })]);
  const last = rig.play(0.5, (_, dt) => rig.hero.object.translateX(9 * dt)).at(-1);
  const { x, y } = screenOf(last, rig.hero.object.position);
  rig.hero.object.position.set(-400, 30, 0);
  rig.hero.target.warp();
  expectOnScreen(rig.step(0), rig.hero.object.position, [x, y]);
});

it('turns round smoothly to a target that appears behind it', async () => {
  const rig = await startPicture([
    fixed([0, 3, 10]),
    compose({ screen: [0.2, 0], deadZone: [0.1, 0.1], halfLife: 0.3 }),
  ]);
  rig.hero.object.position.set(2, 0, 25);
  const poses = rig.play(8);
  for (const pose of poses) expect(Math.abs(anglesOf(pose.quaternion)[1])).toBeLessThan(20);
  expectOnScreen(poses.at(-1), rig.hero.object.position, [0.2, 0], Math.hypot(0.1, 0.1) + 1e-4);
});

it('keeps a given distance, and holds the pivot when it has no target', async () => {
  const nodes = [follow(), { node: 'compose', by: 'moving', screen: [0.5, 0], distance: 7 }];
  const { hero, step } = await startPicture(nodes);
  hero.object.position.set(4, 5, -6);
  const pose = step();
  expectOnScreen(pose, hero.object.position, [0.5, 0]);
  expect(depthOf(pose, hero.object.position)).toBeCloseTo(7, 9);
});
