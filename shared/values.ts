// The values that parameters, variables and pins hold: their types, their checks, and their form as words.

import type { Curve, Path, StructType, ValueType } from './definition.js';
import { checkFlag, checkKeys, checkList, describe, fail, isRecord, mismatch, unknownName } from './errors.js';
import { finite } from './finite.js';
import { checkPathShape, PATH_KEYS } from './path-shape.js';

/** What a value must be. */
export interface Shape {
  readonly type: ValueType;
  readonly options?: readonly string[];
  /** Inclusive bounds, on a number or on each part of a vector. */
  readonly min?: number;
  readonly max?: number;
}

export type TargetList = readonly { readonly target: number; readonly weight: number }[];

/** A checked value, as JSON. Vectors are arrays, and targets are handle ids. */
export type Value = number | boolean | string | readonly number[] | Curve | Path | TargetList;

/** The id of a target handle, or -1 if `value` is not one. */
export type TargetIds = (value: unknown) => number;

/** For definitions, which cannot hold handles. */
export const NO_TARGETS: TargetIds = () => -1;

const EXPECTED: Record<ValueType, string> = {
  number: 'a finite number',
  boolean: 'true or false',
  choice: 'a choice',
  vec2: 'a vec2 ([x, y] or { x, y }, finite)',
  vec3: 'a vec3 ([x, y, z], { x, y, z } or one number, finite)',
  point: 'a point ([x, y, z] or { x, y, z }, finite)',
  rotation: 'a rotation ([yaw, pitch, roll] in degrees, finite)',
  target: "a target (a parameter, given the handle from this service's track(object))",
  string: 'a string',
  curve: 'a curve ([[x, y], ...] with x rising)',
  path: 'a path (two or more points)',
  targets: 'a list of targets',
};

export const VALUE_TYPES = Object.keys(EXPECTED) as ValueType[];

/** The most words that a plain value takes. */
export const VALUE_WORDS = 3;

export function isStruct(type: string): type is StructType {
  return type === 'string' || type === 'curve' || type === 'path' || type === 'targets';
}

/** How many 64-bit words a plain value takes. */
export function widthOf(type: string): number {
  return type === 'vec3' || type === 'point' || type === 'rotation' ? 3 : type === 'vec2' ? 2 : 1;
}

type Connector = { readonly type: string; readonly options?: readonly string[] };

/** Whether an output, a parameter or a variable of one type can feed an input of another. */
export function connects(from: Connector, to: Connector): boolean {
  if (from.type === 'choice' && to.type === 'choice') return from.options!.every((each) => to.options!.includes(each));
  if (from.type === 'number' || from.type === 'point') return to.type === from.type || to.type === 'vec3';
  return to.type === from.type || (from.type === 'vec3' && to.type === 'point');
}

/** Writes a plain value to the start of `words`, or returns false if it does not fit the shape. Allocates nothing. */
export function toWords(shape: Shape, value: unknown, words: Float64Array, targetIds: TargetIds): boolean {
  const type = shape.type;
  if (type === 'boolean') {
    words[0] = value === true ? 1 : 0;
    return typeof value === 'boolean';
  }
  if (type === 'choice') return (words[0] = shape.options!.indexOf(value as string)) >= 0;
  if (type === 'target') return (words[0] = value === null ? 0 : targetIds(value)) >= 0;

  const width = widthOf(type);
  if (typeof value === 'number') {
    if (type !== 'number' && type !== 'vec3') return false;
    words[0] = words[1] = words[2] = value;
  } else if (type === 'number') {
    return false;
  } else if (Array.isArray(value)) {
    if (value.length !== width) return false;
    for (let i = 0; i < width; i++) {
      const part: unknown = value[i];
      if (typeof part !== 'number') return false;
      words[i] = part;
    }
  } else {
    // An Euler has x, y and z too, but in radians and in another order.
    if (!isRecord(value) || type === 'rotation') return false;
    const { x, y, z } = value;
    if (typeof x !== 'number' || typeof y !== 'number') return false;
    words[0] = x;
    words[1] = y;
    if (typeof z === 'number') words[2] = z;
    else if (width === 3) return false;
  }
  for (let i = 0; i < width; i++) {
    if (!finite(words[i]) || words[i] < shape.min! || words[i] > shape.max!) return false;
  }
  return true;
}

export function fromWords(shape: Shape, words: ArrayLike<number>): Value {
  if (shape.type === 'boolean') return words[0] !== 0;
  if (shape.type === 'choice') return shape.options![words[0]];
  const width = widthOf(shape.type);
  return width === 1 ? words[0] : Array.from({ length: width }, (_, i) => words[i]);
}

/** Returns a checked copy of a user's value, or throws. */
export function checkValue(shape: Shape, value: unknown, path: string, targetIds: TargetIds): Value {
  if (isStruct(shape.type)) return checkStruct(shape.type, value, path, targetIds);
  const words = new Float64Array(VALUE_WORDS);
  if (toWords(shape, value, words, targetIds)) return fromWords(shape, words);
  if (shape.type === 'choice') unknownName(path, `${describe(value)} is not an option`, value, shape.options!);
  const bounds = [
    shape.min === undefined ? '' : ` at least ${shape.min}`,
    shape.max === undefined ? '' : ` at most ${shape.max}`,
  ].filter(Boolean);
  return mismatch(path, EXPECTED[shape.type] + (bounds.length > 0 ? `,${bounds.join(' and')}` : ''), value);
}

/** The ids of the targets in a checked value. */
export function targetsIn(shape: Shape, value: Value): number[] {
  if (shape.type === 'targets') return (value as TargetList).map((member) => member.target);
  return shape.type === 'target' && value !== 0 ? [value as number] : [];
}

function checkStruct(type: StructType, value: unknown, path: string, targetIds: TargetIds): Value {
  const each = (list: unknown, at: string, shape: Shape): Value[] =>
    checkList(list, at).map((item, i) => checkValue(shape, item, `${at}[${i}]`, targetIds));

  if (type === 'string') return typeof value === 'string' ? value : mismatch(path, EXPECTED.string, value);
  if (type === 'path' && isRecord(value)) {
    const { points, closed, ...shape } = checkKeys(value, PATH_KEYS, path);
    const open = checkStruct(type, checkList(points, `${path}.points`), `${path}.points`, targetIds) as Path;
    const plain = { ...open, closed: checkFlag(closed, `${path}.closed`) };
    return checkPathShape(plain, shape, path, (kind, part, at) => checkValue(kind, part, at, targetIds));
  }
  if (!Array.isArray(value) || value.length < { curve: 1, path: 2, targets: 0 }[type]) {
    mismatch(path, EXPECTED[type], value);
  }
  if (type === 'path')
    return { points: each(value, path, { type: 'point' }) as unknown as Path['points'], closed: false };
  if (type === 'curve') {
    const curve = each(value, path, { type: 'vec2' }) as unknown as Curve;
    const falling = curve.findIndex((point, i) => i > 0 && point[0] <= curve[i - 1][0]);
    return falling < 0 ? curve : fail(`${path}[${falling}]`, "a curve's x must rise from point to point");
  }
  return checkList(value, path).map((item, i) => {
    const at = `${path}[${i}]`;
    const weighted = isRecord(item) && 'target' in item;
    const { target, weight = 1 } = weighted ? checkKeys(item, ['target', 'weight'], at) : { target: item };
    return {
      target: checkValue({ type: 'target' }, target ?? undefined, at, targetIds) as number,
      weight: checkValue({ type: 'number', min: 0 }, weight, `${at}.weight`, targetIds) as number,
    };
  });
}
