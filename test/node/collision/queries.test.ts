import RAPIER from '@dimforge/rapier3d-compat';
import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { quaternionOf, seeded } from '../../support/scene.js';
import { createWorld, distanceToTriangle, firstContact, trianglesBelow, vector } from './world.js';

const { BoxGeometry, Group, Mesh, PlaneGeometry, Vector3 } = THREE;

const within = (random, half) => [0, 0, 0].map(() => (random() * 2 - 1) * half);

/** Meshes in groups that are turned, and scaled by `scaleOf`; so the meshes are sheared too. */
function clutter(random, scaleOf) {
  const geometries = [
    new BoxGeometry(),
    new THREE.IcosahedronGeometry(0.8),
    new PlaneGeometry(2, 2, 2, 2),
    new THREE.TorusGeometry(0.8, 0.2, 3, 5),
  ];
  const root = new Group();
  for (let i = 0; i < 12; i++) {
    const group = new Group().add(new Mesh(geometries[i % 4]));
    group.position.fromArray(within(random, 3));
    group.scale.fromArray(scaleOf(i));
    if (i % 2) group.quaternion.copy(quaternionOf(within(random, 180)));
    group.children[0].quaternion.copy(quaternionOf(within(random, 180)));
    root.add(group);
  }
  root.quaternion.copy(quaternionOf(within(random, 180)));
  return root;
}

const SCALES = {
  plain: () => [1, 1, 1],
  sheared: (i) => [0.3 + i / 4, 2, 0.6],
  mirrored: (i) => (i % 3 ? [-1.5, 1, 2] : [-1, -2, -1]),
  flattened: (i) => [2, 2, 2].with(i % 3, 0),
};

describe.each([
  { kind: 'plain', origin: 0, dynamic: false },
  { kind: 'sheared', origin: 0, dynamic: false },
  { kind: 'mirrored', origin: 0, dynamic: true },
  { kind: 'flattened', origin: 0, dynamic: false },
  { kind: 'flattened', origin: 0, dynamic: true },
  { kind: 'sheared', origin: 1e7, dynamic: false },
])('$kind meshes at $origin m, dynamic: $dynamic', ({ kind, origin, dynamic }) => {
  test('sweeps, rays and distances agree with brute force', async () => {
    const random = seeded(kind.length + origin);
    const root = clutter(random, SCALES[kind]);
    const triangles = trianglesBelow(root);
    root.position.setScalar(origin);
    const world = await createWorld();
    await world.add(root, { dynamic });
    const moved = (point) => point.map((value) => value + origin);
    let hits = 0;
    for (let i = 0; i < 200; i++) {
      const [from, to] = [within(random, 5), within(random, 4)];
      const gap = Math.min(...triangles.map((each) => distanceToTriangle(each, vector(from))));
      expect(world.nearest(moved(from), 2).distance).toBeCloseTo(Math.min(gap, 2), 6);
      const radius = i % 4 ? Math.min(gap * 0.99, random()) : 0;
      const contactWith = (each) => firstContact((p) => distanceToTriangle(each, p), vector(from), vector(to), radius);
      const found = radius ? world.sweep(moved(from), moved(to), radius) : world.ray(moved(from), moved(to));
      expect(found.distance, `query ${i}`).toBeCloseTo(Math.min(...triangles.map(contactWith)), 4);
      if (!found.hit) continue;
      hits++;
      const centre = vector(to)
        .sub(vector(from))
        .setLength(found.distance)
        .add(vector(moved(from)));
      expect(found.point.addScaledVector(found.normal, radius).distanceTo(centre)).toBeLessThan(1e-6);
    }
    expect(hits).toBeGreaterThan(40);
  }, 30_000);
});

test('sweeps against meshes and shapes agree with Rapier', async () => {
  await RAPIER.init();
  const random = seeded(77);
  const world = await createWorld();
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const knot = new THREE.TorusKnotGeometry(2.5, 0.4, 300, 10);
  await world.add(new Mesh(knot));
  const { trimesh, cuboid, ball, capsule } = { __proto__: RAPIER.ColliderDesc } as any;
  physics.createCollider(trimesh(knot.attributes.position.array, Uint32Array.from(knot.index.array)));
  for (const [shape, twin] of [
    [{ type: 'box', size: [1, 2, 3] }, cuboid(0.5, 1, 1.5)],
    [{ type: 'sphere', radius: 1.2 }, ball(1.2)],
    [{ type: 'capsule', radius: 0.6, height: 3 }, capsule(1.5, 0.6)],
  ]) {
    const [position, quaternion] = [within(random, 2.5), quaternionOf(within(random, 180))];
    await world.add({ ...shape, position, quaternion });
    physics.createCollider(twin.setTranslation(...position).setRotation(quaternion));
  }
  physics.step();
  let hits = 0;
  for (let i = 0; i < 1000; i++) {
    const from = vector(within(random, 1)).setLength(8);
    const way = vector(within(random, 3)).sub(from).normalize();
    const radius = 0.05 + random() * 0.5;
    const theirs = physics.castShape(from, quaternionOf([0]), way, new RAPIER.Ball(radius), 0, 16, true);
    const ours = world.sweep(from.toArray(), from.clone().addScaledVector(way, 16).toArray(), radius);
    // Rapier works in 32 bits, and a glancing hit turns a small error across the surface into a long one along the way.
    const steepness = ours.hit ? -ours.normal.dot(way) : 1;
    expect(Math.abs(ours.distance - (theirs?.time_of_impact ?? 16)) * steepness, `sweep ${i}`).toBeLessThan(5e-3);
    if (ours.hit) hits++;
  }
  physics.free();
  expect(hits).toBeGreaterThan(500);
});

