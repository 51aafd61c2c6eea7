import { boom as boomNode } from 'dollygrip/worker';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test, vi } from 'vitest';
import { createScene, quaternionOf } from '../../support/scene.js';
import { createWorld } from './world.js';

const { BatchedMesh, BoxGeometry, BufferAttribute, BufferGeometry, Group, InstancedMesh, Matrix4, Mesh } = THREE;

const MISS = 20;

/** How far a sphere of radius 0.25 gets along +z, from z = 0. */
const travel = (world, x = 0, y = 0) => world.sweep([x, y, 0], [x, y, MISS], 0.25).distance;
const near = (value) => expect.closeTo(value, 5);
const at = (x, y, z) => new Matrix4().setPosition(x, y, z);
const withPositions = (attribute) => new BufferGeometry().setAttribute('position', attribute);

function meshAt(z, geometry: THREE.BufferGeometry = new BoxGeometry(2, 2, 2), name = '') {
  const mesh = new Mesh(geometry);
  mesh.position.z = z;
  mesh.name = name;
  return mesh;
}

/** A binary glTF file: one square, in normalized 16-bit positions with a stride, used by two nodes of a scaled group. */
function makeGlb() {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].flatMap(([x, y]) => [x * 32767, y * 32767, 0, 0]);
  const binary = Buffer.from(Int16Array.from([...corners, 0, 1, 2, 0, 2, 3]).buffer);
  const text = JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_mesh_quantization'],
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [
      { children: [1, 2], translation: [0, 0, 1], scale: [2, 2, 2] },
      { mesh: 0, translation: [0, 0, 2] },
      { mesh: 0, translation: [5, 0, 3], scale: [-1, 1, 1] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5122,
        normalized: true,
        count: 4,
        type: 'VEC3',
        min: [-32767, -32767, 0],
        max: [32767, 32767, 0],
      },
      { bufferView: 1, componentType: 5123, count: 6, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: 32, byteStride: 8 },
      { buffer: 0, byteOffset: 32, byteLength: 12 },
    ],
    buffers: [{ byteLength: binary.length }],
  });
  const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
  const chunk = (tag, ...words) => Buffer.concat([Buffer.from(tag), Buffer.from(Uint32Array.from(words).buffer)]);
  const parts = [
    chunk('glTF', 2, 28 + json.length + binary.length, json.length),
    chunk('JSON'),
    json,
    chunk('', binary.length),
    chunk('BIN\0'),
    binary,
  ];
  return Uint8Array.from(Buffer.concat(parts)).buffer;
}

