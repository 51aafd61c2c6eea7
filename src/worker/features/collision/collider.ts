// One collider in the worker: where it stands, and the search through its parts.

import { MATRIX_WORDS } from '../../../../shared/colliders.js';
import type { Pieces } from '../../../../shared/pieces.js';
import type { WordReader, Words } from '../../../../shared/words.js';
import { Vector3 } from '../../core/math.js';
import type { BoxTree, Leaves } from './box-tree.js';
import { buildBoxTree } from './build-box-tree.js';
import { partSpace, type Geometry } from './mesh.js';
import type { Search } from './search.js';
import { Space } from './space.js';

const colliderSpace = new Space();

/** Parts that move as one, and the tree over them. */
export class Collider implements Leaves {
  readonly id: number;
  /** Its matrix, and its box in the world. */
  readonly matrix: Float64Array = new Float64Array(MATRIX_WORDS);
  readonly box: Float64Array = new Float64Array(6);
  layers = 1;
  /** The range of parts that is each target's own body, by target id. */
  readonly bodies = new Map<number, { readonly from: number; readonly to: number }>();
  readonly #parts: readonly Geometry[];
  readonly #matrices: Float64Array;
  readonly #tree: BoxTree;
  readonly #order: Uint32Array;

  static *build(id: number, parts: readonly Geometry[], given: Float64Array): Pieces<Collider> {
    const matrices = new Float64Array(given.length);
    const { tree, order } = yield* buildBoxTree(parts.length, 1, (part, box) => {
      takeMatrix(given, part * MATRIX_WORDS, matrices, part * MATRIX_WORDS);
      placeBox(parts[part].box, matrices, part * MATRIX_WORDS, box);
    });
    return new Collider(id, parts, matrices, tree, order);
  }

  private constructor(
    id: number,
    parts: readonly Geometry[],
    matrices: Float64Array,
    tree: BoxTree,
    order: Uint32Array,
  ) {
    this.id = id;
    this.#parts = parts;
    this.#matrices = matrices;
    this.#tree = tree;
    this.#order = order;
  }

  place(words: Float64Array, at: number): void {
    takeMatrix(words, at, this.matrix, 0);
    if (this.#parts.length > 0) placeBox(this.#tree.floats, this.matrix, 0, this.box);
  }

  /** Adds its id, and all that calls have changed since it was built. */
  capture(words: Words): void {
    words.push(this.id);
    words.append(this.matrix, 0, MATRIX_WORDS);
    words.push(this.layers, this.bodies.size);
    if (this.bodies.size > 0) for (const [target, { from, to }] of this.bodies) words.push(target, from, to);
  }

  resume(reader: WordReader): void {
    this.place(reader.take(MATRIX_WORDS), 0);
    this.layers = reader.int();
    for (let left = reader.int(); left > 0; left--)
      this.bodies.set(reader.int(), { from: reader.int(), to: reader.int() });
  }

  search(world: Space, search: Search): void {
    if ((this.layers & search.layers) === 0 || !colliderSpace.enter(world, this.matrix, 0, search)) return;
    // A lone part's box is the collider's own.
    if (this.#parts.length === 1) this.visit(0, 1, search);
    else this.#tree.walk(colliderSpace, search, this);
  }

  visit(from: number, to: number, search: Search): void {
    for (let i = from; i < to; i++) {
      const part = this.#order[i];
      if (this.bodies.size > 0 && (this.#isBody(part, search.ignore) || this.#isBody(part, search.alsoIgnore)))
        continue;
      if (!partSpace.enter(colliderSpace, this.#matrices, part * MATRIX_WORDS, search)) continue;
      const length = search.length;
      this.#parts[part].search(search);
      if (search.collector === null || !search.found) continue;
      search.collector.add(this.id, part);
      search.found = false;
      search.length = length;
    }
  }

  #isBody(part: number, target: number): boolean {
    const body = this.bodies.get(target);
    return body !== undefined && part >= body.from && part < body.to;
  }
}

/** Metres. */
const LEAST_DEPTH = 1e-9;

const a = new Vector3();
const b = new Vector3();
const face = new Vector3();

/** Copies a matrix. One that is flattened, in any direction, gets a little depth, so that it can be inverted. */
function takeMatrix(source: Float64Array, from: number, target: Float64Array, to: number): void {
  for (let i = 0; i < MATRIX_WORDS; i++) target[to + i] = source[from + i];
  // The two columns that span the most area, and the third one's height above them.
  let third = -1;
  let most = 0;
  for (let i = 0; i < 9; i += 3) {
    const { x, y, z } = a.fromArray(source, from + ((i + 3) % 9)).cross(b.fromArray(source, from + ((i + 6) % 9)));
    if (x * x + y * y + z * z <= most) continue;
    most = x * x + y * y + z * z;
    third = i;
    face.copy(a);
  }
  if (third < 0) return;
  const inverse = 1 / Math.sqrt(most);
  a.fromArray(source, from + third);
  if (Math.abs(a.x * face.x + a.y * face.y + a.z * face.z) * inverse > LEAST_DEPTH / 2) return;
  a.addScaledVector(face, LEAST_DEPTH * inverse).toArray(target, to + third);
}

/** The box round a box under the matrix at `m[at]` (Arvo, Graphics Gems, 1990). */
function placeBox(box: ArrayLike<number>, m: Float64Array, at: number, out: Float64Array): void {
  for (let row = 0; row < 3; row++) {
    out[row] = out[row + 3] = m[at + 9 + row];
    for (let axis = 0; axis < 3; axis++) {
      const low = m[at + axis * 3 + row] * box[axis];
      const high = m[at + axis * 3 + row] * box[axis + 3];
      out[row] += Math.min(low, high);
      out[row + 3] += Math.max(low, high);
    }
  }
}
