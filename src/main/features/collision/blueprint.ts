// What a collider is made of, as read from a game's object or shape and before anything is built.

import type { Matrix4, Object3D } from 'three';
import { MATRIX_WORDS, type GeometryData } from '../../../../shared/colliders.js';
import { finite } from '../../../../shared/finite.js';
import type { Pieces } from '../../../../shared/pieces.js';
import { Words } from '../../../../shared/words.js';

/** A geometry that has been found, but not yet read. */
export interface GeometrySource {
  /** The same for the same data, so that it is built once; null if it cannot be shared. */
  readonly key: string | null;
  readonly triangles: number;
  /** Copies the data. Throws, naming the mesh, if it is not finite. */
  read(): Pieces<GeometryData>;
}

export interface PartRange {
  readonly from: number;
  readonly to: number;
}

/** What a collider is made of: parts, each a geometry with a matrix in the collider's frame. */
export class Blueprint {
  readonly sources: GeometrySource[] = [];
  readonly matrices: Words = new Words();
  /** For each part: its mesh, and its instance there. */
  readonly objects: (Object3D | null)[] = [];
  readonly instances: (number | undefined)[] = [];
  /** The parts below each object. */
  readonly ranges = new Map<object, PartRange>();

  /** Returns false, and adds nothing, if the matrix is not finite. */
  add(source: GeometrySource, matrix: Matrix4, object: Object3D | null, instance?: number): boolean {
    const at = this.matrices.extend(MATRIX_WORDS);
    if (!writeMatrix(matrix, this.matrices.data, at)) return false;
    this.sources.push(source);
    this.objects.push(object);
    this.instances.push(instance);
    return true;
  }
}

/** Returns whether the matrix is finite. */
export function writeMatrix({ elements }: Matrix4, words: Float64Array, at: number): boolean {
  let sum = 0;
  for (let column = 0; column < 4; column++) {
    for (let row = 0; row < 3; row++) sum += words[at + column * 3 + row] = elements[column * 4 + row];
  }
  return finite(sum);
}
