// Takes a search into the frame of a collider or a mesh, so that their trees need not move with them.

import { finite } from '../../../../shared/finite.js';
import { CONTACT, MAX_PLANES, type Search } from './search.js';

/** No tree is deeper than this: `buildBoxTree` makes 32 levels by place, 12 by halving, and 40 in a subtree. */
const MAX_DEPTH = 84;

/** One, less room for rounding. */
const SQUARE = 1 - 1e-5;

/**
 * A search as one tree sees it: the world's tree, a collider's or a mesh's. Boxes are tested in the tree's own frame,
 * grown by the radius as that frame measures it. Surfaces are tested in the world, so no scale distorts the sphere.
 */
export class Space {
  /** The three axes and the translation that lead from this frame to the world, less the search's start. */
  readonly matrix: Float64Array = new Float64Array(12);
  /** The search's start, in this frame. */
  readonly origin: Float64Array = new Float64Array(3);
  /** The box round the whole search, in this frame. */
  readonly span: Float64Array = new Float64Array(6);
  /** The nodes that the walk has yet to visit. */
  readonly stack: Int32Array = new Int32Array(MAX_DEPTH + 2);
  /** Whether the frame turns triangles inside out. */
  mirrored = false;
  /** For each axis: the most units that a metre can span. */
  readonly units: Float64Array = new Float64Array(3);
  /**
   * For each axis: the metres that the sweep travels to cross a unit. 1e100 stands for 1 / 0 without making NaN of 0 × it.
   * It has no name because bundlers turn a constant into a `var`, and V8 boxes a choice between one and a computed double.
   */
  readonly slowness: Float64Array = new Float64Array(3);
  /** It scales the sum of the squared gaps to a lower bound on squared distance: by 1, or by a third under shear. */
  #square = SQUARE;
  /** Whether the frame has the world's axes and scale. */
  #upright = false;
  readonly #planes = new Float64Array(MAX_PLANES * 4);
  readonly #inverse = new Float64Array(9);

  /** Becomes the world's own frame, for a search from `start`. */
  enterWorld(start: { x: number; y: number; z: number }, search: Search): void {
    const { matrix, origin } = this;
    if (!this.#upright) this.#standUpright();
    matrix[9] = -(origin[0] = start.x);
    matrix[10] = -(origin[1] = start.y);
    matrix[11] = -(origin[2] = start.z);
    const { x, y, z } = search.direction;
    this.slowness[0] = x === 0 ? 1e100 : 1 / x;
    this.slowness[1] = y === 0 ? 1e100 : 1 / y;
    this.slowness[2] = z === 0 ? 1e100 : 1 / z;
    if (search.planeCount > 0) this.#takePlanes(search);
  }

  /** Becomes the frame at `matrices[at]` within `parent`. Returns false if that frame has no volume. */
  enter(parent: Space, matrices: Float64Array, at: number, search: Search): boolean {
    if (parent.#upright && isShift(matrices, at)) this.#enterShifted(parent, matrices, at);
    else if (!this.#enterAny(parent, matrices, at, search)) return false;
    if (search.planeCount > 0) this.#takePlanes(search);
    return true;
  }

  /** Enters a frame that is only moved, as most of a level is. That needs no inverse. */
  #enterShifted(parent: Space, matrices: Float64Array, at: number): void {
    const { matrix, origin, slowness } = this;
    if (!this.#upright) this.#standUpright();
    for (let axis = 0; axis < 3; axis++) {
      origin[axis] = -(matrix[9 + axis] = matrices[at + 9 + axis] + parent.matrix[9 + axis]);
      slowness[axis] = parent.slowness[axis];
    }
  }

  #standUpright(): void {
    for (let i = 0; i < 9; i++) this.matrix[i] = i % 4 === 0 ? 1 : 0;
    this.units.fill(1);
    this.#square = SQUARE;
    this.#upright = true;
    this.mirrored = false;
  }

  #enterAny(parent: Space, matrices: Float64Array, at: number, search: Search): boolean {
    const m = this.matrix;
    const p = parent.matrix;
    this.#upright = false;
    for (let i = 0; i < 12; i += 3) {
      const x = matrices[at + i];
      const y = matrices[at + i + 1];
      const z = matrices[at + i + 2];
      for (let row = 0; row < 3; row++)
        m[i + row] = p[row] * x + p[row + 3] * y + p[row + 6] * z + (i === 9 ? p[row + 9] : 0);
    }

    // Each row of the inverse is the cross product of the other two columns, over the determinant.
    const inverse = this.#inverse;
    for (let row = 0; row < 9; row += 3) {
      const a = (row + 3) % 9;
      const b = (row + 6) % 9;
      inverse[row] = m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1];
      inverse[row + 1] = m[a + 2] * m[b] - m[a] * m[b + 2];
      inverse[row + 2] = m[a] * m[b + 1] - m[a + 1] * m[b];
    }
    const scale = 1 / (inverse[0] * m[0] + inverse[1] * m[1] + inverse[2] * m[2]);
    if (!finite(scale)) return false;
    this.mirrored = scale < 0;

    const direction = search.direction;
    let skew = 0;
    for (let axis = 0; axis < 3; axis++) {
      const at3 = axis * 3;
      const x = inverse[at3] * scale;
      const y = inverse[at3 + 1] * scale;
      const z = inverse[at3 + 2] * scale;
      const rate = x * direction.x + y * direction.y + z * direction.z;
      const squared = x * x + y * y + z * z;
      this.origin[axis] = -(x * m[9] + y * m[10] + z * m[11]);
      this.slowness[axis] = rate === 0 ? 1e100 : 1 / rate;
      this.units[axis] = Math.sqrt(squared);
      skew += squared * (m[at3] * m[at3] + m[at3 + 1] * m[at3 + 1] + m[at3 + 2] * m[at3 + 2]) - 1;
    }
    this.#square = skew < 1e-12 ? SQUARE : 1 / 3;
    return true;
  }

