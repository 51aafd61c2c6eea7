// A character's shape, for the fader: a box round each mesh, or round each bone's part of a skinned one.

import { Box3, Matrix4, Vector3, type BufferGeometry, type Mesh, type Object3D, type SkinnedMesh } from 'three';

/** The lines from the lens to the subject. Each `from` is the lens, unless the view is orthographic. */
export type SightLines = readonly { readonly from: Vector3; readonly to: Vector3 }[];

/** A geometry's boxes. Those of a skin are by bone, in the bind pose, and one that moves no vertex is empty. */
const boxesByGeometry = new WeakMap<BufferGeometry, Box3[]>();

const toWorld = new Matrix4();
const toBox = new Matrix4();
const point = new Vector3();
const worldBox = new Box3();
// These are in a box's own frame, by axis.
const [low, high, start, end] = [0, 1, 2, 3].map(() => new Float64Array(3));

/** What `measure` finds out about the meshes of one character, as they are posed now. */
export class BodyShape {
  /** In the world. */
  readonly bounds: Box3 = new Box3();
  /** Metres from the lens to the nearest box; 0 inside one. */
  gap = Infinity;
  /** Whether a sight line passes through a box. */
  blocks = false;

  measure(meshes: readonly Mesh[], count: number, lens: Vector3, lines: SightLines): void {
    this.bounds.makeEmpty();
    this.gap = Infinity;
    this.blocks = false;
    for (let i = 0; i < count; i++) {
      const mesh = meshes[i] as SkinnedMesh;
      if (!hasShape(mesh)) continue;
      const boxes = boxesOf(mesh);
      for (let bone = 0; bone < boxes.length; bone++) {
        if (boxes[bone].isEmpty()) continue;
        toWorld.copy(mesh.matrixWorld);
        if (mesh.skeleton?.bones[bone]) poseByBone(toWorld, mesh, bone);
        this.#addBox(boxes[bone], lens, lines);
      }
    }
  }

  #addBox(box: Box3, lens: Vector3, lines: SightLines): void {
    // The inverse is all zeros for what has been scaled to nothing.
    if (toBox.copy(toWorld).invert().elements[15] === 0) return;
    this.bounds.union(worldBox.copy(box).applyMatrix4(toWorld));
    const { x, y, z } = point.copy(lens).applyMatrix4(toBox).clamp(box.min, box.max).applyMatrix4(toWorld).sub(lens);
    this.gap = Math.min(this.gap, Math.sqrt(x * x + y * y + z * z));
    for (let i = 0; i < lines.length; i++) this.blocks ||= crosses(lines[i], box);
  }
}

/** Whether a mesh is drawn, and where its geometry says. */
function hasShape(mesh: Mesh): boolean {
  if ('isInstancedMesh' in mesh || 'isBatchedMesh' in mesh || !mesh.geometry.attributes.position) return false;
  if ('isInstancedBufferGeometry' in mesh.geometry) return false;
  for (let each: Object3D | null = mesh; each; each = each.parent) if (!each.visible) return false;
  return Array.isArray(mesh.material) || mesh.material.visible;
}

/** Adds a bone's move to a skinned mesh's world matrix, as three.js's vertex shader does. */
function poseByBone(
  matrix: Matrix4,
  { skeleton, bindMatrix, bindMatrixInverse, bindMode }: SkinnedMesh,
  bone: number,
): void {
  // An attached skin's own transform cancels out, and its `bindMatrixInverse` is out of date until it is drawn.
  if (bindMode === 'attached') matrix.identity();
  else matrix.multiply(bindMatrixInverse);
  matrix.multiply(skeleton.bones[bone].matrixWorld).multiply(skeleton.boneInverses[bone]).multiply(bindMatrix);
}

/** Each vertex counts for the bone that moves it most. */
function boxesOf({ geometry, skeleton }: SkinnedMesh): Box3[] {
  let boxes = boxesByGeometry.get(geometry);
  if (boxes) return boxes;
  boxesByGeometry.set(geometry, (boxes = []));
  const { position, skinIndex, skinWeight } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    let bone = 0;
    if (skeleton && skinIndex && skinWeight) {
      let most = 0;
      for (let n = 1; n < 4; n++) if (skinWeight.getComponent(i, n) > skinWeight.getComponent(i, most)) most = n;
      bone = skinIndex.getComponent(i, most);
    }
    while (boxes.length <= bone) boxes.push(new Box3());
    boxes[bone].expandByPoint(point.fromBufferAttribute(position, i));
  }
  return boxes;
}

/** The slab test, in the frame of `toBox`. `Ray.intersectBox` would box a number. */
function crosses({ from, to }: SightLines[number], { min, max }: Box3): boolean {
  point.copy(from).applyMatrix4(toBox).toArray(start);
  point.copy(to).applyMatrix4(toBox).toArray(end);
  min.toArray(low);
  max.toArray(high);
  let enters = 0;
  let leaves = 1;
  for (let axis = 0; axis < 3; axis++) {
    const one = (low[axis] - start[axis]) / (end[axis] - start[axis]);
    const other = (high[axis] - start[axis]) / (end[axis] - start[axis]);
    enters = Math.max(enters, Math.min(one, other));
    leaves = Math.min(leaves, Math.max(one, other));
  }
  return enters <= leaves;
}
