// Reads the meshes below an Object3D into a collider's blueprint.

import { Matrix4, type BatchedMesh, type InstancedMesh, type LOD, type Mesh, type Object3D } from 'three';
import { fail } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import { worldMatrixOf } from '../../core/world-transform.js';
import { Blueprint, type GeometrySource } from './blueprint.js';
import { drawnRanges, meshSource } from './mesh-source.js';
import { posedMesh } from './posed-mesh.js';

const INSTANCES_A_PIECE = 1024;
const MORPHED_INSTANCES_A_PIECE = 64;

/**
 * Finds every solid mesh below `root`, visible or not. Of an `LOD` it takes the finest level.
 *
 * @param origin The collider's frame in the world, if it stands still. A dynamic collider's frame is the root's own.
 */
export function* blueprintOfObject(
  root: Object3D,
  origin: Matrix4 | null,
  exclude: ReadonlySet<Object3D>,
): Pieces<Blueprint> {
  const blueprint = new Blueprint();
  const fromWorld = origin?.clone().invert();

  function* visit(object: Object3D, above: Matrix4): Pieces {
    if (exclude.has(object)) return;
    const matrix = new Matrix4();
    if (fromWorld && (object === root || !object.matrixWorldAutoUpdate)) {
      worldMatrixOf(object, matrix).premultiply(fromWorld);
    } else if (object !== root) {
      if (object.matrixAutoUpdate) object.updateMatrix();
      matrix.multiplyMatrices(above, object.matrix);
    }
    const from = blueprint.sources.length;
    if (isSolid(object as Mesh)) yield* addMesh(blueprint, object as Mesh, matrix);
    yield;
    const coarse = (object as LOD).isLOD ? (object as LOD).levels.map((level) => level.object) : [];
    for (const child of object.children.slice()) if (coarse.indexOf(child) < 1) yield* visit(child, matrix);
    if (blueprint.sources.length > from) blueprint.ranges.set(object, { from, to: blueprint.sources.length });
  }

  yield* visit(root, new Matrix4());
  if (blueprint.sources.length === 0)
    fail('addCollider: object', `${nameOf(root)} has no mesh to collide with; empty meshes and lines do not count`);
  return blueprint;
}

/** For messages. Meshes from a file are often unnamed, so it falls back on the nearest named ancestor. */
export function nameOf(object: Object3D): string {
  if (object.name) return `the ${object.type} "${object.name}"`;
  let named = object.parent;
  while (named && !named.name) named = named.parent;
  return `an unnamed ${object.type} (id ${object.id})${named ? ` in "${named.name}"` : ''}`;
}

/**
 * A shader draws copies of a template wherever it likes, so only the instances that have matrices can be found. Wide
 * lines and text are drawn from templates too.
 */
function isSolid(mesh: Mesh): boolean {
  if (!mesh.isMesh || !mesh.geometry || 'isFaderStandIn' in mesh) return false;
  return 'isInstancedMesh' in mesh || !('isInstancedBufferGeometry' in mesh.geometry || mesh.count > 1);
}

function* addMesh(blueprint: Blueprint, mesh: Mesh, matrix: Matrix4): Pieces {
  const name = nameOf(mesh);
  const placed = new Matrix4();
  const add = (source: GeometrySource, instance?: number): void => {
    if (blueprint.add(source, instance === undefined ? matrix : placed.premultiply(matrix), mesh, instance)) return;
    fail(
      'addCollider',
      `${instance === undefined ? '' : `instance ${instance} of `}${name} has a transform that is not finite`,
    );
  };

  if ((mesh as BatchedMesh).isBatchedMesh) {
    const batch = mesh as BatchedMesh;
    const sources = new Map<number, GeometrySource>();
    let left = batch.instanceCount;
    yield* inRuns(batch.maxInstanceCount, INSTANCES_A_PIECE, (from, to) => {
      for (let instance = from; instance < to && left > 0; instance++) {
        const id = geometryIdAt(batch, instance);
        if (id < 0) continue;
        left--;
        if (!batch.getVisibleAt(instance)) continue;
        if (!sources.has(id)) sources.set(id, meshSource(batch.geometry, batch.getGeometryRangeAt(id), name));
        batch.getMatrixAt(instance, placed);
        if (sources.get(id)!.triangles > 0) add(sources.get(id)!, instance);
      }
    });
    return;
  }

  const ranges = drawnRanges(mesh);
  const sourcesOf = (posed: Mesh | null): GeometrySource[] =>
    ranges.map((range) => meshSource(mesh.geometry, range, name, posed));
  const shared = sourcesOf(posedMesh(mesh));
  if (!(mesh as InstancedMesh).isInstancedMesh) return shared.forEach((source) => add(source));
  const instanced = mesh as InstancedMesh;
  const count = Math.min(instanced.count, instanced.instanceMatrix.count);
  checkLimit('triangles', blueprint.sources.length + count * ranges.length, 'addCollider');
  yield* inRuns(count, instanced.morphTexture ? MORPHED_INSTANCES_A_PIECE : INSTANCES_A_PIECE, (from, to) => {
    for (let instance = from; instance < to; instance++) {
      for (const source of instanced.morphTexture ? sourcesOf(posedMesh(mesh, instance)) : shared) {
        instanced.getMatrixAt(instance, placed);
        add(source, instance);
      }
    }
  });
}

/** -1 for a deleted instance. Older versions of three.js answer so; newer ones throw. */
function geometryIdAt(batch: BatchedMesh, instance: number): number {
  try {
    return batch.getGeometryIdAt(instance);
  } catch {
    return -1;
  }
}
