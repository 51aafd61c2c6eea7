// Checks a box, a sphere, a capsule, a height field or arrays of triangles, and makes a collider's blueprint of it.

import { Matrix4, Quaternion, Vector3 } from 'three';
import type { GeometryData, MeshData } from '../../../../shared/colliders.js';
import { checkKeys, describe, fail, mismatch, own, unknownName } from '../../../../shared/errors.js';
import { inRuns, type Pieces } from '../../../../shared/pieces.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { ColliderShape } from './api.js';
import { Blueprint, type GeometrySource } from './blueprint.js';

const PATH = 'addCollider: shape';
const NUMBERS_A_PIECE = 16_384;

const KEYS: Record<ColliderShape['type'], string[]> = {
  box: ['size'],
  sphere: ['radius'],
  capsule: ['radius', 'height'],
  heightField: ['heights', 'columns', 'size'],
  mesh: ['positions', 'indices'],
};

/** Corner i is at + on x, y and z where bits 0, 1 and 2 of i are set. Every face is wound outward. */
const UNIT_BOX: MeshData = {
  positions: Float32Array.from({ length: 24 }, (_, i) => ((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5),
  index: Uint32Array.from('046062137175015054267273023031457476', Number),
};

export function blueprintOfShape(shape: ColliderShape): Blueprint {
  const types = Object.keys(KEYS);
  const keys =
    own(KEYS, shape.type) ??
    unknownName(`${PATH}.type`, `there is no shape ${describe(shape.type)}`, shape.type, types);
  checkKeys(shape, ['type', 'position', 'quaternion', ...keys], PATH, `a ${shape.type} has no such key`);
  if (shape.position !== undefined) checkValue({ type: 'point' }, shape.position, `${PATH}.position`, NO_TARGETS);
  const { quaternion } = shape;
  if (quaternion && !Number.isFinite(quaternion.x + quaternion.y + quaternion.z + quaternion.w))
    mismatch(`${PATH}.quaternion`, 'finite numbers, as { x, y, z, w }', quaternion);
  const size = (type: 'number' | 'vec2' | 'vec3', key: string): number[] =>
    [checkValue({ type, min: 0 }, shape[key as keyof ColliderShape], `${PATH}.${key}`, NO_TARGETS)].flat() as number[];

  const matrix = new Matrix4();
  let source: GeometrySource;
  if (shape.type === 'box') {
    const [x, y, z] = size('vec3', 'size');
    if (x * y + y * z + z * x === 0) fail(`${PATH}.size`, 'the box is empty');
    matrix.makeScale(x, y, z);
    source = ready('box', 12, UNIT_BOX);
  } else if (shape.type === 'heightField') {
    source = heightField(shape.heights, shape.columns, size('vec2', 'size'));
  } else if (shape.type === 'mesh') {
    source = triangleArrays(shape.positions, shape.indices);
  } else {
    const [radius] = size('number', 'radius');
    if (radius === 0) fail(`${PATH}.radius`, `the ${shape.type} is empty`);
    source = ready(null, 1, { radius, height: shape.type === 'capsule' ? size('number', 'height')[0] : 0 });
  }
  const blueprint = new Blueprint();
  blueprint.add(source, matrix, null);
  return blueprint;
}

const place = new Vector3();
const turn = new Quaternion();
const ONE = new Vector3(1, 1, 1);

export function matrixOfShape({ position, quaternion }: ColliderShape, out: Matrix4): Matrix4 {
  if (!position) place.set(0, 0, 0);
  else if ('x' in position) place.copy(position);
  else place.fromArray(position);
  if (quaternion) turn.copy(quaternion).normalize();
  else turn.identity();
  return out.compose(place, turn, ONE);
}

function ready(key: string | null, triangles: number, data: GeometryData): GeometrySource {
  return {
    key,
    triangles,
    *read() {
      yield;
      return data;
    },
  };
}

function triangleArrays(positions: ArrayLike<number>, indices?: ArrayLike<number> | null): GeometrySource {
  const vertices = countTriples(positions, 'positions', 'vertex');
  const triangles = indices == null ? vertices / 3 : countTriples(indices, 'indices', 'triangle');
  if (!Number.isInteger(triangles))
    fail(`${PATH}.positions`, `with no indices, expected three vertices for each triangle, but there are ${vertices}`);
  return {
    key: null,
    triangles,
    *read(): Pieces<MeshData> {
      const copy = new Float32Array(vertices * 3);
      yield* inRuns(copy.length, NUMBERS_A_PIECE, (from, to) => {
        for (let i = from; i < to; i++) {
          if (Number.isFinite(positions[i])) copy[i] = positions[i];
          if (!Number.isFinite(positions[i]) || !Number.isFinite(copy[i]))
            mismatch(`${PATH}.positions[${i}]`, 'a finite number', positions[i]);
        }
      });
      if (!indices) return { positions: copy, index: null };
      const index = new Uint32Array(triangles * 3);
      yield* inRuns(index.length, NUMBERS_A_PIECE, (from, to) => {
        for (let i = from; i < to; i++) {
          const vertex = indices[i];
          if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertices))
            mismatch(`${PATH}.indices[${i}]`, `a whole number from 0 to ${vertices - 1}`, vertex);
          index[i] = vertex;
        }
      });
      return { positions: copy, index };
    },
  };
}

function countTriples(numbers: ArrayLike<number>, key: string, triple: string): number {
  const path = `${PATH}.${key}`;
  if (typeof numbers !== 'object' || !Number.isInteger(numbers?.length))
    mismatch(path, 'a typed array, or an array of numbers', numbers);
  if (numbers.length === 0) fail(path, 'the mesh is empty');
  if (numbers.length % 3 !== 0)
    fail(path, `expected three numbers for each ${triple}, but there are ${numbers.length}`);
  return numbers.length / 3;
}

/** Each cell is cut along the same diagonal as three.js's `PlaneGeometry` laid flat. */
function heightField(heights: ArrayLike<number>, columns: number, [width, depth]: number[]): GeometrySource {
  if (!Number.isInteger(columns) || columns < 2) mismatch(`${PATH}.columns`, 'a whole number, 2 or more', columns);
  const rows = heights?.length / columns;
  if (!Number.isInteger(rows) || rows < 2)
    fail(`${PATH}.heights`, `expected two or more whole rows of ${columns} numbers`);
  if (width === 0 || depth === 0) fail(`${PATH}.size`, 'the height field is empty');
  const triangles = 2 * (rows - 1) * (columns - 1);
  return {
    key: null,
    triangles,
    *read(): Pieces<MeshData> {
      const positions = new Float32Array(heights.length * 3);
      const index = new Uint32Array(triangles * 3);
      let at = 0;
      yield* inRuns(heights.length, 4096, (from, to) => {
        for (let i = from; i < to; i++) {
          const row = Math.floor(i / columns);
          const column = i % columns;
          positions[i * 3] = (column / (columns - 1) - 0.5) * width;
          positions[i * 3 + 1] = heights[i];
          positions[i * 3 + 2] = (row / (rows - 1) - 0.5) * depth;
          if (!Number.isFinite(positions[i * 3 + 1])) mismatch(`${PATH}.heights[${i}]`, 'a finite number', heights[i]);
          if (row === rows - 1 || column === columns - 1) continue;
          index[at] = i;
          index[at + 1] = index[at + 3] = i + columns;
          index[at + 2] = index[at + 5] = i + 1;
          index[at + 4] = i + columns + 1;
          at += 6;
        }
      });
      return { positions, index };
    },
  };
}
