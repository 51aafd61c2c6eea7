import { Matrix4, type Object3D, type QuaternionLike, type Vector3Like } from 'three';
import { MATRIX_WORDS } from '../../../../shared/colliders.js';
import { checkFlag, checkKeys, checkList, fail, isRecord, mismatch } from '../../../../shared/errors.js';
import type { Pieces } from '../../../../shared/pieces.js';
import { checkValue, type TargetIds } from '../../../../shared/values.js';
import type { ColliderShape } from './api.js';
import type { Origin } from '../../core/origin.js';
import type { Tracked } from '../../core/targets.js';
import { worldMatrixOf } from '../../core/world-transform.js';
import { writeMatrix, type Blueprint, type PartRange } from './blueprint.js';
import { blueprintOfObject, nameOf } from './from-object.js';
import { blueprintOfShape, matrixOfShape } from './from-shape.js';

const matrix = new Matrix4();
const sampled = new Float64Array(MATRIX_WORDS);

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const UNSCALED = { x: 1, y: 1, z: 1 };

/** A collider's own rotation and scale, as the game wrote them. */
export interface Turn {
  readonly quaternion: QuaternionLike;
  readonly scale: Vector3Like;
  /** Whether its matrix is made from the quaternion at unit length. */
  readonly normalized: boolean;
}

/** What the game gave to `addCollider`, checked, and where it stands. */
export class PlacedCollider {
  readonly dynamic: boolean;
  readonly layers: number;
  /** Its last finite matrix. */
  readonly matrix: Float64Array = new Float64Array(MATRIX_WORDS);
  /** Whether `matrix` has changed since it was last sent. */
  moved = false;
  readonly #source: Object3D | ColliderShape;
  readonly #exclude: Set<Object3D>;
  readonly #owner: number;
  readonly #origin: Origin;

  constructor(source: unknown, options: unknown, targetIds: TargetIds, origin: Origin) {
    this.#origin = origin;
    if (!isRecord(source) || (source.isObject3D !== true && source.type === undefined) || source.isBufferGeometry) {
      const hint = isRecord(source) && 'scene' in source ? ' (for a glTF file, its .scene)' : '';
      mismatch('addCollider', `an Object3D${hint}, or a shape such as { type: "box", size }`, source);
    }
    const path = 'addCollider: options';
    const {
      dynamic,
      layers = 1,
      exclude = [],
      owner = null,
    } = checkKeys(options, ['dynamic', 'layers', 'exclude', 'owner'], path);
    if (!Number.isInteger(layers) || Math.abs(layers as number) >= 2 ** 32)
      mismatch(`${path}.layers`, 'a 32-bit mask', layers);
    this.dynamic = checkFlag(dynamic, `${path}.dynamic`);
    this.layers = (layers as number) | 0;
    this.#source = source as unknown as Object3D | ColliderShape;
    this.#owner = checkValue({ type: 'target' }, owner, `${path}.owner`, targetIds) as number;
    this.#exclude = new Set(
      checkList(exclude, `${path}.exclude`).map((object, i) =>
        (object as Object3D | null)?.isObject3D
          ? (object as Object3D)
          : mismatch(`${path}.exclude[${i}]`, 'an Object3D', object),
      ),
    );
  }

  get name(): string {
    return 'isObject3D' in this.#source ? nameOf(this.#source) : `the ${this.#source.type}`;
  }

  get turn(): Turn {
    const source = this.#source;
    return 'isObject3D' in source
      ? { quaternion: source.quaternion, scale: source.scale, normalized: false }
      : { quaternion: source.quaternion ?? UNTURNED, scale: UNSCALED, normalized: true };
  }

  *survey(): Pieces<Blueprint> {
    const source = this.#source;
    const shape = 'isObject3D' in source ? null : blueprintOfShape(source);
    if (!this.sample()) fail('addCollider', `${this.name} has a transform that is not finite`);
    if (shape) return shape;
    // A still collider's parts keep their own turn and scale. Only the place is taken out, so that boxes stay small numbers.
    if (this.dynamic) return yield* blueprintOfObject(source as Object3D, null, this.#exclude);
    this.matrix.set([1, 0, 0, 0, 1, 0, 0, 0, 1]);
    const { moves } = this.#origin;
    const blueprint = yield* blueprintOfObject(source as Object3D, new Matrix4().copyPosition(matrix), this.#exclude);
    // A shift of the origin between two pieces has moved the meshes not yet read, and not the others.
    return moves === this.#origin.moves ? blueprint : yield* this.survey();
  }

  /** Reads the transform. Returns false, and keeps the last one, if it is not finite. */
  sample(): boolean {
    const source = this.#source;
    if ('isObject3D' in source) worldMatrixOf(source, matrix);
    else matrixOfShape(source, matrix);
    if (!writeMatrix(matrix, sampled, 0)) return false;
    this.#origin.addTo(sampled, 9);
    for (let i = 0; i < MATRIX_WORDS; i++) {
      this.moved ||= this.matrix[i] !== sampled[i];
      this.matrix[i] = sampled[i];
    }
    return true;
  }

  /** The parts that are the target's own body: those at or below its object, or all of them if it is the `owner`. */
  bodyOf(target: Tracked, blueprint: Blueprint): PartRange | undefined {
    let whole = target.id === this.#owner;
    for (let link = this.#source as Object3D | null; link && !whole; link = link.parent) whole = link === target.source;
    return whole ? { from: 0, to: blueprint.objects.length } : blueprint.ranges.get(target.source!);
  }
}