describe.each([
  { name: 'floor', angles: [0, -90, 0], baked: false },
  { name: 'wall', angles: [37, 0, 0], baked: false },
  { name: 'ramp', angles: [20, -65, 10], baked: false },
  { name: 'ramp with rounded vertices', angles: [20, -65, 10], baked: true },
])('a sweep that starts in contact with a tessellated $name', ({ angles, baked }) => {
  test.each([0, 0.05, 0.25])('from %s m off it is stopped only by moving in', async (height) => {
    const turn = quaternionOf(angles);
    const mesh = new Mesh(new PlaneGeometry(20, 20, 40, 40));
    if (baked) mesh.geometry.applyQuaternion(turn);
    else mesh.quaternion.copy(turn);
    const world = await createWorld();
    await world.add(mesh);
    const random = seeded(5);
    const at = (x, y, z) => new Vector3(x, y, z).applyQuaternion(turn).toArray();
    for (let i = 0; i < 100; i++) {
      const [x, y] = i % 4 ? within(random, 3) : within(random, 3).map(Math.round);
      const [toX, toY] = within(random, 8);
      const sweepTo = (z) => world.sweep(at(x, y, height), at(toX, toY, z), 0.25);
      expect(sweepTo(height + 0.5).hit, `away ${i}`).toBe(false);
      expect(sweepTo(height).hit, `along ${i}`).toBe(false);
      expect(sweepTo(height - 0.5).distance, `into ${i}`).toBeLessThan(1e-4);
    }
  });
});

test('a point on a ramp 200 m out is above it, whichever way its vertices were rounded', async () => {
  const turn = quaternionOf([20, -70, 0]);
  const world = await createWorld();
  await world.add(new Mesh(new PlaneGeometry(20, 20, 10, 10).translate(200, 100, 0).applyQuaternion(turn)));
  const random = seeded(8);
  for (let i = 0; i < 100; i++) {
    const [x, y] = within(random, 5);
    const at = (back, height) => new Vector3(200 + x + back, 100 + y, height).applyQuaternion(turn).toArray();
    expect(world.sweep(at(0, 0), at(3, 1), 0.2).hit).toBe(false);
    expect(world.sweep(at(0, 0), at(3, -1), 0.2).distance).toBe(0);
  }
});

test('a sweep that slides along a floor still stops at a wall, or a low step', async () => {
  const world = await createWorld();
  await world.add({ type: 'box', size: [40, 1, 40], position: [0, -0.5, 0] });
  await world.add({ type: 'box', size: [40, 4, 1], position: [0, 1, 5.5] });
  await world.add({ type: 'box', size: [1, 0.1, 40], position: [3.5, 0.05, 0] });
  expect(world.sweep([0, 0, 0], [0, 0, 9], 0.3).distance).toBeCloseTo(4.7, 9);
  expect(world.sweep([0, 0.3, 0], [9, 0.3, 0], 0.3).distance).toBeCloseTo(3 - Math.sqrt(0.3 ** 2 - 0.2 ** 2), 6);
});

test('no ray slips between the triangles of a surface', async () => {
  const world = await createWorld();
  await world.add(new Mesh(new PlaneGeometry(8, 8, 16, 16)));
  for (let x = -3; x <= 3; x += 0.25) {
    expect(world.ray([x, x, 2], [x, x, -2]).distance).toBeCloseTo(2, 9);
    expect(world.ray([x + 1, 0.5, -1], [x - 1, 0.5, 1]).distance).toBeCloseTo(Math.SQRT2, 9);
  }
});

test('a probe that is not finite is refused', async () => {
  const world = await createWorld();
  expect(() => world.sweep([0, NaN, 0], [0, 0, 1], 0.2)).toThrow(/finite points/);
});