  /** Sets `span`. */
  measureSpan(search: Search): void {
    const { span, origin, units, slowness } = this;
    for (let axis = 0; axis < 3; axis++) {
      const reach = (search.radius + 2 * CONTACT) * units[axis];
      const travel = search.nearest ? 0 : search.length / slowness[axis];
      span[axis] = origin[axis] + (travel < 0 ? travel : 0) - reach;
      span[axis + 3] = origin[axis] + (travel > 0 ? travel : 0) + reach;
    }
  }

  /** Whether the box at `boxes[at]` is within the search's radius of its start. */
  isNear(boxes: Float32Array, at: number, search: Search): boolean {
    const { origin, units } = this;
    const radius = search.radius + 2 * CONTACT;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(boxes[at + axis] - origin[axis], origin[axis] - boxes[at + axis + 3], 0) / units[axis];
      squared += gap * gap;
    }
    return squared * this.#square <= radius * radius;
  }

  /** Whether the box at `boxes[at]` lies wholly behind one of the search's planes. */
  isBehindPlane(boxes: Float32Array, at: number, search: Search): boolean {
    const planes = this.#planes;
    for (let plane = 0; plane < search.planeCount * 4; plane += 4) {
      let height = planes[plane + 3];
      for (let axis = 0; axis < 3; axis++) {
        const part = planes[plane + axis];
        height += part * boxes[at + axis + (part > 0 ? 3 : 0)];
      }
      if (height <= 0) return true;
    }
    return false;
  }

  /** Takes the search's planes into this frame. */
  #takePlanes({ planes, planeCount }: Search): void {
    const m = this.matrix;
    for (let at = 0; at < planeCount * 4; at += 4) {
      for (let i = 0; i < 4; i++) {
        this.#planes[at + i] = planes[at] * m[i * 3] + planes[at + 1] * m[i * 3 + 1] + planes[at + 2] * m[i * 3 + 2];
      }
      this.#planes[at + 3] += planes[at + 3];
    }
  }
}

/** Whether the matrix at `m[at]` only moves, and neither turns nor scales. */
function isShift(m: Float64Array, at: number): boolean {
  for (let i = 0; i < 9; i++) if (m[at + i] !== (i % 4 === 0 ? 1 : 0)) return false;
  return true;
}