describe('what can be added', () => {
  test('a loaded glTF scene', async () => {
    const gltf = await new GLTFLoader().parseAsync(makeGlb(), '');
    const world = await createWorld();
    await expect(world.add(gltf)).rejects.toThrow(/its \.scene/);
    await world.add(gltf.scene);
    expect([0, 1.9, 2.3, 10].map((x) => travel(world, x))).toEqual([4.75, 4.75, MISS, 6.75].map(near));
  });

  const flat = new BoxGeometry(2, 2, 2).toNonIndexed().attributes.position.array;
  const padded = Float32Array.from({ length: (flat.length / 3) * 5 }, (_, i) =>
    i % 5 < 2 ? NaN : flat[Math.floor(i / 5) * 3 + (i % 5) - 2],
  );
  test.each([
    ['non-indexed', new BufferAttribute(flat, 3)],
    [
      'quantized',
      new BufferAttribute(
        Int8Array.from(flat, (value) => value * 127),
        3,
        true,
      ),
    ],
    ['interleaved', new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(padded, 5), 3, 2)],
  ])('%s positions', async (_, attribute) => {
    const world = await createWorld();
    await world.add(meshAt(5, withPositions(attribute)));
    expect([travel(world), travel(world, 1.15)]).toEqual([3.75, 3.8].map(near));
  });

  test.each([true, false])('only the draw range (indexed: %s)', async (indexed) => {
    const geometry = indexed ? new BoxGeometry(2, 2, 2) : new BoxGeometry(2, 2, 2).toNonIndexed();
    // The fifth face is the far one, +z.
    geometry.setDrawRange(24, 6);
    const world = await createWorld();
    await world.add(meshAt(5, geometry));
    expect(travel(world)).toEqual(near(5.75));
  });

  test('the instances in use, and not those scaled to nothing', async () => {
    const crates = new InstancedMesh(new BoxGeometry(), undefined, 3000);
    for (let i = 0; i < 3000; i++) crates.setMatrixAt(i, at(i * 3, 0, 2 + (i % 7)));
    crates.setMatrixAt(5, new Matrix4().makeScale(0, 0, 0).setPosition(15, 0, 3));
    crates.count = 2999;
    crates.position.z = 1;
    const world = await createWorld();
    await world.add(crates);
    expect([0, 5, 1500, 2998, 2999].map((i) => travel(world, i * 3))).toEqual([2.25, MISS, 4.25, 4.25, MISS].map(near));
  });

  test('a batch, less its deleted and hidden instances', async () => {
    const batch = new BatchedMesh(8, 200, 300);
    const ids = [1, 3].map((size) => batch.addGeometry(new BoxGeometry(size, size, size), 50, 60));
    for (let i = 0; i < 5; i++) batch.setMatrixAt(batch.addInstance(ids[i % 2]), at(i * 10, 0, 5));
    batch.deleteInstance(1);
    batch.setVisibleAt(2, false);
    const world = await createWorld();
    await world.add(batch);
    expect([0, 10, 20, 30, 40].map((x) => travel(world, x))).toEqual([4.25, MISS, MISS, 3.25, 4.25].map(near));
  });

  test('a level that holds a pool of instances with none in use', async () => {
    const world = await createWorld();
    await world.add(new Group().add(meshAt(5), new InstancedMesh(new BoxGeometry(), undefined, 0)));
    expect(travel(world)).toEqual(near(3.75));
  });

  test('a group under a moved parent with stale matrices, less what is excluded', async () => {
    const glass = new Group().add(meshAt(2));
    const level = new Group().add(glass, meshAt(5));
    new Group().add(level).scale.setScalar(2);
    const world = await createWorld();
    await world.add(level, { exclude: [glass] });
    expect(travel(world)).toEqual(near(7.75));
  });

  test.each([
    { shape: { type: 'box', size: [2, 3, 4] }, half: 2 },
    { shape: { type: 'box', size: [6, 3, 4], quaternion: quaternionOf([90]) }, half: 3 },
    { shape: { type: 'sphere', radius: 1.5 }, half: 1.5 },
    { shape: { type: 'capsule', radius: 1, height: 3 }, half: 1 },
    { shape: { type: 'capsule', radius: 1, height: 3, quaternion: quaternionOf([0, 90]) }, half: 2.5 },
  ])('a $shape.type that reaches $half m, from outside and inside', async ({ shape, half }) => {
    const world = await createWorld();
    await world.add({ ...shape, position: [0, 0, 6] });
    expect(travel(world)).toEqual(near(5.75 - half));
    expect(world.sweep([0, 0, 6], [0, 0, 20], 0.25).distance).toEqual(near(half - 0.25));
    expect(world.ray([0, 0, 6], [0, 0, -20]).distance).toEqual(near(half));
    for (const side of [-1, 1]) {
      const from = [0, 0, 6 + half + side * 0.1];
      expect(world.nearest(from, 1)).toMatchObject({ distance: near(0.1), normal: { z: near(side) } });
      expect(world.sweep(from, [0, 0, from[2] + side * 0.5], 0.25).hit).toBe(false);
      expect(world.sweep(from, [0, 0, from[2] - side * 0.5], 0.25).distance).toEqual(near(0));
    }
  });

  test.each([
    { type: 'sphere', radius: 2 },
    { type: 'capsule', radius: 2, height: 3 },
  ])('a point on the surface of a $type may leave it, and may not go in', async (shape) => {
    const world = await createWorld();
    await world.add(shape);
    for (let angle = 0; angle < 6; angle += 0.1) {
      const out = (metres) => [metres * Math.cos(angle), 0, metres * Math.sin(angle)];
      expect(world.sweep(out(2), out(5), 0.25).distance).toEqual(near(3));
      expect(world.sweep(out(2), out(1), 0.25).distance).toEqual(near(0));
    }
  });

  test('a height field, from above and below', async () => {
    const heights = Array.from({ length: 15 }, (_, i) => (i % 5) + 3 * Math.floor(i / 5));
    const world = await createWorld();
    await world.add({ type: 'heightField', heights, columns: 5, size: [8, 12], position: [0, 1, 0] });
    // The plane y = 6 + x / 2 + z / 2.
    expect(world.sweep([1, 20, -2], [1, 0, -2], 0.25).distance).toEqual(near(14.5 - 0.25 * Math.sqrt(1.5)));
    expect(world.ray([-3, 0, 4], [-3, 20, 4]).distance).toEqual(near(6.5));
  });
});

