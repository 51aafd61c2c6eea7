import { BoxGeometry, InstancedMesh, Matrix4, Mesh, PlaneGeometry, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { DT, expectPosition, metresBetween } from '../../support/scene.js';
import { block, boom, createChase, facing, follow, nearCorners, push } from './world.js';

const RATES = [20, 30, 60, 144, 240];
const wallAtX = (x) => block([x, -20, -20], [x + 1, 20, 20]);
const wallAtZ = (z) => block([-50, -20, z], [50, 20, z + 0.1]);
const reach = (pose, axis, sign = 1) => Math.max(...nearCorners(pose).map((corner) => sign * corner[axis]));

describe('the near plane', () => {
  test.each([
    { fov: 60, near: 0.3, x: 1, yaw: 20, late: false },
    { fov: 85, near: 0.2, x: 1.4, yaw: 50, late: false },
    { fov: 60, near: 0.3, x: 1, yaw: 20, late: true },
  ])('stays out of a wall as the lens changes: %o', async ({ fov, near, x, yaw, late }) => {
    const lens = { node: 'lens', fov: { param: 'fov' }, near };
    const rig = [follow(), facing(yaw), boom(4), push()];
    const { step, camera, cameras, hero } = await createChase(late ? [...rig, lens] : [lens, ...rig], [wallAtX(x)]);
    for (const [angle, aspect] of [
      [fov, 16 / 9],
      [100, 16 / 9],
      [100, 3],
      [140, 3],
    ]) {
      camera.set('fov', angle);
      cameras.setViewport(aspect * 900, 900);
      const pose = step();
      expect(reach(pose, 'x')).toBeLessThanOrEqual(x);
      const radius = near * Math.hypot(1, Math.tan((angle * Math.PI) / 360) * Math.hypot(1, aspect));
      const free = (x - radius) / Math.sin((yaw * Math.PI) / 180);
      if (free > 0) expect(metresBetween(pose.position, hero.position)).toBeCloseTo(free, 2);
    }
  });

  test.each([0.5, 0.3, 0.05])('fits a gap of %s m, which is narrower than it', async (gap) => {
    const nodes = [{ node: 'lens', fov: 70, near: 0.3 }, follow(), facing(0), boom(3), push()];
    const { step, cameras } = await createChase(nodes, [wallAtX(gap / 2), wallAtX(-gap / 2 - 1)]);
    expectPosition(step(), [0, 1.5, 3]);
    for (let i = 0; i < 100; i++) {
      cameras.look(7, 0.5);
      const pose = step();
      expect(Math.max(reach(pose, 'x'), reach(pose, 'x', -1))).toBeLessThanOrEqual(gap / 2);
      expect(pose.near).toBeGreaterThan(gap / 10);
    }
  });

  test('clears a floor that the pivot lies on, and the boom keeps its length', async () => {
    const floor = new Mesh(new PlaneGeometry(30, 30, 60, 60).rotateX(-Math.PI / 2));
    const { step, cameras } = await createChase([follow(), facing(33), boom(4), push()], [floor], [0, 0, 0]);
    for (const [turn, length] of [
      [0, 4],
      [-20, 4],
      [50, 0],
    ]) {
      cameras.look(0, turn);
      const pose = step();
      expect(reach(pose, 'y', -1)).toBeLessThanOrEqual(0);
      expect(Math.abs(metresBetween(pose.position, { x: 0, y: 0, z: 0 }) - length)).toBeLessThan(0.1);
    }
  });
});

test.each([
  [5, 0.2],
  [2.5, 0.4],
])('back faces hold the camera inside a shell of radius %s', async (shell, radius) => {
  const nodes = [follow(), facing(13, -27), boom(8), push({ radius })];
  const { step, hero } = await createChase(nodes, [new Mesh(new SphereGeometry(shell, 96, 48))], [0, 0, 0]);
  const distance = metresBetween(step().position, hero.position);
  expect(distance).toBeLessThanOrEqual(shell - radius + 1e-6);
  expect(distance).toBeGreaterThan(shell * Math.cos(Math.PI / 48) - radius);
});

describe.each([
  { name: 'named', second: { pivot: { from: 'side.position' } } },
  { name: 'left out', second: {} },
])("a shoulder, with the second push's pivot $name,", ({ second }) => {
  test.each([
    [0.5, 0.75, 3],
    [0.35, 1, 2],
    [2, 0.6, 4],
  ])('is swept to first (wall at %s)', async (x, offset, length) => {
    const shoulder = [{ node: 'boom', offset: [offset, 0, 0] }, push({ id: 'side' })];
    const back = [{ ...boom(length), pivot: { from: 'side.position' } }, push(second)];
    const { step } = await createChase([follow(), ...shoulder, ...back], [wallAtX(x)]);
    for (let i = 0; i < 3; i++) expectPosition(step(), [Math.min(x - 0.2, offset), 1.5, length]);
  });
});

describe.each(RATES)('at %i frames a second', (rate) => {
  test.each([
    [5, 0.1, 0.2],
    [3, 0.3, 0.3],
  ])('a pole passed at %s m/s does not pump', async (speed, width, patience) => {
    const pole = block([0, 0, 2], [width, 3, 2 + width]);
    const { step, hero } = await createChase(
      [follow(), boom(4), push({ minOcclusionTime: patience })],
      [pole],
      [-2, 1.5, 0],
    );
    for (; hero.position.x < 2; hero.position.x += speed / rate)
      expectPosition(step(1 / rate), [hero.position.x, 1.5, 4]);
  });

  test('what blocks the view for longer pushes in, and what touches the camera pushes at once', async () => {
    const { step, cameras } = await createChase([follow(), boom(4), push({ minOcclusionTime: 0.2 })], []);
    step();
    await cameras.addCollider(wallAtZ(3.9).shape);
    expectPosition(step(1 / rate), [0, 1.5, 3.7]);
    await cameras.addCollider(block([-0.1, 0, 2], [0.1, 3, 2.2]).shape);
    for (let i = 0; i < 0.15 * rate; i++) expectPosition(step(1 / rate), [0, 1.5, 3.7]);
    for (let i = 0; i < 0.15 * rate; i++) step(1 / rate);
    expectPosition(step(1 / rate), [0, 1.5, 1.8]);
  });

  test.each([0.2, 0.35])('it goes in at once, and out by a half-life of %s', async (returnHalfLife) => {
    const { step, cameras } = await createChase([follow(), boom(5), push({ returnHalfLife })], []);
    expectPosition(step(1 / rate), [0, 1.5, 5]);
    const wall = await cameras.addCollider(wallAtZ(1.2).shape);
    expectPosition(step(1 / rate), [0, 1.5, 1]);
    wall.remove();
    for (let i = 1; i <= rate; i++)
      expectPosition(step(1 / rate), [0, 1.5, 5 - 4 * 0.5 ** (i / rate / returnHalfLife)]);
  });

  test('it eases out as far as a second wall, by the same half-life', async () => {
    const { step, handles } = await createChase([follow(), boom(5), push()], [wallAtZ(1.2), wallAtZ(4.2)]);
    step();
    handles[0].remove();
    for (let i = 1; i < rate / 2; i++) step(1 / rate);
    // When in its first frame the wall went is not known.
    const { z } = step(1 / rate).position;
    expect(z).toBeLessThanOrEqual(4 - 3 * 0.5 ** (0.5 / 0.2) + 1e-9);
    expect(z).toBeGreaterThanOrEqual(4 - 3 * 0.5 ** ((0.5 - 1 / rate) / 0.2));
  });

  test('a damped pivot does not cut through a corner', async () => {
    const corner = block([0.4, 0, 0.4], [9, 3, 9]);
    const { step, hero } = await createChase([follow({ halfLife: 0.4 }), boom(1), push()], [corner], [0, 1.5, 6]);
    for (let travel = 0; travel < 14; travel += 8 / rate) {
      hero.position.set(Math.max(0, travel - 6), 1.5, Math.max(0, 6 - travel));
      expect(corner.box.distanceToPoint(hero.position.clone().copy(step(1 / rate).position))).toBeGreaterThan(
        0.2 - 1e-6,
      );
    }
  });
});

test.each([
  { x: 10, depth: 2, speed: 0.5 },
  { x: -3e6, depth: 0.5, speed: 1.25 },
])('a scaled instance at x = $x pushes by the true radius as it nears', async ({ x, depth, speed }) => {
  const crates = new InstancedMesh(new BoxGeometry(), undefined, 1);
  crates.setMatrixAt(0, new Matrix4().makeScale(4, 3, depth).setPosition(x, 1.5, 3));
  const { step, cameras } = await createChase([follow(), boom(5), push()], [], [x, 1.5, 0]);
  await cameras.addCollider(crates, { dynamic: true });
  for (let i = 0; i <= 60; i++) {
    crates.position.z = -speed * i * DT;
    expectPosition(step(), [x, 1.5, 2.8 - depth / 2 - speed * i * DT]);
  }
});

test('a boom after collisionPush cannot put the camera through a wall', async () => {
  const sideways = { node: 'boom', offset: [3, 0, 0], pivot: { from: 'back.position' } };
  const { step } = await createChase([follow(), boom(2), push({ id: 'back' }), sideways], [wallAtX(1)]);
  expectPosition(step(), [0.8, 1.5, 2]);
});

test('a teleport leaves no push to ease out of, and no patience with a wall', async () => {
  const nodes = [follow({ halfLife: 0.2 }), boom(5), push({ minOcclusionTime: 0.5 })];
  const { step, hero, target } = await createChase(nodes, [wallAtZ(2)]);
  for (const [z, expected] of [
    [0, 1.8],
    [30, 35],
    [0.5, 1.8],
    [-9, -4],
  ]) {
    hero.position.z = z;
    target.warp();
    expectPosition(step(), [0, 1.5, expected]);
    expectPosition(step(), [0, 1.5, expected]);
  }
});

test('the followed character, an ignored target and other layers do not push', async () => {
  const nodes = [follow(), boom(9), push({ layers: 0b101, returnHalfLife: 0 })];
  const { step, cameras, hero, target } = await createChase(nodes, []);
  const level = new Mesh(new BoxGeometry(9, 9, 1).translate(0, 0, 8.5));
  level.add(hero.add(new Mesh(new BoxGeometry())));
  await cameras.addCollider(level);
  await cameras.addCollider(wallAtZ(2).shape, { owner: target });
  await cameras.addCollider(wallAtZ(3).shape, { layers: 0b010 });
  expectPosition(step(), [0, 1.5, 7.8]);
  await cameras.addCollider(wallAtZ(4).shape, { layers: 0b110 });
  expectPosition(step(), [0, 1.5, 3.8]);

  await cameras.define('blind', {
    nodes: [{ node: 'fixedPose', position: [0, 1.5, 1] }, boom(9), push({ ignore: { param: 'pet' } })],
    params: { pet: { type: 'target' } },
  });
  cameras.activate('blind', { params: { pet: target } });
  expectPosition(step(), [0, 1.5, 2.8]);
  target.release();
  expectPosition(step(), [0, 1.5, 1.8]);
});
