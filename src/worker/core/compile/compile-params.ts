// Checks the parameters and variables that a definition declares.

import type { ValueType } from '../../../../shared/definition.js';
import {
  checkFlag,
  checkKeys,
  checkList,
  checkName,
  checkRecord,
  describe,
  fail,
  unknownName,
} from '../../../../shared/errors.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { checkValue, NO_TARGETS, VALUE_TYPES, type Value } from '../../../../shared/values.js';

/** A declared parameter or variable. Its bounds narrow to those of the inputs that it feeds. */
export interface Declared {
  readonly manifest: { -readonly [Key in keyof ParamManifest]: ParamManifest[Key] };
  readonly path: string;
  readonly initial: Value | undefined;
  readonly resetEachFrame: boolean;
}

const KEYS = ['type', 'default', 'required', 'options'];

/** Checks one of a definition's two groups of declarations, and returns them by name. */
export function checkDeclarations(group: unknown, path: string, kind: 'params' | 'variables'): Map<string, Declared> {
  const declared = new Map<string, Declared>();
  for (const [name, value] of Object.entries(checkRecord(group ?? {}, `${path}.${kind}`))) {
    const at = `${path}.${kind}.${name}`;
    const entry = checkKeys(value, kind === 'params' ? KEYS : [...KEYS, 'resetEachFrame'], at);
    if (name.includes('.')) fail(at, 'a name cannot contain a dot');
    const type = entry.type as ValueType;
    if (!VALUE_TYPES.includes(type)) {
      const problem = type === undefined ? 'a type is needed' : `there is no type ${describe(type)}`;
      unknownName(`${at}.type`, problem, type, VALUE_TYPES);
    }
    const manifest = {
      name,
      type,
      options: checkOptions(type, entry.options, `${at}.options`),
      required: checkFlag(entry.required, `${at}.required`),
    };
    declared.set(name, {
      manifest,
      path: at,
      initial:
        entry.default === undefined ? undefined : checkValue(manifest, entry.default, `${at}.default`, NO_TARGETS),
      resetEachFrame: checkFlag(entry.resetEachFrame, `${at}.resetEachFrame`),
    });
  }
  return declared;
}

/** Holds a parameter or variable, and its default, to the bounds of an input that it feeds. */
export function narrow({ manifest, initial, path }: Declared, { min, max }: { min?: number; max?: number }): void {
  if (min === undefined && max === undefined) return;
  if (min !== undefined) manifest.min = Math.max(min, manifest.min ?? min);
  if (max !== undefined) manifest.max = Math.min(max, manifest.max ?? max);
  if (initial !== undefined) checkValue(manifest, initial, `${path}.default`, NO_TARGETS);
}

function checkOptions(type: ValueType, options: unknown, path: string): string[] | undefined {
  if (type !== 'choice') return options === undefined ? undefined : fail(path, 'only a choice has options');
  if (!Array.isArray(options) || options.length === 0) fail(path, 'a choice needs its options, as an array of strings');
  return checkList(options, path).map((option, i) => checkName(option, `${path}[${i}]`));
}
