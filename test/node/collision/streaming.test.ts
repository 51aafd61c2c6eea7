// A world whose colliders come, move and go: what that costs, and that its history changes no answer.
import { Vector3 } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CAPTURE_FRAMES_AFTER_REMOVAL } from '../../../shared/records.js';
import { Collider } from '../../../src/worker/features/collision/collider.js';
import { createScene, seeded } from '../../support/scene.js';
import { standIns } from '../../support/stand-in-worker.js';
import { createWorld } from './world.js';

const ball = (x, y, z, radius = 0.5) => ({ type: 'sphere', radius, position: new Vector3(x, y, z) });

test('finds the nearest of spheres that come, move and go, on both sides of the origin and in one place', async () => {
  const world = await createWorld();
  const random = seeded(3);
  const place = (): [number, number, number] => [0, 0, 0].map(() => Math.round(8 * random() - 4) * 3) as never;
  const live = [];
  for (let round = 0; round < 600; round++) {
    const [shape, dynamic] = [ball(...place()), random() < 0.5];
    live.push({ shape, dynamic, handle: await world.add(shape, { dynamic }) });
    if (round > 0 && random() < 0.8) live.splice(Math.floor(random() * live.length), 1)[0].handle.remove();
    for (const each of live) if (each.dynamic && random() < 0.3) each.shape.position.fromArray(place());
    const from = new Vector3(...place()).addScalar(1);
    const expected = Math.min(99, ...live.map((each) => each.shape.position.distanceTo(from) - 0.5));
    expect(world.nearest(from.toArray(), 99).distance).toBeCloseTo(expected, 9);
  }
});

test('ties fall the same way, however the colliders came to be where they are', async () => {
  const homes = Array.from({ length: 36 }, (_, i) => new Vector3(2 * (i % 6), 0, 2 * Math.floor(i / 6)));
  async function answers(seed) {
    const world = await createWorld();
    const random = seeded(seed);
    const scatter = () => ball(12 * random(), random(), 12 * random());
    const shapes = homes.map(scatter);
    for (const shape of shapes) await world.add(shape, { dynamic: true });
    const passing = await Promise.all(homes.map(() => world.add(scatter(), { dynamic: true })));
    for (const handle of passing) {
      handle.remove();
      world.nearest([0, 0, 0], 1);
    }
    shapes.forEach(({ position }, i) => position.copy(homes[i]));
    // Each of these is as near to four spheres.
    return homes.flatMap(({ x, z }) => [
      world.nearest([x + 1, 0, z + 1], 5),
      world.sweep([x + 1, 9, z + 1], [x + 1, 0, z + 1], 1.2),
    ]);
  }
  expect(await answers(1)).toEqual(await answers(2));
});

test('a change and the query after it touch as few colliders among thousands, after a long stream', async () => {
  const world = await createWorld();
  const handles = [];
  for (let i = 0; i < 4000; i++) {
    handles.push(await world.add(ball(3 * Math.floor(i / 40), 0, 3 * (i % 40))));
    if (i >= 2000) handles[i - 2000].remove();
    if (i % 100 === 0) world.ray([0, 9, 0], [0, 8, 0]);
  }
  world.ray([0, 9, 0], [0, 8, 0]);
  const searched = vi.spyOn(Collider.prototype, 'search');
  onTestFinished(() => searched.mockRestore());
  await world.add(ball(200, 3, 61));
  expect(world.ray([200, 9, 61], [200, -9, 61]).distance).toBeCloseTo(9 - 3 - 0.5, 9);
  expect(searched).toHaveBeenCalledTimes(1);
});

test('a removal brings an early capture only if it frees a triangle for each collider', async () => {
  const { workers, options } = standIns();
  const { cameras } = await createScene({ ...options, cameras: {} });
  const balls = await Promise.all(Array.from({ length: 50 }, (_, i) => cameras.addCollider(ball(i, 0, 0, 1 + i))));
  const ground = await cameras.addCollider({
    type: 'heightField',
    heights: Array(64).fill(0),
    columns: 8,
    size: [9, 9],
  });
  async function capturesAfter(handle) {
    handle.remove();
    for (let i = 0; i < CAPTURE_FRAMES_AFTER_REMOVAL; i++) cameras.submit(0.01);
    await cameras.settled();
    return workers[0].host.captureIfDue() !== null;
  }
  expect([await capturesAfter(balls[0]), await capturesAfter(ground), await capturesAfter(balls[1])]).toEqual([
    false,
    true,
    false,
  ]);
});
