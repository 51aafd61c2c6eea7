// The tree of boxes that a query walks, both over a collider's parts and over one mesh's triangles.

import { CONTACT, type Search } from './search.js';
import type { Space } from './space.js';

// The nodes are packed as three-mesh-bvh packs them, depth first, in eight 32-bit words each:
//   0-5  the box: least x, y, z, then greatest, as floats
//   6    a leaf's first item; else how many nodes on the right child is. The left child is the next node.
//   7    a leaf's count, with the high 16 bits set; else the axis of the split
export const NODE_WORDS = 8;
export const OFFSET_WORD = 6;
export const KIND_WORD = 7;
const COUNT_BITS = 0xffff;

/** More than twice what rounding to 32 bits can take off a box, as a share of its coordinates. */
export const ROUNDING = 2 ** -21;

/** What a tree's items stand for. */
export interface Leaves {
  visit(from: number, to: number, search: Search): void;
}

/** A bounding volume hierarchy over anything that has a box. */
export class BoxTree {
  readonly floats: Float32Array;
  readonly ints: Int32Array;

  constructor(nodes: ArrayBuffer) {
    this.floats = new Float32Array(nodes);
    this.ints = new Int32Array(nodes);
  }

  /** Visits the leaves that the search can reach, nearer ones first. */
  walk(space: Space, search: Search, leaves: Leaves): void {
    const { floats, ints } = this;
    const { stack, origin, units, slowness } = space;
    if (floats.length === 0) return;

    // The slab test is most of a sweep's time, so all that it needs is held in locals. For each axis, these are the
    // slowness, the word of the face that the sweep comes to first, and the sphere's front and back.
    const radius = search.radius + 2 * CONTACT;
    const slowX = slowness[0];
    const slowY = slowness[1];
    const slowZ = slowness[2];
    const faceX = slowX < 0 ? 3 : 0;
    const faceY = slowY < 0 ? 3 : 0;
    const faceZ = slowZ < 0 ? 3 : 0;
    const reachX = (slowX < 0 ? -radius : radius) * units[0];
    const reachY = (slowY < 0 ? -radius : radius) * units[1];
    const reachZ = (slowZ < 0 ? -radius : radius) * units[2];
    const frontX = origin[0] + reachX;
    const frontY = origin[1] + reachY;
    const frontZ = origin[2] + reachZ;
    const backX = origin[0] - reachX;
    const backY = origin[1] - reachY;
    const backZ = origin[2] - reachZ;

    space.measureSpan(search);
    stack[0] = 0;
    for (let top = 1; top > 0;) {
      const node = this.#descend(stack[--top], space.span);
      if (search.nearest) {
        if (!space.isNear(floats, node, search)) continue;
      } else {
        const length = search.length;
        const inX = (floats[node + faceX] - frontX) * slowX;
        const outX = (floats[node + 3 - faceX] - backX) * slowX;
        if (inX > length || outX < 0) continue;
        const inZ = (floats[node + 2 + faceZ] - frontZ) * slowZ;
        const outZ = (floats[node + 5 - faceZ] - backZ) * slowZ;
        if (inZ > length || outZ < 0 || inZ > outX || inX > outZ) continue;
        const inY = (floats[node + 1 + faceY] - frontY) * slowY;
        const outY = (floats[node + 4 - faceY] - backY) * slowY;
        if (inY > length || outY < 0 || inY > outX || inY > outZ || inX > outY || inZ > outY) continue;
      }
      if (search.planeCount > 0 && space.isBehindPlane(floats, node, search)) continue;
      const kind = ints[node + KIND_WORD];
      if (kind < 0) {
        leaves.visit(ints[node + OFFSET_WORD], ints[node + OFFSET_WORD] + (kind & COUNT_BITS), search);
        continue;
      }
      const left = node + NODE_WORDS;
      const right = node + ints[node + OFFSET_WORD] * NODE_WORDS;
      const leftFirst = 2 * origin[kind] < floats[left + 3 + kind] + floats[right + kind];
      stack[top++] = leftFirst ? right : left;
      stack[top++] = leftFirst ? left : right;
    }
  }

  /** Goes down for as long as `span` lies to one side of a split. A short search skips most of a deep tree this way. */
  #descend(node: number, span: Float64Array): number {
    const { floats, ints } = this;
    for (let axis = ints[node + KIND_WORD]; axis >= 0; axis = ints[node + KIND_WORD]) {
      const left = node + NODE_WORDS;
      const right = node + ints[node + OFFSET_WORD] * NODE_WORDS;
      if (span[axis + 3] < floats[right + axis]) node = left;
      else if (span[axis] > floats[left + axis + 3]) node = right;
      else break;
    }
    return node;
  }

  /** Sets an inner node's box to that of its children. */
  enclose(node: number): void {
    const floats = this.floats;
    const left = node + NODE_WORDS;
    const right = node + this.ints[node + OFFSET_WORD] * NODE_WORDS;
    for (let i = 0; i < 3; i++) {
      floats[node + i] = Math.min(floats[left + i], floats[right + i]);
      floats[node + i + 3] = Math.max(floats[left + i + 3], floats[right + i + 3]);
    }
  }
}

/** Writes an item's box as the builder wants it: a centre and a half size for each axis, rounded outward. */
export function writeItemBounds(box: Float64Array, bounds: Float32Array, item: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const centre = (box[axis] + box[axis + 3]) / 2;
    const half = (box[axis + 3] - box[axis]) / 2;
    bounds[item * 6 + axis * 2] = centre;
    bounds[item * 6 + axis * 2 + 1] = half + (Math.abs(centre) + half) * ROUNDING;
  }
}
