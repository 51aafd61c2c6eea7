// A collider is what three.js draws. Its `Raycaster`, which goes by `getVertexPosition`, says where that is.
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/scene.js';
import { boom, createChase, createWorld, follow, push, vector } from './world.js';

const paint = () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const plane = (z) => new THREE.PlaneGeometry(4, 4).translate(0, 0, z);
const wall = (z) => new THREE.Mesh(plane(z), paint());
const group = (...children) => new THREE.Group().add(...children);

/** How far back a boom of 7 m gets. The camera's radius is 0.2 m. */
async function reach(level) {
  const { step } = await createChase([follow(), boom(7), push()], [level], [0, 0, 0]);
  return step().position.z;
}

/** Casts rays along z, through the colliders and through three.js's own view of `object`. */
function expectSameHits(world, object) {
  const random = seeded(5);
  object.updateMatrixWorld(true);
  let hits = 0;
  for (let i = 0; i < 150; i++) {
    const [x, y] = [random() * 6 - 3, random() * 6 - 3];
    const [hit] = new THREE.Raycaster(vector([x, y, -20]), vector([0, 0, 1])).intersectObject(object);
    expect(world.ray([x, y, -20], [x, y, 20]).distance).toBeCloseTo(hit?.distance ?? 40, 3);
    if (hit) hits++;
  }
  expect(hits).toBeGreaterThan(8);
}

function morphing(geometry, relative = false) {
  const target = geometry.clone().rotateY(0.4).scale(1.3, 0.8, 1).translate(0, 0.2, 1);
  geometry.morphAttributes.position = [target.attributes.position, target.clone().rotateZ(1).attributes.position];
  geometry.morphTargetsRelative = relative;
  return geometry;
}

/** A column on two bones, which share the vertices in its middle. */
function skin(bindMode) {
  const geometry = morphing(new THREE.CylinderGeometry(1, 1, 4, 12, 6));
  const { position } = geometry.attributes;
  const each = (values) =>
    new THREE.Float32BufferAttribute(
      Array.from({ length: position.count }, (_, i) => values(position.getY(i) / 4 + 0.5)).flat(),
      4,
    );
  geometry.setAttribute(
    'skinIndex',
    each(() => [0, 1, 0, 0]),
  );
  geometry.setAttribute(
    'skinWeight',
    each((up) => [1 - up, up, 0, 0]),
  );
  const mesh = new THREE.SkinnedMesh(geometry, paint()).translateX(0.3);
  const bones = [new THREE.Bone(), new THREE.Bone().translateY(1)];
  const figure = group(mesh, bones[0].add(bones[1]));
  figure.updateMatrixWorld();
  mesh.bindMode = bindMode;
  mesh.bind(new THREE.Skeleton(bones));
  return { figure, mesh, bones };
}

describe('shapes that the geometry alone does not give', () => {
  test.for([
    ['attached', false],
    ['attached', true],
    ['detached', false],
  ])('a morphed skin with stale matrices (%s, dynamic: %s)', async ([bindMode, dynamic]) => {
    const { figure, mesh, bones } = skin(bindMode);
    mesh.morphTargetInfluences[0] = 0.4;
    bones[0].position.z = -3;
    bones[1].rotation.set(0.5, 0, 0.7);
    figure.rotateY(0.2).translateZ(2).scale.set(1.2, 1, 0.8);
    const world = await createWorld();
    await world.add(figure, { dynamic });
    expectSameHits(world, figure);
  });

  test('two skins of one geometry, one of which goes on moving while it is copied', async () => {
    const [still, moving] = [skin('attached'), skin('attached')];
    moving.mesh.geometry = still.mesh.geometry;
    const world = await createWorld();
    await world.add(still.figure);
    moving.bones[1].position.x = 2;
    const adding = world.add(moving.mesh);
    moving.bones[1].position.x = -5;
    await adding;
    moving.bones[1].position.x = 2;
    expectSameHits(world, group(still.figure, moving.figure));
  });

  test.for([false, true])('meshes that share a geometry have their own morphs (relative: %s)', async (relative) => {
    const geometry = morphing(new THREE.SphereGeometry(0.8, 8, 6), relative);
    const meshes = [
      [0, 0],
      [0.75, 0],
      [0.3, -0.5],
    ].map((influences, i) => {
      const mesh = new THREE.Mesh(geometry, paint()).translateX(2 * i - 2);
      return Object.assign(mesh, { morphTargetInfluences: influences });
    });
    const level = group(...meshes);
    const world = await createWorld();
    await world.add(level);
    expectSameHits(world, level);
  });

  test('instances have their own morphs', async () => {
    const geometry = morphing(new THREE.SphereGeometry(0.8, 8, 6));
    const row = new THREE.InstancedMesh(geometry, paint(), 3);
    const alike = [0, 1, 2].map((i) => {
      const mesh = new THREE.Mesh(geometry, paint()).translateX(2 * i - 2);
      mesh.morphTargetInfluences[i % 2] = i / 2;
      mesh.updateMatrix();
      row.setMatrixAt(i, mesh.matrix);
      row.setMorphAt(i, mesh);
      return mesh;
    });
    const world = await createWorld();
    await world.add(row);
    expectSameHits(world, group(...alike));
  });

  test.for([
    [0, Infinity],
    [-6, 150],
    [90, 210],
  ])('only the groups of a list of materials, in a draw range from %s', async ([start, count]) => {
    const geometry = new THREE.SphereGeometry(2.5, 12, 8);
    for (const [from, length] of [
      [240, 120],
      [0, 60],
      [30, 120],
    ])
      geometry.addGroup(from, length, 0);
    geometry.setDrawRange(start, count);
    const mesh = new THREE.Mesh(geometry, [paint()]);
    const world = await createWorld();
    await world.add(mesh);
    expectSameHits(world, mesh);
  });
});

