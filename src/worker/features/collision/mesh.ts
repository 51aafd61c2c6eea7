// Sweeps and distances against a mesh of triangles, and the interface that it shares with a capsule.

import type { MeshData } from '../../../../shared/colliders.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import type { BoxTree, Leaves } from './box-tree.js';
import { buildBoxTree } from './build-box-tree.js';
import type { Search } from './search.js';
import { Space } from './space.js';
import { isRoundedLine, Triangle } from './triangle.js';

/** What a collider's parts are made of. Any number of parts share one. */
export interface Geometry {
  /** Its least x, y and z and then its greatest, in its own frame. */
  readonly box: ArrayLike<number>;
  /** A capsule counts as one. */
  readonly triangles: number;
  /** Updates the search with what it finds. `partSpace` must hold the part's frame. */
  search(search: Search): void;
}

/** The frame of the part that is being searched. */
export const partSpace = new Space();

/** Against leaves of 4, this takes a twentieth off a colliding frame, for 16 more bytes a triangle. */
const LEAF_TRIANGLES = 2;

/** How many triangles are put in the tree's order in one piece of the build. */
const SORT_RUN = 16_384;

const triangle = new Triangle();

/** Triangles, and the tree over them. */
export class Mesh implements Geometry, Leaves {
  readonly box: Float32Array;
  readonly triangles: number;
  readonly #tree: BoxTree;
  readonly #positions: Float32Array;
  /** Three vertex numbers for each triangle, in the order of the tree's leaves. */
  readonly #index: Uint32Array;

  static *build({ positions, index }: MeshData): Pieces<Mesh> {
    const count = index ? index.length / 3 : positions.length / 9;
    const { tree, order } = yield* buildBoxTree(count, LEAF_TRIANGLES, (item, box) => {
      const a = 3 * (index ? index[item * 3] : item * 3);
      const b = 3 * (index ? index[item * 3 + 1] : item * 3 + 1);
      const c = 3 * (index ? index[item * 3 + 2] : item * 3 + 2);
      for (let axis = 0; axis < 3; axis++) {
        box[axis] = Math.min(positions[a + axis], positions[b + axis], positions[c + axis]);
        box[axis + 3] = Math.max(positions[a + axis], positions[b + axis], positions[c + axis]);
      }
    });
    const sorted = new Uint32Array(count * 3);
    yield* inRuns(count, SORT_RUN, (from, to) => {
      for (let i = from; i < to; i++) {
        for (let k = 0; k < 3; k++) sorted[i * 3 + k] = index ? index[order[i] * 3 + k] : order[i] * 3 + k;
        // As a point, it is passed over by every search.
        if (isRoundedLine(positions, sorted, i * 3)) sorted.fill(sorted[i * 3], i * 3, i * 3 + 3);
      }
    });
    return new Mesh(tree, positions, sorted);
  }

  private constructor(tree: BoxTree, positions: Float32Array, index: Uint32Array) {
    this.box = tree.floats.subarray(0, 6);
    this.triangles = index.length / 3;
    this.#tree = tree;
    this.#positions = positions;
    this.#index = index;
  }

  search(search: Search): void {
    this.#tree.walk(partSpace, search, this);
  }

  visit(from: number, to: number, search: Search): void {
    const positions = this.#positions;
    const m = partSpace.matrix;
    const xyz = triangle.xyz;
    for (let i = from; i < to; i++) {
      for (let corner = 0; corner < 3; corner++) {
        const at = this.#index[i * 3 + corner] * 3;
        const x = positions[at];
        const y = positions[at + 1];
        const z = positions[at + 2];
        xyz[corner * 3] = m[0] * x + m[3] * y + m[6] * z + m[9];
        xyz[corner * 3 + 1] = m[1] * x + m[4] * y + m[7] * z + m[10];
        xyz[corner * 3 + 2] = m[2] * x + m[5] * y + m[8] * z + m[11];
      }
      if (search.planeCount > 0 && search.excludes(triangle)) continue;
      if (search.nearest) triangle.approach(search, partSpace.mirrored);
      else triangle.sweep(search);
    }
  }
}
