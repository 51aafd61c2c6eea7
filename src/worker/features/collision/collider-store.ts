// Holds the colliders of one engine, and the geometries that they share.

import type {
  AddCollider,
  ColliderData,
  GeometryList,
  OwnParts,
  RemoveCollider,
} from '../../../../shared/colliders.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import type { WordReader, Words } from '../../../../shared/words.js';
import { Capsule } from './capsule.js';
import { ColliderSet } from './collider-set.js';
import { Collider } from './collider.js';
import { Mesh, type Geometry } from './mesh.js';

/** The colliders and geometries of one engine. Building one changes nothing; a call in the stream of frames does. */
export class ColliderStore {
  /** Kept apart, so that a moving door does not refit a thousand walls. */
  readonly still: ColliderSet = new ColliderSet();
  readonly moving: ColliderSet = new ColliderSet();
  readonly #staged = new Map<number, Collider>();
  readonly #geometries = new Map<number, Geometry>();
  /** Triangles removed since the last capture. The main thread has to keep them until the next. */
  #removed = 0;

  get isEmpty(): boolean {
    return this.still.members.size === 0 && this.moving.members.size === 0;
  }

  /** A capture lists every collider, so an early one must free at least a triangle for each. */
  get isWorthCapturing(): boolean {
    return this.#removed > 0 && this.#removed >= this.still.members.size + this.moving.members.size;
  }

  *stageGeometries(geometries: GeometryList): Pieces {
    for (const [key, data] of geometries) {
      this.#geometries.set(key, 'positions' in data ? yield* Mesh.build(data) : new Capsule(data));
    }
  }

  *stageCollider({ id, parts, matrices }: ColliderData): Pieces {
    const resolved: Geometry[] = [];
    yield* inRuns(parts.length, 8192, (from, to) => {
      for (let i = from; i < to; i++) resolved.push(this.#geometries.get(parts[i])!);
    });
    this.#staged.set(id, yield* Collider.build(id, resolved, matrices));
  }

  add({ collider: id, layers, dynamic, matrix }: AddCollider): void {
    const collider = this.#staged.get(id);
    if (!collider) return;
    this.#staged.delete(id);
    collider.layers = layers;
    collider.place(Float64Array.from(matrix), 0);
    (dynamic ? this.moving : this.still).add(collider);
  }

  remove({ collider: id, geometries, keep }: RemoveCollider): void {
    const collider = this.still.get(id) ?? this.moving.get(id);
    collider?.bodies.clear();
    if (!keep) this.#staged.delete(id);
    else if (collider) this.#staged.set(id, collider);
    this.still.remove(id);
    this.moving.remove(id);
    for (const key of geometries) {
      this.#removed += this.#geometries.get(key)?.triangles ?? 0;
      this.#geometries.delete(key);
    }
  }

  ownParts({ collider: id, target, from, to }: OwnParts): void {
    const bodies = (this.still.get(id) ?? this.moving.get(id))?.bodies;
    if (from < to) bodies?.set(target, { from, to });
    else bodies?.delete(target);
  }

  /** Adds which colliders are in place, and where. Their geometry stays with the main thread. */
  capture(words: Words): void {
    this.#removed = 0;
    for (const { members } of [this.still, this.moving]) {
      words.push(members.size);
      members.forEach(({ collider }) => collider!.capture(words));
    }
  }

  /** Puts colliders that have been staged again back in place. */
  resume(reader: WordReader): void {
    for (const set of [this.still, this.moving]) {
      for (let left = reader.int(); left > 0; left--) {
        const collider = this.#staged.get(reader.int())!;
        this.#staged.delete(collider.id);
        collider.resume(reader);
        set.add(collider);
      }
    }
  }
}
