import { applyPose } from 'dollygrip';
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { expect } from 'vitest';
import { createScene, metresBetween } from '../../support/scene.js';

/** The three.js camera that draws a pose. */
export function cameraOf(pose) {
  const camera = pose.projection === 'perspective' ? new PerspectiveCamera() : new OrthographicCamera();
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  return camera;
}

/** The pose of a camera with these nodes, after one frame. */
export async function poseOf(nodes, [width, height] = [16, 9], dt = 0.37) {
  const { cameras } = await createScene({ cameras: { only: { nodes } } });
  cameras.setViewport(width, height);
  cameras.activate('only');
  cameras.submit(dt);
  return cameras.read();
}

export function expectNear(actual, expected, tolerance = 1e-9) {
  const wanted = Array.isArray(expected) ? new Vector3(...expected) : expected;
  const message = `${JSON.stringify(actual)}, not ${JSON.stringify(wanted)}`;
  expect(metresBetween(actual, wanted), message).toBeLessThanOrEqual(tolerance);
}

export const basis = () => ({ forward: new Vector3(), right: new Vector3() });
