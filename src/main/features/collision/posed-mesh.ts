// Holds a skinned or morphed mesh in its present shape, so that an animation may go on while the vertices are copied.

import { Matrix4, Mesh, type InstancedMesh, type SkinnedMesh } from 'three';
import { worldMatrixOf } from '../../core/world-transform.js';

/**
 * Returns a mesh whose `getVertexPosition` gives what this one, or this instance of it, would draw now, however stale
 * its matrices are. Returns null if that is just what its geometry holds.
 */
export function posedMesh(mesh: Mesh, instance?: number): Mesh | null {
  const { geometry, skeleton, bindMode, bindMatrix } = mesh as SkinnedMesh;
  const skinned = (mesh as SkinnedMesh).isSkinnedMesh && skeleton && geometry.attributes.skinWeight;
  if (!skinned && !geometry.morphAttributes.position) return null;

  const posed = skinned ? (Object.create(mesh) as Mesh) : new Mesh(geometry, mesh.material);
  if (instance === undefined) posed.morphTargetInfluences = mesh.morphTargetInfluences?.slice();
  else (mesh as InstancedMesh).getMorphAt(instance, posed);
  if (!skinned) return posed.morphTargetInfluences?.some((influence) => influence !== 0) ? posed : null;

  const bound = bindMode === 'attached' ? worldMatrixOf(mesh, new Matrix4()) : bindMatrix.clone();
  // A skin that is scaled to nothing has no inverse, and collapses whatever its pose is.
  if (bound.determinant() === 0) return null;
  const bones = skeleton.bones.map((bone) => ({
    matrixWorld: bone ? worldMatrixOf(bone, new Matrix4()) : new Matrix4(),
  }));
  return Object.assign(posed, {
    bindMatrixInverse: bound.invert(),
    skeleton: { bones, boneInverses: skeleton.boneInverses },
  });
}