describe('what is not solid', () => {
  const template = () => {
    const geometry = new THREE.InstancedBufferGeometry().copy(plane(1.5) as any);
    geometry.instanceCount = 2;
    return geometry.setAttribute('offset', new THREE.InstancedBufferAttribute(Float32Array.of(-12, 12), 1));
  };
  const undrawn = wall(2);
  undrawn.geometry.setDrawRange(0, 0);
  const shrunk = skin('attached').figure.translateZ(3);
  shrunk.scale.setScalar(0);
  const emptyBatch = new THREE.BatchedMesh(1, 10, 10);
  emptyBatch.addInstance(emptyBatch.addGeometry(plane(2).setIndex([])));

  test.for([
    ['a wide line', new Line2(new LineGeometry().setPositions([10, 0, 0, 10, 1, 0])).translateZ(2)],
    ['a line', new THREE.Line(plane(2))],
    ['the template of an instanced geometry', new THREE.Mesh(template())],
    ['the template of a mesh with a count', Object.assign(wall(2), { count: 50 })],
    ['a mesh with no vertices', new THREE.Mesh()],
    ['a draw range of nothing', undrawn],
    ['instances with no geometry', new THREE.InstancedMesh(undefined, undefined, 3)],
    ['an empty geometry of a batch', emptyBatch],
    ['a skin that is scaled to nothing', shrunk],
  ] as const)('%s', async ([, object]) => {
    expect(await reach(group(wall(6), object))).toBeCloseTo(5.8);
  });

  test('what is below a template is solid, and so is an instanced geometry that has matrices', async () => {
    expect(await reach(new THREE.Mesh(template()).add(wall(4)))).toBeCloseTo(3.8);
    expect(await reach(new THREE.InstancedMesh(template(), paint(), 1))).toBeCloseTo(1.3);
  });

  test('the coarse levels of an LOD, whichever is shown', async () => {
    const lod = new THREE.LOD().addLevel(group(wall(3)), 40).addLevel(wall(5), 0);
    const far = new THREE.PerspectiveCamera().translateZ(100);
    far.updateMatrixWorld();
    lod.update(far);
    expect(await reach(lod)).toBeCloseTo(4.8);
    expect(await reach(lod.add(wall(4))), 'a child that is no level').toBeCloseTo(3.8);
  });
});

describe('triangles as arrays', () => {
  const corners = [-2, -2, 4, 2, -2, 4, 2, 2, 4, -2, 2, 4];
  test.for([Uint16Array, Uint32Array, Array])('a quad with indices in a %o', async (Indices: any) => {
    const shape = { type: 'mesh', positions: Float32Array.from(corners), indices: Indices.from([0, 1, 2, 0, 2, 3]) };
    const before = structuredClone(shape);
    expect(await reach(shape)).toBeCloseTo(3.8);
    expect(shape).toEqual(before);
  });

  test.for([true, false])('a placed, moving knot is a copy (indexed: %s)', async (indexed) => {
    const knot = new THREE.TorusKnotGeometry(1.5, 0.5, 40, 6);
    const mesh = new THREE.Mesh(indexed ? knot : knot.toNonIndexed(), paint()).rotateX(0.6);
    const { position, quaternion, geometry } = mesh;
    const positions = Float64Array.from(geometry.attributes.position.array);
    const world = await createWorld();
    await world.add(
      { type: 'mesh', positions, indices: geometry.index?.array, position, quaternion },
      { dynamic: true },
    );
    positions.fill(0);
    mesh.translateX(0.5).rotateY(1);
    expectSameHits(world, mesh);
  });
});
