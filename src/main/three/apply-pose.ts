// Copies a pose to a three.js camera. It runs in every frame, and allocates nothing.

import { Matrix4, Vector3, type Camera, type Object3D, type OrthographicCamera, type PerspectiveCamera } from 'three';
import { mismatch } from '../../../shared/errors.js';
import type { CameraPose } from '../core/api/pose.js';
import { shiftLens } from './lens-shift.js';
import { isFixedAtOrigin, isPlain, worldMatrixOf } from '../core/world-transform.js';

const ORIGIN = new Vector3();
const matrix = new Matrix4();
const back = new Vector3();
const up = new Vector3();
const warned = new WeakSet<Camera>();

/** Sets a camera's world transform and its projection, under any parent. Does nothing until the pose is `ready`. */
export function applyPose(pose: CameraPose, camera: Camera): void {
  if (!camera?.isObject3D) mismatch('applyPose(pose, camera)', 'a three.js camera', camera);
  if (!pose?.ready) {
    if (pose?.ready !== false) mismatch('applyPose(pose, camera)', 'a pose from read()', pose);
    return;
  }
  const { position, quaternion } = pose;
  camera.position.x = position.x;
  camera.position.y = position.y;
  camera.position.z = position.z;
  camera.quaternion.copy(quaternion);
  if (!isAtOrigin(camera.parent)) moveIntoParent(camera, camera.parent!);
  if (!camera.matrixAutoUpdate) camera.updateMatrix();

  if (pose.projection === 'perspective' && (camera as PerspectiveCamera).isPerspectiveCamera) {
    setPerspective(pose, camera as PerspectiveCamera);
  } else if (pose.projection === 'orthographic' && (camera as OrthographicCamera).isOrthographicCamera) {
    setOrthographic(pose, camera as OrthographicCamera);
  } else if (!warned.has(camera)) {
    warned.add(camera);
    console.warn(
      `dollygrip: the pose is ${pose.projection}, but the camera is a ${camera.type}; only its transform is set.`,
    );
  }
}

/** Whether an object and all its ancestors have no transform, so that a child's local space is the world's. */
function isAtOrigin(object: Object3D | null): boolean {
  for (; object !== null && !isFixedAtOrigin(object); object = object.parent) {
    const { position: p, quaternion: q, scale: s } = object;
    if (p.x !== 0 || p.y !== 0 || p.z !== 0 || q.x !== 0 || q.y !== 0 || q.z !== 0) return false;
    if (s.x !== 1 || s.y !== 1 || s.z !== 1 || !isPlain(object)) return false;
  }
  return true;
}

/** Turns the camera's world transform into a local one. Going by its axes keeps its aim under a mirrored or stretched parent. */
function moveIntoParent(camera: Camera, parent: Object3D): void {
  worldMatrixOf(parent, matrix);
  // A flattened parent has no inverse: no local transform would put the camera in its place.
  if (!(Math.abs(matrix.determinant()) > 0)) return;
  matrix.invert();
  camera.position.applyMatrix4(matrix);
  back.set(0, 0, 1).applyQuaternion(camera.quaternion).transformDirection(matrix);
  up.set(0, 1, 0).applyQuaternion(camera.quaternion).transformDirection(matrix);
  camera.quaternion.setFromRotationMatrix(matrix.lookAt(back, ORIGIN, up));
}

function setPerspective(pose: CameraPose, camera: PerspectiveCamera): void {
  const { fov, aspect, near, far } = pose;
  const shifted = shiftLens(pose, camera);
  if (!shifted && camera.fov === fov && camera.aspect === aspect && camera.near === near && camera.far === far) return;
  camera.fov = fov;
  camera.aspect = aspect;
  camera.near = near;
  camera.far = far;
  camera.updateProjectionMatrix();
}

function setOrthographic(pose: CameraPose, camera: OrthographicCamera): void {
  const { orthoHeight, aspect, near, far } = pose;
  const shifted = shiftLens(pose, camera);
  const top = orthoHeight / 2;
  const right = top * aspect;
  const sameSides = camera.top === top && camera.bottom === -top && camera.right === right && camera.left === -right;
  if (!shifted && sameSides && camera.near === near && camera.far === far) return;
  camera.top = top;
  camera.bottom = -top;
  camera.right = right;
  camera.left = -right;
  camera.near = near;
  camera.far = far;
  camera.updateProjectionMatrix();
}
