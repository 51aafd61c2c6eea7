import { applyPose } from 'dollygrip';
import { Frustum, Matrix4, OrthographicCamera, PerspectiveCamera, type Vector3 } from 'three';
import { expect } from 'vitest';
import { createRig, vectorOf } from '../../support/rig.js';

const SHIFT = { node: 'physicalLens', shift: [0.25, -0.15] };
const WIDE = { node: 'lens', fov: 60 };
const FLAT = { node: 'orthographic', height: 12 };

/** Every kind of picture: its name, its lens nodes and its viewport. */
export const PICTURES = Object.entries({
  perspective: [WIDE],
  'shifted perspective': [WIDE, SHIFT],
  orthographic: [FLAT],
  'shifted orthographic': [FLAT, SHIFT],
}).flatMap(([name, lens]): [string, any[], number[]][] => [
  [`${name}, landscape`, lens, [1600, 900]],
  [`${name}, portrait`, lens, [900, 1600]],
]);

/** A rig with that viewport, whose camera has had a first frame. `prepare` may return more parameters. */
export async function startPicture(nodes, [width, height] = [1600, 900], prepare: any = () => {}) {
  const rig = await createRig({ camera: nodes });
  rig.cameras.setViewport(width, height);
  const handle = rig.activate('camera', { params: prepare(rig) });
  return { ...rig, handle, first: rig.step(0) };
}

export function cameraOf(pose) {
  const camera = pose.projection === 'perspective' ? new PerspectiveCamera() : new OrthographicCamera();
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  return camera;
}

export const screenOf = (pose, point) => vectorOf(point).project(cameraOf(pose));
export const depthOf = (pose, point) => -vectorOf(point).applyMatrix4(cameraOf(pose).matrixWorldInverse).z;

export function expectOnScreen(pose, point, [x, y]: number[], within = 1e-7) {
  const at = screenOf(pose, point);
  expect(Math.hypot(at.x - x, at.y - y), `at (${at.x}, ${at.y}), not (${x}, ${y})`).toBeLessThan(within);
  expect(depthOf(pose, point)).toBeGreaterThan(0);
}

/** Metres from the spheres to the right, left, bottom and top edges of the padded picture. Negative is outside. */
export function margins(pose, centers: Vector3[], radius, padding = 0) {
  const { projectionMatrix, matrixWorldInverse } = cameraOf(pose);
  const padded = new Matrix4().makeScale(1 / (1 - padding), 1 / (1 - padding), 1);
  const { planes } = new Frustum().setFromProjectionMatrix(
    padded.multiply(projectionMatrix).multiply(matrixWorldInverse),
  );
  return planes.slice(0, 4).map((plane) => Math.min(...centers.map((at) => plane.distanceToPoint(at) - radius)));
}