describe('over time', () => {
  test('a dynamic collider follows its object or shape, and a still one does not', async () => {
    const [door, wall] = [meshAt(5), meshAt(12)];
    const ball = { type: 'sphere', radius: 1, position: { x: 30, y: 0, z: 4 } };
    const world = await createWorld();
    await Promise.all([world.add(door, { dynamic: true }), world.add(wall), world.add(ball, { dynamic: true })]);
    door.scale.z = 2;
    expect(travel(world)).toEqual(near(2.75));
    door.position.x = wall.position.x = 9;
    expect([travel(world), travel(world, 9)]).toEqual([10.75, 2.75].map(near));
    ball.position.x = 0;
    expect(travel(world)).toEqual(near(2.75));
    ball.position.x = NaN;
    expect([travel(world), travel(world)]).toEqual([2.75, 2.75].map(near));
    expect(world.eventsOf('warning').map(({ code }) => code)).toEqual(['collider-not-finite']);
  });

  test('shared geometry is read once, left untouched, and outlives its first collider', async () => {
    const geometry = new BoxGeometry(2, 2, 2, 9, 9, 9);
    const { position } = geometry.attributes;
    const state = () =>
      structuredClone([Object.keys(geometry), geometry.boundingBox, geometry.index.array, position.array]);
    const before = state();
    const reads = vi.spyOn(position, 'getX');
    const world = await createWorld();
    const handles = await Promise.all([
      world.add(new Group().add(meshAt(3, geometry), meshAt(6, geometry))),
      world.add(meshAt(9, geometry)),
    ]);
    expect(reads).toHaveBeenCalledTimes(position.count);
    expect(state()).toEqual(before);
    for (const [i, expected] of [7.75, MISS].entries()) {
      handles[i].remove();
      handles[i].remove();
      expect([handles[i].alive, travel(world)]).toEqual([false, near(expected)]);
    }
  });

  test('a geometry whose last user goes while it is added again is kept', async () => {
    const geometry = new BoxGeometry(2, 2, 2, 40, 40, 40);
    const world = await createWorld();
    let handle = await world.add(meshAt(5, geometry));
    for (let turns = 0; turns < 40; turns++) {
      const adding = world.add(meshAt(3 + (turns % 5), geometry));
      for (let i = 0; i < turns; i++) await Promise.resolve();
      handle.remove();
      handle = await adding;
      expect(travel(world)).toEqual(near(1.75 + (turns % 5)));
    }
  });

  test('an edited geometry is read afresh by the next add only', async () => {
    const mesh = meshAt(5);
    const world = await createWorld();
    await world.add(mesh);
    mesh.geometry.translate(0, 0, -2);
    expect(travel(world)).toEqual(near(3.75));
    await world.add(mesh);
    expect(travel(world)).toEqual(near(1.75));
  });

  test('dispose rejects the adds under way, and kills the handles', async () => {
    const world = await createWorld();
    const handle = await world.add(meshAt(5));
    const adds = [500, 400].map((cells) => world.add(meshAt(1, new THREE.PlaneGeometry(1, 1, cells, cells))));
    const outcomes = Promise.all(
      adds.map((add) =>
        add.then(
          () => 'added',
          (error) => error.name,
        ),
      ),
    );
    await new Promise((resolve) => setTimeout(resolve));
    world.cameras.dispose();
    expect(await outcomes).toEqual(['AbortError', 'AbortError']);
    expect(handle.alive).toBe(false);
    handle.remove();
  });
});

