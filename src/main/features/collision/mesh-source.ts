import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import type { MeshData } from '../../../../shared/colliders.js';
import { fail } from '../../../../shared/errors.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import type { GeometrySource } from './blueprint.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

const ITEMS_A_PIECE = 8192;

const attributeIds = new WeakMap<Attribute, number>();
let lastAttributeId = 0;

/** The triangles in a range of a geometry. It reads through the attributes, which undo quantizing and interleaving. */
export function meshSource(
  geometry: BufferGeometry,
  range: { start: number; count: number },
  name: string,
): GeometrySource {
  const position = geometry?.attributes.position as Attribute | undefined;
  if (!position || position.count === 0) fail('addCollider', `${name} has an empty geometry`);
  const index = geometry.index;
  if (!position.array || (index && !index.array)) fail('addCollider', `${name} no longer has its vertices in memory`);
  if (position.itemSize < 3) fail('addCollider', `${name} has positions with no z`);
  const start = Math.max(range.start, 0);
  const triangles = Math.floor(Math.min(range.count, (index ?? position).count - start) / 3);
  if (!(triangles > 0)) fail('addCollider', `${name} has an empty geometry, with no triangle to draw`);

  return {
    key: `${keyOf(position)} ${index && keyOf(index)} ${start} ${triangles}`,
    triangles,
    *read(): Pieces<MeshData> {
      if (!index) return { positions: yield* readPositions(position, start, triangles * 3, name), index: null };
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
      return { positions: yield* readPositions(position, least, greatest - least + 1, name), index: indices };
    },
  };
}

function* readPositions(attribute: Attribute, first: number, count: number, name: string): Pieces<Float32Array> {
  const positions = new Float32Array(count * 3);
  yield* inRuns(count, ITEMS_A_PIECE, (from, to) => {
    for (let i = from; i < to; i++) {
      positions[i * 3] = attribute.getX(first + i);
      positions[i * 3 + 1] = attribute.getY(first + i);
      positions[i * 3 + 2] = attribute.getZ(first + i);
      if (Number.isFinite(positions[i * 3] + positions[i * 3 + 1] + positions[i * 3 + 2])) continue;
      fail('addCollider', `${name} has a position that is NaN or infinite, at vertex ${first + i}`);
    }
  });
  return positions;
}

/** An edit bumps the version, as it must for the renderer to see it. */
function keyOf(attribute: Attribute): string {
  if (!attributeIds.has(attribute)) attributeIds.set(attribute, ++lastAttributeId);
  return `${attributeIds.get(attribute)}.${'data' in attribute ? attribute.data.version : attribute.version}`;
}
