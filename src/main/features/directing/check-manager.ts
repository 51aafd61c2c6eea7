// Checks the options of a selection or a sequence.

import type { Call } from '../../../../shared/calls.js';
import { checkKeys, checkRecord, describe, fail, unknownName } from '../../../../shared/errors.js';
import {
  checkEntries,
  readSelection,
  readSequence,
  type ManagerKind,
  type SpecReader,
} from '../../../../shared/directing.js';
import type { Activation } from '../../../../shared/protocol.js';
import { checkTransition, definitionOf } from '../../../../shared/transition-spec.js';
import type { TargetIds, Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkGiven, checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';
import type { Origin } from '../../core/origin.js';

/** For each kind: its list in the options, and the section of the definitions that holds the named ones. */
export const MANAGER_KINDS = {
  select: { list: 'rules', section: 'selections', noun: 'selection', feature: 'selection' },
  playSequence: { list: 'shots', section: 'sequences', noun: 'sequence', feature: 'sequences' },
} as const;

/** What the options may name. */
export interface Scope {
  readonly contexts: readonly string[];
  readonly find: (camera: unknown, path: string) => KnownType;
}

/** Options in which all has been checked but the values of parameters. */
export interface ReadManager {
  readonly spec: unknown;
  readonly context: string;
  readonly shared: Record<string, unknown>;
  /** One for each rule or shot. */
  readonly entries: { type: KnownType; params: Record<string, unknown>; path: string }[];
}

export interface CheckedManager {
  readonly call: Call<ManagerKind>;
  readonly types: KnownType[];
}

export function scopeOf({ config, types }: Core): Scope {
  return { contexts: config.contexts, find: (camera, path) => types.find(camera, path) };
}

/** Turns a game's `select` or `playSequence` into a call for the engine, or throws. */
export function checkManager(core: Core, kind: ManagerKind, options: unknown, ids: TargetIds): CheckedManager {
  const read = readManager(core, kind, options, { path: `${kind}: options`, ids, origin: core.origin }, scopeOf(core));
  const values = read.entries.map(({ type, params, path }) => {
    const taken = Object.entries(read.shared).filter(([key]) => type.params.some(({ name }) => name === key));
    return checkGiven(core, type, 'params', { ...Object.fromEntries(taken), ...params }, `${path}.params`);
  });
  return callOf(core, kind, read, values);
}

/** @param origin The origin that the places in the options are measured from. */
export function readManager(
  core: Core,
  kind: ManagerKind,
  options: unknown,
  { path, ids, origin }: { path: string; ids: TargetIds; origin: Origin },
  { contexts, find }: Scope,
): ReadManager {
  const { sender } = core;
  const { transitions } = core.types;
  const given = checkRecord(options, path);
  const { list } = MANAGER_KINDS[kind];
  const reader: SpecReader<unknown> = {
    value: (shape, value, at) => origin.convert(shape, sender.checkValue(shape, value, at, ids)),
    transition: (value, at) =>
      definitionOf(
        origin.convertTransition(checkTransition(value, transitions, at, ids, sender.checkValue), transitions),
      ),
  };
  // Unknown keys are reported before missing ones.
  const selection = kind === 'select' ? readSelection(given, reader, path) : null;
  if (given[list] === undefined) readSequence(given, reader, path, []);
  const entries = checkEntries(given[list], `${path}.${list}`).map((each, i) => {
    const at = `${path}.${list}[${i}]`;
    const { camera, params } = checkRecord(each, at);
    return { type: find(camera, `${at}.camera`), params: checkRecord(params ?? {}, `${at}.params`), path: at };
  });
  const declared = entries.map(({ type }) => type.params);
  const spec = selection ?? readSequence(given, reader, path, declared);

  const { context = contexts[0] } = given as { context?: string };
  if (!contexts.includes(context))
    unknownName(`${path}.context`, `there is no context ${describe(context)}`, context, contexts);
  if (!selection && context === contexts[0])
    fail(`${path}.context`, `a sequence must name a context other than the base, "${context}"`);
  const names = [...new Set(declared.flat().map(({ name }) => name))];
  const shared = checkKeys(given.params ?? {}, names, `${path}.params`, 'no camera here has such a parameter');
  return { spec, context, shared, entries };
}

/** @param values The parameters of each rule or shot. */
export function callOf(core: Core, kind: ManagerKind, read: ReadManager, values: (Value | null)[][]): CheckedManager {
  const cameras = read.entries.map(({ type, path }, i): Activation => ({
    handle: core.sender.nextId(),
    type: type.id,
    context: read.context,
    params: values[i],
    variables: checkValues(type.variables, {}, `${path}: variables`, 'variable', core),
  }));
  return { call: { call: kind, spec: read.spec, cameras }, types: read.entries.map(({ type }) => type) };
}
