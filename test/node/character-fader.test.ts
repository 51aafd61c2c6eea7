import { createOccluderFader } from 'dollygrip';
import * as THREE from 'three';
import { expect, it } from 'vitest';
import { createRig, fixed } from '../support/rig.js';
import { createScene } from '../support/scene.js';

/** A box 0.8 m square and 1.8 m tall, standing on its origin. */
function figure(x = 0, z = 0) {
  const material = new THREE.MeshStandardMaterial();
  const mesh: any = new THREE.Mesh(new THREE.BoxGeometry(0.8, 1.8, 0.8).translate(0, 0.9, 0), material);
  const object = new THREE.Group().add(mesh);
  object.position.set(x, 0, z);
  return { object, mesh, material };
}

/** The lens is at (0, 1.5, 5), looking along -Z. A whole fade takes a second. */
async function start(options, lens = []) {
  const rig = await createRig({ far: [fixed([0, 1.5, 5]), ...lens], inside: [fixed([0, 1.5, 0])] });
  const fader = createOccluderFader(rig.cameras, { duration: 1, ...options });
  const run = (dt = 1) => {
    rig.step(dt);
    fader.update(dt);
  };
  rig.activate('far');
  run(0);
  return { ...rig, fader, run };
}

it('fades the subject by its distance from the lens, and brings it back untouched', async () => {
  const { object, mesh, material } = figure();
  const before = [material.toJSON(), material.version];
  const { run } = await start({ subject: object });
  const opacityAt = (gap, dt = 1) => {
    object.position.z = 4.6 - gap;
    run(dt);
    return mesh.material.opacity;
  };
  expect(opacityAt(1.01)).toBe(1);
  expect(mesh.material).toBe(material);
  expect(opacityAt(0.625)).toBeCloseTo(0.5);
  expect(mesh.material).toMatchObject({ transparent: true, depthWrite: true });
  expect(opacityAt(0.24)).toBe(0);
  expect(opacityAt(-0.4)).toBe(0);
  expect(mesh.material.depthWrite).toBe(false);
  expect(opacityAt(3, 0.25), 'a leap is eased').toBeCloseTo(0.25);
  opacityAt(3);
  expect(mesh.material).toBe(material);
  expect([material.toJSON(), material.version, mesh.geometry.boundingBox]).toEqual([...before, null]);
});

it('fades at once on a cut, takes in a mesh that is attached, and lets go of one that is dropped', async () => {
  const [{ object, mesh, material }, sword] = [figure(), figure()];
  const { run, activate, fader } = await start({ subject: object });
  activate('inside');
  run(0.01);
  expect(mesh.material.opacity).toBe(0);
  object.add(sword.object);
  run();
  expect(sword.mesh.material.opacity).toBe(0);
  sword.object.removeFromParent();
  run();
  expect([sword.mesh.material === sword.material, mesh.material.opacity]).toEqual([true, 0]);
  fader.dispose();
  expect(mesh.material).toBe(material);
});

it('follows the bones of a skinned subject', async () => {
  const { geometry } = figure().mesh;
  const { count } = geometry.attributes.position;
  const each = (values) => new THREE.Float32BufferAttribute(Array.from({ length: count }, () => values).flat(), 4);
  geometry.setAttribute('skinIndex', each([0, 1, 0, 0])).setAttribute('skinWeight', each([0, 1, 0, 0]));
  const mesh: any = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
  const bones = [new THREE.Bone(), new THREE.Bone().translateY(1)];
  const subject = new THREE.Group().add(mesh, ...bones).translateZ(1);
  subject.updateMatrixWorld();
  mesh.bind(new THREE.Skeleton(bones));
  const { run } = await start({ subject });
  expect(mesh.material.opacity).toBe(1);
  subject.position.z = 2;
  bones[1].position.z = 2.6 - 0.625;
  run();
  expect(mesh.material.opacity).toBeCloseTo(0.5);
});

it('fades the characters that hide the subject, as the list changes', async () => {
  const [hero, between, behind, beside, late] = [
    figure(),
    figure(0, 2),
    figure(0, -0.9),
    figure(0.9, 0),
    figure(70, 0),
  ];
  const characters = [hero, between, behind, beside].map(({ object }) => object);
  const { run } = await start({ subject: hero.object, characters });
  const opacities = () => [hero, between, behind, beside, late].map(({ mesh }) => mesh.material.opacity);
  characters.push(late.object);
  run();
  expect(opacities()).toEqual([1, 0.25, 1, 1, 1]);
  characters.splice(1, 1);
  late.object.position.set(0.3, 0, 1);
  run(0.5);
  expect(opacities()).toEqual([1, 0.625, 1, 1, 0.625]);
  late.object.position.set(0.5, 0, 5);
  run();
  expect(opacities(), 'one beside the lens is gone').toEqual([1, 1, 1, 1, 0]);
  expect(between.mesh.material).toBe(between.material);
});

it('looks along the view axis under an orthographic camera', async () => {
  const [hero, ahead, towardLens] = [figure(6, 0), figure(6, 2.5), figure(3, 2.5)];
  const characters = [ahead.object, towardLens.object];
  const { run } = await start({ subject: hero.object, characters }, [{ node: 'orthographic' }]);
  run();
  expect([ahead, towardLens].map(({ mesh }) => mesh.material.opacity)).toEqual([0.25, 1]);
});

it('names bad options', async () => {
  const { cameras, hero } = await start({});
  const subject = figure().object;
  const create = (options) => () => createOccluderFader(cameras, options).update(0);
  expect(create({ subject: hero.target })).toThrow('subject');
  expect(create({ characters: [] })).toThrow('subject');
  expect(create({ subject, characters: new Set() })).toThrow('characters');
  expect(create({ subject, characters: [null] })).toThrow('characters');
  expect(create({ subject, lensRange: [1, 1] })).toThrow('lensRange');
});

it("goes by the camera's scale, unless it is given a range", async () => {
  const scene = await createScene({ cameras: { far: { scale: 100, nodes: [fixed([0, 150, 500])] } } });
  scene.cameras.activate('far');
  scene.step();
  const opacities = [undefined, [0, 50]].map((lensRange: any) => {
    const { object, mesh } = figure(0, 460 - 62.5);
    object.scale.setScalar(100);
    createOccluderFader(scene.cameras, { subject: object, duration: 0, lensRange }).update(1);
    return mesh.material.opacity;
  });
  expect(opacities).toEqual([expect.closeTo(0.5), 1]);
});
