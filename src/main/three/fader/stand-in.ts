// One instance of an `InstancedMesh` or a `BatchedMesh` cannot have a material of its own. To fade it, this hides the
// instance and draws a separate mesh in its place.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  InstancedMesh,
  Matrix4,
  type Mesh,
  type BatchedMesh,
  type InstancedBufferAttribute,
} from 'three';

/** A mesh that is drawn in place of one hidden instance. It is an `InstancedMesh`, to keep the instance's colour. */
export interface StandIn {
  readonly mesh: Mesh;
  /** Follows the instance, if the game has moved it. */
  update(): void;
  /** Shows the instance again. */
  restore(): void;
}

const matrix = new Matrix4();
const color = new Color();
const MATRIX_SIZE = 16;
/** An `InstancedMesh` cannot hide one instance, so that instance is scaled to nothing. */
const HIDDEN = new Matrix4().makeScale(0, 0, 0);

/** Hides an instance and returns its stand-in, or null if the instance is gone or already hidden. */
export function standInFor(owner: Mesh, instance: number): StandIn | null {
  const standIn = (owner as BatchedMesh).isBatchedMesh
    ? ofBatch(owner as BatchedMesh, instance)
    : ofInstances(owner as InstancedMesh, instance);
  if (!standIn) return null;
  const { castShadow, receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial } = owner;
  Object.assign(standIn.mesh, { castShadow, receiveShadow, renderOrder, customDepthMaterial, customDistanceMaterial });
  standIn.mesh.layers.mask = owner.layers.mask;
  standIn.mesh.frustumCulled = false;
  owner.add(standIn.mesh);
  standIn.update();
  standIn.mesh.updateWorldMatrix(true, false);
  return standIn;
}

function ofInstances(owner: InstancedMesh, instance: number): StandIn | null {
  if (instance >= owner.count) return null;
  // Per-instance data is found by index. If there is any, the stand-in keeps its index, behind hidden instances.
  const attributes = Object.values(owner.geometry.attributes) as InstancedBufferAttribute[];
  const slot = owner.morphTexture || attributes.some((each) => each.isInstancedBufferAttribute) ? instance : 0;
  const mesh = new InstancedMesh(owner.geometry, owner.material, slot + 1);
  for (let i = 0; i < slot; i++) mesh.setMatrixAt(i, HIDDEN);
  mesh.morphTexture = owner.morphTexture;
  if (owner.instanceColor) {
    owner.getColorAt(instance, color);
    mesh.setColorAt(slot, color);
  }
  // Bounds that were first measured with the instance hidden would leave it out for good.
  if (!owner.boundingSphere) owner.computeBoundingSphere();

  function isHidden(): boolean {
    const { array } = owner.instanceMatrix;
    for (let i = 0; i < MATRIX_SIZE; i++) if (array[instance * MATRIX_SIZE + i] !== HIDDEN.elements[i]) return false;
    return true;
  }

  function write(value: Matrix4): void {
    const { instanceMatrix } = owner;
    owner.setMatrixAt(instance, value);
    if (instanceMatrix.updateRanges.length > 0) instanceMatrix.addUpdateRange(instance * MATRIX_SIZE, MATRIX_SIZE);
    instanceMatrix.needsUpdate = true;
  }

  owner.getMatrixAt(instance, matrix);
  mesh.setMatrixAt(slot, matrix);
  return {
    mesh,
    update() {
      if (isHidden()) return;
      owner.getMatrixAt(instance, matrix);
      mesh.setMatrixAt(slot, matrix);
      mesh.instanceMatrix.needsUpdate = true;
      write(HIDDEN);
    },
    restore() {
      mesh.getMatrixAt(slot, matrix);
      if (isHidden()) write(matrix);
      mesh.morphTexture = null;
      mesh.removeFromParent().dispose();
    },
  };
}

function ofBatch(owner: BatchedMesh, instance: number): StandIn | null {
  if (!attempt(() => owner.getVisibleAt(instance))) return null;
  const mesh = new InstancedMesh(geometryOf(owner, instance), owner.material, 1);
  if (attempt(() => owner.getColorAt(instance, color.setScalar(1)))) mesh.setColorAt(0, color);
  mesh.matrixAutoUpdate = false;
  owner.setVisibleAt(instance, false);
  return {
    mesh,
    update() {
      if (!mesh.visible) return;
      try {
        owner.getMatrixAt(instance, mesh.matrix);
        mesh.matrixWorldNeedsUpdate = true;
      } catch {
        mesh.visible = false;
      }
    },
    restore() {
      if (mesh.visible) attempt(() => owner.setVisibleAt(instance, true));
      mesh.removeFromParent().dispose();
      mesh.geometry.dispose();
    },
  };
}

/** A batch throws for a deleted instance, and in older versions of three.js for a colour that was never set. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/**
 * Copies an instance's geometry. Disposing of one that shared the batch's attributes would free the batch's buffers.
 */
function geometryOf(batch: BatchedMesh, instance: number): BufferGeometry {
  const { vertexStart, vertexCount, indexStart, indexCount } = batch.getGeometryRangeAt(
    batch.getGeometryIdAt(instance),
  );
  const { attributes, index } = batch.geometry;
  const geometry = new BufferGeometry();
  for (const [name, { array, itemSize, normalized }] of Object.entries(attributes)) {
    const values = array.slice(vertexStart * itemSize, (vertexStart + vertexCount) * itemSize);
    geometry.setAttribute(name, new BufferAttribute(values, itemSize, normalized));
  }
  if (index)
    geometry.setIndex(Array.from(index.array.subarray(indexStart, indexStart + indexCount), (i) => i - vertexStart));
  return geometry;
}
