import { aimRay, movementBasis, screenToRay } from 'dollygrip';
import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createScene, quaternionOf, seeded } from '../../support/scene.js';
import { basis, expectNear, poseOf } from './drawn.js';

const SHAKE = { node: 'noise', position: 0.5, rotation: [25, 20, 30] };
const turned = (vector, angles) => new Vector3(...vector).applyQuaternion(quaternionOf(angles));

test('the aim is the middle of the picture that the same camera draws with no shake', async () => {
  const random = seeded(5);
  for (let seed = 0; seed < 16; seed++) {
    const nodes: any[] = [{ node: 'fixedPose', position: [4, 5, -6], rotation: [0, 0, 0].map(() => random() * 360) }];
    if (seed & 1) nodes.push({ node: 'physicalLens', shift: [0.2, -0.1] });
    if (seed & 2) nodes.push({ node: 'orthographic' });
    const shaken = await poseOf([...nodes, { ...SHAKE, seed }]);
    const steady = screenToRay(await poseOf(nodes), 0, 0, new Ray());
    const aim = aimRay(shaken, new Ray());
    expectNear(aim.origin, steady.origin);
    expectNear(aim.direction, steady.direction);
    expect(screenToRay(shaken, 0, 0, new Ray()).direction.angleTo(aim.direction)).toBeGreaterThan(0.001);
  }
});

test.each([
  [35, 0, 0],
  [-120, -60, 40],
  [170, 70, -150],
  [80, -83, 0],
  [80, -90, 0],
  [80, 90, 0],
  [-10, -94, 0],
])('turned to [%d, %d, %d] and shaken, the basis goes by the yaw alone', async (...rotation) => {
  const { forward, right } = movementBasis(await poseOf([{ node: 'fixedPose', rotation }, SHAKE]), basis());
  expectNear(forward, turned([0, 0, -1], [rotation[0]]), 1e-7);
  expectNear(right, turned([1, 0, 0], [rotation[0]]), 1e-7);
});

test('a camera that looks down, and leans a degree to the side, keeps forward at the top of the picture', async () => {
  const pose = await poseOf([{ node: 'fixedPose' }]);
  const quaternion = quaternionOf([0, -90]).multiply(quaternionOf([1]));
  expectNear(movementBasis({ ...pose, quaternion }, basis()).forward, [0, 0, -1], 0.02);
});

test('under any up, at any rotation, the basis is level, square and right-handed', async () => {
  const random = seeded(9);
  for (const up of [new Vector3(0, 0, 1), new Vector3(0, -1, 0), new Vector3(2, -3, 6).normalize()]) {
    const pose = await poseOf([
      { node: 'worldUp', up: up.toArray() },
      { node: 'lookInput', yaw: 50, pitch: -30 },
      SHAKE,
    ]);
    expectNear(pose.up, up);
    const flattened = aimRay(pose, new Ray()).direction.projectOnPlane(up).normalize();
    expectNear(movementBasis(pose, basis()).forward, flattened);
    for (let i = 0; i < 200; i++) {
      const quaternion = quaternionOf([0, 0, 0].map(() => (i < 100 ? random() * 360 : Math.floor(random() * 4) * 90)));
      const { forward, right } = movementBasis({ ...pose, quaternion, shake: undefined }, basis());
      expectNear(right.clone().cross(forward), up);
      expectNear({ x: forward.length(), y: right.length(), z: forward.dot(right) }, [1, 1, 0]);
    }
  }
});

test('a patch moves the aim, and an impulse does not', async () => {
  const { cameras, step } = await createScene({
    cameras: {
      main: { nodes: [{ node: 'fixedPose', position: [1, 2, 3], rotation: [40, 0, 0] }, { node: 'impulse' }] },
    },
    patches: { recoil: { nodes: [{ node: 'offset', rotation: [0, 7, 0] }] } },
  });
  cameras.activate('main');
  step();
  cameras.addPatch('recoil', { fadeIn: 0 });
  cameras.impulse({ strength: 0.5, duration: 1 });
  const pose = step(0.11);
  const aim = aimRay(pose, new Ray());
  expect(aim.origin.distanceTo(pose.position)).toBeGreaterThan(0.01);
  expectNear(aim.origin, [1, 2, 3]);
  expectNear(aim.direction, turned([0, 0, -1], [40, 7]));
});

test('a missing result is named', async () => {
  const pose = await poseOf([{ node: 'fixedPose' }]);
  expect(() => aimRay(pose, undefined)).toThrow('aimRay: out');
  expect(() => movementBasis(pose, new Vector3() as any)).toThrow('movementBasis: out');
});
