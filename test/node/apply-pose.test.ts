import { applyPose } from 'dollygrip';
import { Camera, Group, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createRig, fixed, startRig } from '../support/rig.js';
import { expectPosition, expectRotation, quaternionOf } from '../support/scene.js';

function groupAt(position, rotation, scale = 1) {
  const group = new Group();
  group.position.fromArray(position);
  group.quaternion.copy(quaternionOf(rotation));
  group.scale.setScalar(scale);
  return group;
}

it("writes the pose in the parent's frame", async () => {
  const { cameras } = await startRig([fixed([100, 2, 5])]);
  const camera = new PerspectiveCamera();
  groupAt([100, 0, 0], [90]).add(camera);
  applyPose(cameras.read(), camera);
  expectPosition(camera, [-5, 2, 0]);
  expectRotation(camera, [-90]);
});

it.each([1, 0.01, 3])('lands on the pose under nested parents with stale matrices, scaled by %d', async (scale) => {
  const { cameras } = await startRig([fixed([-7, 31, 2], [140, -25, 10])]);
  const camera = new PerspectiveCamera();
  groupAt([9, -4, 60], [-35, 50, 15], scale).add(groupAt([1, 2, 3], [70, 0, -80]).add(camera));
  applyPose(cameras.read(), camera);
  const world = {
    position: camera.getWorldPosition(new Vector3()),
    quaternion: camera.getWorldQuaternion(new Quaternion()),
  };
  expectPosition(world, [-7, 31, 2]);
  expectRotation(world, [140, -25, 10]);
});

it.each([
  [{ node: 'lens', fov: 70 }, new PerspectiveCamera(), new PerspectiveCamera(70, 2, 0.5, 90)],
  [{ node: 'orthographic', height: 6 }, new OrthographicCamera(), new OrthographicCamera(-6, 6, 3, -3, 0.5, 90)],
])('sets the projection for %o', async (node, camera, expected) => {
  const { cameras, step } = await startRig([{ node: 'lens', near: 0.5, far: 90 }, node]);
  cameras.setViewport(800, 400);
  step();
  applyPose(cameras.read(), camera);
  expect(camera.projectionMatrix.elements).toEqual(expected.projectionMatrix.elements);
});

it('does nothing until a camera has produced a pose', async () => {
  const { cameras, step } = await createRig({ unused: [] });
  const camera = new PerspectiveCamera(33);
  camera.position.set(1, 2, 3);
  step();
  applyPose(cameras.read(), camera);
  expectPosition(camera, [1, 2, 3]);
  expect(camera.fov).toBe(33);
});

it('moves a camera that has no lens, and warns once', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { cameras } = await startRig([fixed([4, 5, 6])]);
  const camera = new Camera();
  for (let i = 0; i < 3; i++) applyPose(cameras.read(), camera);
  expectPosition(camera, [4, 5, 6]);
  expect(warn).toHaveBeenCalledOnce();
});
