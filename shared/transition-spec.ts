// Checks a transition as a game writes it, and turns it into the form that crosses the threads.

import { checkKeys, describe, fail, isRecord, mismatch, own, unknownName } from './errors.js';
import { checkLimit } from './limits.js';
import { checkOrder, type Ordered } from './order.js';
import { checkValue, type Shape, type TargetIds, type Value } from './values.js';

/** An input of a transition: a value, or another transition to wrap. */
export type TransitionInput = (Shape | { readonly type: 'transition' }) & Ordered & { readonly required?: boolean };

/** The inputs of each transition type, by name. */
export type TransitionInputs = Readonly<Record<string, Readonly<Record<string, TransitionInput>>>>;

/** A checked transition, as JSON. */
export interface BlendSpec {
  type: string;
  duration: number;
  inputs: Record<string, Value | BlendSpec>;
}

export type TransitionSpec = BlendSpec | 'cut';

type CheckInput = (shape: Shape, value: unknown, path: string) => Value;

/** Seconds, for a transition that names no duration. */
const DEFAULT_DURATION = 0.5;

/** @param check Checks the value of each input. */
export function checkTransition(
  value: unknown,
  types: TransitionInputs,
  path: string,
  targetIds: TargetIds,
  check: typeof checkValue = checkValue,
): TransitionSpec {
  return value === 'cut' ? value : checkBlend(value, types, path, (...input) => check(...input, targetIds), 1);
}

/** A checked transition as a definition would write it, with ids for its targets. */
export function definitionOf(spec: TransitionSpec): unknown {
  if (spec === 'cut') return spec;
  const inputs = Object.entries(spec.inputs).map(([name, value]) => [
    name,
    isRecord(value) && 'inputs' in value ? definitionOf(value as BlendSpec) : value,
  ]);
  return { type: spec.type, duration: spec.duration, ...Object.fromEntries(inputs) };
}

function checkBlend(
  value: unknown,
  types: TransitionInputs,
  path: string,
  check: CheckInput,
  depth: number,
): BlendSpec {
  checkLimit('nesting', depth, path);
  if (!isRecord(value)) mismatch(path, `${depth === 1 ? '"cut" or ' : ''}{ type, duration }`, value);
  if (value.type === undefined) {
    checkKeys(value, ['type', 'duration', ...Object.values(types).flatMap(Object.keys)], path);
    unknownName(`${path}.type`, 'a transition needs a type', undefined, Object.keys(types));
  }
  const type = value.type as string;
  if (type === 'cut' && depth === 1 && !own(types, type))
    fail(path, 'for a cut, write the string "cut" in place of this object');
  const declared =
    own(types, type) ??
    unknownName(`${path}.type`, `there is no transition ${describe(type)}`, type, Object.keys(types));
  checkKeys(value, ['type', 'duration', ...Object.keys(declared)], path, `"${type}" has no such input`);

  const spec: BlendSpec = { type, duration: DEFAULT_DURATION, inputs: {} };
  for (const [name, input] of Object.entries(declared)) {
    const at = `${path}.${name}`;
    if (value[name] === undefined) {
      if (input.required) fail(at, `"${type}" needs this input`);
    } else if (input.type === 'transition') {
      const wrapped = (spec.inputs[name] = checkBlend(value[name], types, at, check, depth + 1));
      spec.duration = wrapped.duration;
    } else {
      spec.inputs[name] = check(input, value[name], at);
    }
  }
  checkOrder(declared, spec.inputs, path);
  if (value.duration !== undefined) {
    spec.duration = check({ type: 'number', min: 0 }, value.duration, `${path}.duration`) as number;
  }
  return spec;
}
