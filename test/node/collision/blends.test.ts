import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { DT, expectPosition, metresBetween } from '../../support/scene.js';
import { block, boom, createChase, facing, follow, follower, push } from './world.js';

const orbit = (yaw, ...rest) => [follow(), facing(yaw), boom(4), ...rest];

describe.each(['linear', 'inertialized'])('a %s blend', (type) => {
  const start = ({ cameras, target }, duration = 1) =>
    cameras.activate('next', { params: { hero: target }, transition: { type, duration } });

  describe.each([
    { name: 'pillar', obstacle: block([1.6, 0, 1.6], [2.4, 3, 2.4]) },
    { name: 'corner', obstacle: block([0.6, 0, 0.6], [9, 3, 9]) },
  ])('round a $name', ({ obstacle }) => {
    test.each([30, 60, 240])('stays clear, and ends on its target with no jump, at %i Hz', async (rate) => {
      const scene = await createChase(orbit(0, push()), [obstacle], undefined, {
        next: follower(...orbit(90, push())),
      });
      let last = scene.step();
      start(scene);
      for (let i = 1; i <= rate + 2; i++) {
        const pose = scene.step(1 / rate);
        expect(obstacle.box.distanceToPoint(new Vector3().copy(pose.position))).toBeGreaterThan(0.2 - 1e-6);
        // The blend's own 5.7 m/s, and up to 20 m/s of easing out.
        if (i >= rate) expect(metresBetween(pose.position, last.position) * rate).toBeLessThan(26);
        if (i >= rate) expectPosition(pose, [4, 1.5, 0]);
        last = pose;
      }
    });
  });

  test.each([60, 240])('does not jump out when the way opens only as it ends, at %i Hz', async (rate) => {
    const grazed = block([0.6, 0, 0.201], [9, 3, 9]);
    const scene = await createChase(orbit(0, push()), [grazed], undefined, { next: follower(...orbit(90, push())) });
    let last = scene.step();
    start(scene);
    for (let i = 0; i < rate * 1.25; i++) {
      const pose = scene.step(1 / rate);
      // 20 m/s, and what a half-life of 0.2 s makes of 3.6 m.
      if (i > rate / 2) expect(metresBetween(pose.position, last.position) * rate).toBeLessThan(20 + 18 * Math.LN2 + 1);
      last = pose;
    }
    expectPosition(last, [4, 1.5, 0]);
  });

  test('is not swept on its way to a camera that does not collide', async () => {
    const rig = (yaw, collides) => (collides ? orbit(yaw, push()) : orbit(yaw));
    const [walled, open] = await Promise.all(
      [[block([0.6, 0, 0.6], [9, 3, 9])], []].map((colliders) =>
        createChase(rig(0, true), colliders, undefined, { next: follower(...rig(90, false)) }),
      ),
    );
    for (let i = 0; i < 70; i++) {
      if (i === 2) for (const scene of [walled, open]) start(scene);
      expect(metresBetween(walled.step().position, open.step().position)).toBeLessThan(1e-9);
    }
  });

  test('between cameras that a wall holds in stays at the wall', async () => {
    const wall = block([-20, 0, 2], [20, 3, 3]);
    const scene = await createChase(orbit(-30, push()), [wall], undefined, { next: follower(...orbit(30, push())) });
    scene.step();
    start(scene);
    for (let i = 0; i < 70; i++) expect(scene.step().position.z).toBeCloseTo(1.8, 5);
  });

  test('that is interrupted while pushed in goes on from the screen', async () => {
    const corner = block([0.6, 0, 0.6], [9, 3, 9]);
    const scene = await createChase(orbit(0, push()), [corner], undefined, { next: follower(...orbit(90, push())) });
    scene.step();
    start(scene);
    for (let i = 0; i < 30; i++) scene.step();
    const last = scene.step();
    start(scene);
    expect(metresBetween(scene.step().position, last.position)).toBeLessThan(0.2);
  });

  test('takes no velocity from a push-in just before it', async () => {
    const scene = await createChase(orbit(0, push()), [], undefined, { next: follower(follow(), boom(1), push()) });
    scene.step();
    scene.step();
    await scene.cameras.addCollider(block([-9, 0, 1.7], [9, 3, 2]).shape);
    expectPosition(scene.step(), [0, 1.5, 1.5]);
    start(scene, 0.5);
    for (let time = 0, last = 1.5; time < 0.6; time += DT) {
      const { z } = scene.step().position;
      expect(z).toBeGreaterThanOrEqual(1 - 1e-9);
      expect(Math.abs(z - last) / DT).toBeLessThan(2);
      last = z;
    }
  });
});