describe('mistakes', () => {
  const spoiled = (edit) => {
    const mesh = meshAt(3, undefined, 'crate');
    edit(mesh);
    return new Group().add(meshAt(2), mesh);
  };
  test.each([
    [meshAt(3, new BufferGeometry(), 'crate'), /"crate" has no mesh to collide with; empty/],
    [spoiled((mesh) => mesh.geometry.attributes.position.setY(7, NaN)), /"crate".*NaN.*vertex 7/],
    [spoiled((mesh) => mesh.geometry.index.setX(4, 99)), /"crate" has an index beyond/],
    [spoiled((mesh) => (mesh.scale.x = Infinity)), /"crate" has a transform that is not finite/],
    [new Group(), /no mesh/],
    [new BoxGeometry(), /an Object3D/],
    [{ type: 'spere', radius: 1 }, /did you mean "sphere"/],
    [{ type: 'sphere', radius: NaN }, /shape\.radius/],
    [{ type: 'box', size: 1, quaternion: [0, 0, 0, 1] }, /shape\.quaternion/],
    [{ type: 'heightField', heights: [0, 0, NaN, 0], columns: 2, size: [1, 1] }, /heights/],
    [{ type: 'mesh', indices: [0, 1, 2] }, /shape\.positions.*typed array/],
    [{ type: 'mesh', positions: new BufferAttribute(new Float32Array(9), 3) }, /shape\.positions.*typed array/],
    [{ type: 'mesh', positions: new Float32Array(0) }, /shape\.positions.*empty/],
    [{ type: 'mesh', positions: new Float32Array(10), indices: [0, 1, 2] }, /shape\.positions.*there are 10/],
    [{ type: 'mesh', positions: new Float32Array(12) }, /shape\.positions.*no indices/],
    [{ type: 'mesh', positions: new Float32Array(9).fill(NaN, 4) }, /shape\.positions\[4\]/],
    [{ type: 'mesh', positions: new Float64Array(9).fill(1e300, 5) }, /shape\.positions\[5\]/],
    [{ type: 'mesh', positions: new Float32Array(9), indices: [0, 1] }, /shape\.indices.*there are 2/],
    [{ type: 'mesh', positions: new Float32Array(9), indices: [] }, /shape\.indices.*empty/],
    [{ type: 'mesh', positions: new Float32Array(9), indices: Uint16Array.of(0, 1, 3) }, /indices\[2\].*0 to 2/],
    [{ type: 'mesh', positions: new Float32Array(9), indices: [0, -1, 2] }, /shape\.indices\[1\]/],
    [{ type: 'mesh', positions: new Float32Array(9), indices: [0.5, 1, 2] }, /shape\.indices\[0\]/],
    [{ type: 'mesh', vertices: new Float32Array(9) }, /vertices/],
  ])('%#: the error names the cause, and the world stays as it was', async (source, message) => {
    const world = await createWorld();
    await world.add(meshAt(9));
    const [refused, next] = [world.add(source), world.add({ type: 'box', size: 2, position: [5, 0, 4] })];
    await expect(refused).rejects.toThrow(message);
    await next;
    expect([travel(world), travel(world, 5)]).toEqual([7.75, 2.75].map(near));
  });

  test('more than 5 million triangles are refused unread, and do not count afterwards', async () => {
    const huge = new BoxGeometry().setIndex(new BufferAttribute(new Uint8Array(3 * 4_999_990), 1));
    const reads = vi.spyOn(huge.attributes.position, 'getX');
    const world = await createWorld();
    await world.add(meshAt(9));
    await expect(world.add(new Mesh(huge))).rejects.toThrow(/5,000,000/);
    expect(reads).not.toHaveBeenCalled();
    await world.add(meshAt(5));
    expect(travel(world)).toEqual(near(3.75));
  });

  test('a worker with no world node says so, and goes on', async () => {
    const { cameras, step } = await createScene({
      inline: async () => ({ nodes: { boom: boomNode }, transitions: {} }),
      cameras: { plain: { nodes: [{ node: 'boom' }] } },
    });
    await expect(cameras.addCollider(meshAt(2))).rejects.toThrow(/no collision code/);
    cameras.activate('plain');
    expect(step().position.z).toBe(5);
  });
});
