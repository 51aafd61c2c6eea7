// Copies a pose to a three.js camera. It runs in every frame, and allocates nothing.

import type { Camera } from 'three';
import { mismatch } from '../../../shared/errors.js';
import type { CameraPose } from '../core/api/pose.js';
import { CameraLens, type Lensed } from './camera-lens.js';
import { drawnBy } from './drawn-by.js';
import { moveIntoParent } from './place-camera.js';

/** Each camera's lens; null for one of neither class, which has been warned of. */
const lenses = new WeakMap<Camera, CameraLens | null>();

/**
 * Sets a camera's world transform and its projection, under any parent. The camera keeps its own aspect and clip planes
 * unless something has asked for others. It is not changed until the pose is `ready`.
 */
export function applyPose(pose: CameraPose, camera: Camera): void {
  const lens = meetCamera(pose, camera, false);
  if (!pose.ready) return;
  const { position, quaternion } = pose;
  camera.position.x = position.x;
  camera.position.y = position.y;
  camera.position.z = position.z;
  camera.quaternion.copy(quaternion);
  moveIntoParent(camera, true);
  lens?.write(pose);
}

/** Checks the arguments, and tells the pose's view and the screen functions that this camera draws it. */
export function meetCamera(pose: CameraPose, camera: Camera, headset: boolean): CameraLens | null {
  if (!camera?.isObject3D) mismatch('applyPose(pose, camera)', 'a three.js camera', camera);
  if (!pose?.ready && pose?.ready !== false) mismatch('applyPose(pose, camera)', 'a pose from read()', pose);
  let lens = lenses.get(camera);
  if (lens === undefined) lenses.set(camera, (lens = lensOf(camera as Lensed)));
  if (!lens) return null;
  if (drawnBy.get(pose) !== lens) drawnBy.set(pose, lens);
  lens.measure(pose);
  lens.report(pose, headset);
  return lens;
}

function lensOf(camera: Lensed): CameraLens | null {
  if (camera.isPerspectiveCamera || camera.isOrthographicCamera) return new CameraLens(camera);
  console.warn(`dollygrip: a ${camera.type} is neither perspective nor orthographic, so only its transform is set.`);
  return null;
}
