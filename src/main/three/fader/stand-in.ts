// One instance of an `InstancedMesh` or a `BatchedMesh` cannot have a material of its own. To fade it, this leaves the
// instance out of the picture and draws a separate mesh in its place.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type BatchedMesh,
  type InstancedMesh,
  type Mesh,
  type ShaderMaterial,
} from 'three';
import {
  addPart,
  followOwner,
  HiddenInstances,
  isBatch,
  isVisibleIn,
  MATRIX_SIZE,
  removePart,
  TRANSLATION,
} from './hidden-instances.js';

/** A mesh that is drawn in place of one hidden instance. It is an `InstancedMesh`, to keep the instance's colour. */
export interface StandIn {
  readonly mesh: Mesh;
  /** Follows what the game has done to the instance. */
  update(): void;
  /** Shows the instance again. */
  restore(): void;
}

const color = new Color();
const WHITE = new Color();
const rgb = new Float32Array(3);

/** Hides an instance and returns its stand-in, or null if the instance is gone or already hidden. */
export function standInFor(owner: Mesh, instance: number): StandIn | null {
  if (isBatch(owner) ? !isVisibleIn(owner, instance) : instance >= owner.count) return null;
  const slot = !isBatch(owner) && readsIndex(owner as InstancedMesh) ? instance : 0;
  const mesh = addPart(owner, slot + 1, update);
  const follow = isBatch(owner)
    ? followBatch(mesh, owner, instance)
    : followInstance(mesh, owner as InstancedMesh, instance, slot);
  const hidden = HiddenInstances.of(owner);
  hidden.add(instance);

  function update(): void {
    hidden.update();
    follow();
    followOwner(mesh, owner);
  }

  return {
    mesh,
    update,
    restore() {
      hidden.delete(instance);
      removePart(mesh);
      if (isBatch(owner) && mesh.geometry !== owner.geometry) mesh.geometry.dispose();
    },
  };
}

/** Whether a shader may find data by an instance's index. If so, the stand-in keeps its index, behind empty instances. */
function readsIndex({ morphTexture, geometry, material }: InstancedMesh): boolean {
  const materials = [material].flat().filter(Boolean) as ShaderMaterial[];
  const parts = [geometry.attributes, ...materials].flatMap((each) => Object.values(each) as unknown[]).map(Object);
  return (
    Boolean(morphTexture) ||
    parts.some((part) => part.isNode || part.isInstancedBufferAttribute || part.data?.isInstancedInterleavedBuffer) ||
    materials.some((each) => `${each.vertexShader}${each.customProgramCacheKey()}`.includes('gl_InstanceID'))
  );
}

function followInstance(mesh: InstancedMesh, owner: InstancedMesh, instance: number, slot: number): () => void {
  const empty = owner.instanceMatrix.array.slice(instance * MATRIX_SIZE, (instance + 1) * MATRIX_SIZE);
  empty.fill(0, 0, TRANSLATION);
  for (let i = 0; i < slot; i++) mesh.instanceMatrix.array.set(empty, i * MATRIX_SIZE);
  return () => {
    mesh.visible = instance < owner.count;
    if (!mesh.visible) return;
    copyItem(owner.instanceMatrix.array, instance, mesh.instanceMatrix, slot);
    if (!owner.instanceColor) return;
    if (!mesh.instanceColor) mesh.setColorAt(slot, WHITE);
    copyItem(owner.instanceColor.array, instance, mesh.instanceColor!, slot);
  };
}

function followBatch(mesh: InstancedMesh, batch: BatchedMesh, instance: number): () => void {
  let geometryId = -1;
  let colored = true;
  mesh.setColorAt(0, WHITE);
  return () => {
    mesh.visible = isVisibleIn(batch, instance);
    if (!mesh.visible) return;
    if (geometryId !== batch.getGeometryIdAt(instance)) {
      if (geometryId >= 0) mesh.geometry.dispose();
      mesh.geometry = geometryOf(batch, (geometryId = batch.getGeometryIdAt(instance)));
    }
    // A batch throws once it is disposed of, and in older versions of three.js for a colour that was never set.
    try {
      batch.getMatrixAt(instance, mesh.matrix);
      if (!colored) return;
      batch.getColorAt(instance, color);
      copyItem(color.toArray(rgb), 0, mesh.instanceColor!, 0);
    } catch {
      colored = false;
    }
  };
}

/** Has the attribute uploaded only if the item differs. */
function copyItem(from: ArrayLike<number>, item: number, to: BufferAttribute, slot: number): void {
  const { array, itemSize } = to;
  for (let i = 0; i < itemSize; i++) {
    if (array[slot * itemSize + i] === from[item * itemSize + i]) continue;
    array[slot * itemSize + i] = from[item * itemSize + i];
    to.needsUpdate = true;
  }
}

/**
 * Copies one geometry of a batch. Disposing of one that shared the batch's attributes would free the batch's buffers.
 */
function geometryOf(batch: BatchedMesh, id: number): BufferGeometry {
  const { vertexStart, vertexCount, indexStart, indexCount } = batch.getGeometryRangeAt(id);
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
