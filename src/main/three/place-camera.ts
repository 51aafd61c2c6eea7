// Puts an object at a place in the world under any parent, and keeps a stretched parent from skewing a camera.

import { Matrix4, Vector3, type Object3D } from 'three';
import { isFixedAtOrigin, isPlain, worldMatrixOf } from '../core/world-transform.js';

/** A parent whose axes are this near to square and equal, as a share of their squared length, is only scaled. */
const EVEN = 1e-5;

const ORIGIN = new Vector3();
const ONE = new Vector3(1, 1, 1);
const matrix = new Matrix4();
const wanted = new Matrix4();
const back = new Vector3();
const up = new Vector3();

/**
 * What undoes a parent's stretch or mirroring. No position, rotation and scale can, so the camera's `updateMatrix` also
 * multiplies by this, for as long as the camera has that parent. The game can still move the camera as it likes.
 */
class Unskew {
  readonly matrix = new Matrix4();
  parent: Object3D | null = null;

  constructor(camera: Object3D) {
    const update = camera.updateMatrix.bind(camera);
    camera.updateMatrix = () => {
      update();
      if (this.parent && this.parent === camera.parent) camera.matrix.multiply(this.matrix);
    };
  }
}

const unskews = new WeakMap<Object3D, Unskew>();

/** Lets a camera's matrix be made of its position, rotation and scale alone again. */
export function dropUnskew(camera: Object3D): void {
  const unskew = unskews.get(camera);
  if (unskew) unskew.parent = null;
}

/**
 * Turns the world transform in an object's `position` and `quaternion` into a local one. Going by its axes keeps its aim
 * under a mirrored or stretched parent.
 *
 * @param rigid Whether to undo that parent's stretch too, as a camera needs.
 */
export function moveIntoParent(object: Object3D, rigid: boolean): void {
  dropUnskew(object);
  // A flattened parent has no inverse: no local transform would put the object in its place.
  if (!isAtOrigin(object.parent) && Math.abs(worldMatrixOf(object.parent!, matrix).determinant()) > 0) {
    const skewed = rigid && skews(matrix);
    matrix.invert();
    if (skewed) wanted.compose(object.position, object.quaternion, ONE).premultiply(matrix);
    object.position.applyMatrix4(matrix);
    back.set(0, 0, 1).applyQuaternion(object.quaternion).transformDirection(matrix);
    up.set(0, 1, 0).applyQuaternion(object.quaternion).transformDirection(matrix);
    object.quaternion.setFromRotationMatrix(matrix.lookAt(back, ORIGIN, up));
    if (skewed) {
      let unskew = unskews.get(object);
      if (!unskew) unskews.set(object, (unskew = new Unskew(object)));
      object.updateMatrix();
      unskew.matrix.copy(object.matrix).invert().multiply(wanted);
      unskew.parent = object.parent;
      return object.updateMatrix();
    }
  }
  if (!object.matrixAutoUpdate) object.updateMatrix();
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

/** Whether a matrix mirrors, or its axes are not square to each other and of one length. */
function skews(transform: Matrix4): boolean {
  const e = transform.elements;
  const size = e[0] * e[0] + e[1] * e[1] + e[2] * e[2];
  for (let a = 0; a < 12; a += 4) {
    for (let b = a; b < 12; b += 4) {
      const dot = e[a] * e[b] + e[a + 1] * e[b + 1] + e[a + 2] * e[b + 2];
      if (Math.abs(a === b ? dot - size : dot) > EVEN * size) return true;
    }
  }
  return transform.determinant() < 0;
}
