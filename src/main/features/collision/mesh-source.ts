// Copies the triangles that a three.js mesh draws.

import { Vector3, type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, type Mesh } from 'three';
import type { MeshData } from '../../../../shared/colliders.js';
import { fail } from '../../../../shared/errors.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import type { GeometrySource } from './blueprint.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const ITEMS_A_PIECE = 8192;
const POSED_VERTICES_A_PIECE = 1024;

const point = new Vector3();
const attributeIds = new WeakMap<Attribute, number>();
let lastAttributeId = 0;

/** A stretch of a geometry's index, or of its vertices if it has no index. */
export interface Range {
  start: number;
  count: number;
}

/** The stretches that a mesh draws: its draw range, and with a list of materials only its groups. */
export function drawnRanges({ geometry, material }: Mesh): Range[] {
  const { index, attributes, drawRange, groups } = geometry;
  if (!attributes.position?.count) return [];
  const last = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const drawn = Array.isArray(material) ? groups.slice() : [drawRange];
  const ranges: Range[] = [];
  for (const group of drawn.sort((a, b) => a.start - b.start)) {
    const start = Math.max(group.start, drawRange.start, 0);
    const count = 3 * Math.floor((Math.min(group.start + group.count, last) - start) / 3);
    if (!(count > 0)) continue;
    const before = ranges.at(-1);
    const gap = before ? start - before.start : 0;
    if (before && gap <= before.count && gap % 3 === 0) before.count = Math.max(before.count, gap + count);
    else ranges.push({ start, count });
  }
  return ranges;
}

/**
 * The triangles in a range of a geometry. It reads through the attributes, which undo quantizing and interleaving.
 *
 * @param posed Gives the vertices, if a skin or morph targets move them.
 */
export function meshSource(
  geometry: BufferGeometry,
  { start, count }: Range,
  name: string,
  posed: Mesh | null = null,
): GeometrySource {
  const { position } = geometry.attributes;
  const { index } = geometry;
  if (!position.array || (index && !index.array)) fail('addCollider', `${name} no longer has its vertices in memory`);
  if (position.itemSize < 3) fail('addCollider', `${name} has positions with no z`);
  const triangles = Math.floor(count / 3);
  const morphs = posed && [posed.morphTargetInfluences, geometry.morphAttributes.position?.map(keyOf)].join();

  function* readPositions(first: number, vertices: number): Pieces<Float32Array> {
    const positions = new Float32Array(vertices * 3);
    yield* inRuns(vertices, posed ? POSED_VERTICES_A_PIECE : ITEMS_A_PIECE, (from, to) => {
      for (let i = from; i < to; i++) {
        if (posed) posed.getVertexPosition(first + i, point);
        else point.fromBufferAttribute(position, first + i);
        point.toArray(positions, i * 3);
        if (Number.isFinite(positions[i * 3] + positions[i * 3 + 1] + positions[i * 3 + 2])) continue;
        fail('addCollider', `${name} has a position that is NaN or infinite, at vertex ${first + i}`);
      }
    });
    return positions;
  }

  return {
    key:
      posed && 'skeleton' in posed
        ? null
        : `${keyOf(position)} ${index && keyOf(index)} ${start} ${triangles} ${morphs}`,
    triangles,
    *read(): Pieces<MeshData> {
      if (!index) return { positions: yield* readPositions(start, triangles * 3), index: null };
      const indices = new Uint32Array(triangles * 3);
      let least = Infinity;
      let greatest = 0;
      yield* inRuns(indices.length, ITEMS_A_PIECE, (from, to) => {
        for (let i = from; i < to; i++) {
          const vertex = (indices[i] = index.getX(start + i));
          if (vertex < least) least = vertex;
          if (vertex > greatest) greatest = vertex;
        }
      });
      if (least < 0 || greatest >= position.count)
        fail('addCollider', `${name} has an index beyond its ${position.count} vertices`);
      // One geometry of a batch uses only a stretch of the batch's vertices.
      yield* inRuns(least > 0 ? indices.length : 0, ITEMS_A_PIECE, (from, to) => {
        for (let i = from; i < to; i++) indices[i] -= least;
      });
      return { positions: yield* readPositions(least, greatest - least + 1), index: indices };
    },
  };
}

/** An edit bumps the version, as it must for the renderer to see it. */
function keyOf(attribute: Attribute): string {
  if (!attributeIds.has(attribute)) attributeIds.set(attribute, ++lastAttributeId);
  return `${attributeIds.get(attribute)}.${'data' in attribute ? attribute.data.version : attribute.version}`;
}
