// Selections and sequences that stand in the definitions under a name. A definition holds no targets, so the game adds
// those, and any other parameters, when it starts one.

import { checkKeys, checkRecord, describe, fail, own, unknownName } from '../../../../shared/errors.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { NO_TARGETS, type TargetIds, type Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import { Origin } from '../../core/origin.js';
import {
  callOf,
  MANAGER_KINDS,
  readManager,
  scopeOf,
  type CheckedManager,
  type ReadManager,
  type Scope,
} from './check-manager.js';

/** Places in a definition are as written, whatever `shiftOrigin` has done since. */
const AS_WRITTEN = new Origin();

/** Stands for the subject while a definition is checked. */
const ANY_SUBJECT = {};

/** A parameter of one rule or shot, with the values that the definition has for it. */
export interface WrittenParam {
  readonly type: KnownType;
  readonly shape: ParamManifest;
  readonly own: Value | null;
  readonly shared: Value | null;
}

export interface ReadNamed extends ReadManager {
  /** For each rule or shot. */
  readonly written: WrittenParam[][];
}

/** A parameter that the game has given, and the origin that it had then. */
export interface GivenParam {
  value: unknown;
  readonly origin: Origin;
  /** Whether it came by the handle's `set`, which outranks a rule's or a shot's own value. */
  wasSet: boolean;
}

/** How a running selection or sequence was started by name. It is kept so that it can follow its definition. */
export interface Naming {
  name: string;
  /** The version that it runs. */
  definition: unknown;
  readonly given: Map<string, GivenParam>;
}

/** Checks a definition, except for what the game is to add. */
export function readNamed(
  core: Core,
  kind: ManagerKind,
  { name, definition }: Pick<Naming, 'name' | 'definition'>,
  scope: Scope = scopeOf(core),
  [subject, ids]: [unknown, TargetIds] = [ANY_SUBJECT, (value) => (value === ANY_SUBJECT ? 0 : -1)],
): ReadNamed {
  const { section, feature } = MANAGER_KINDS[kind];
  const path = `${section}.${name}`;
  core.sender.require(feature, path);
  const options = checkRecord(definition, path);
  if (kind === 'select' && options.subject !== undefined)
    fail(`${path}.subject`, 'a definition cannot hold a target; pass it as select(name, { subject })');
  const whole = kind === 'select' ? { ...options, subject } : options;
  const read = readManager(core, kind, whole, { path, ids, origin: AS_WRITTEN }, scope);

  const valueIn = (params: Record<string, unknown>, shape: ParamManifest, at: string): Value | null => {
    const value = own(params, shape.name);
    return value === undefined ? null : core.sender.checkValue(shape, value, `${at}.params.${shape.name}`, NO_TARGETS);
  };
  const written = read.entries.map(({ type, params, path: at }) => {
    const names = type.params.map((shape) => shape.name);
    checkKeys(params, names, `${at}.params`, 'this camera has no such parameter');
    return type.params.map((shape) => {
      const value = valueIn(params, shape, at);
      return { type, shape, own: value, shared: value === null ? valueIn(read.shared, shape, path) : null };
    });
  });
  return { ...read, written };
}

/** Turns a game's call by name into a call for the engine, or throws. */
export function checkNamed(
  core: Core,
  kind: ManagerKind,
  name: string,
  options: unknown,
  ids: TargetIds,
): CheckedManager & { naming: Naming } {
  const { section, noun } = MANAGER_KINDS[kind];
  const all = (core.config[section] ?? {}) as Record<string, unknown>;
  const definition =
    own(all, name) ?? unknownName(kind, `there is no ${noun} ${describe(name)}`, name, Object.keys(all));
  const path = `${kind}(${describe(name)})`;
  const { params, subject } = checkKeys(
    options,
    kind === 'select' ? ['params', 'subject'] : ['params'],
    `${path}: options`,
  );
  const naming: Naming = { name, definition, given: new Map() };
  for (const [key, value] of Object.entries(checkRecord(params ?? {}, `${path}: params`)))
    if (value !== undefined) noteGiven(core, naming, key, value);
  const read = readNamed(core, kind, naming, scopeOf(core), [subject, ids]);
  const values = read.written.map((each, i) =>
    each.map((param) => chooseValue(param, givenValue(core, naming, param, path), read.entries[i].path)),
  );
  return { ...callOf(core, kind, read, values), naming };
}

/** A game may set a parameter in every frame, so this allocates only the first time. */
export function noteGiven({ origin }: Core, { given }: Naming, name: string, value: unknown, wasSet = false): void {
  if (!given.has(name)) given.set(name, { value, origin: new Origin(), wasSet });
  const param = given.get(name)!;
  param.value = value;
  param.wasSet = wasSet;
  param.origin.copy(origin);
}

function givenFor({ given }: Naming, { type, shape }: WrittenParam): GivenParam | undefined {
  return given.get(shape.name) ?? type.former?.find(given, shape.name);
}

/** Whether the game's value counts for this parameter. A rule's or a shot's own outranks it, unless it is a target. */
export function takesGiven(naming: Naming, written: WrittenParam): boolean {
  const { shape, own: value } = written;
  const param = givenFor(naming, written);
  return param !== undefined && (value === null || param.wasSet || shape.type === 'target' || shape.type === 'targets');
}

/** The game's value for a parameter, checked; null if it has none that counts. */
export function givenValue({ sender, targets }: Core, naming: Naming, param: WrittenParam, path: string): Value | null {
  const { shape } = param;
  const given = givenFor(naming, param);
  if (given?.value === undefined || !takesGiven(naming, param)) return null;
  const value = sender.checkValue(shape, given.value, `${path}: params.${shape.name}`, targets.idOf);
  return given.origin.convert(shape, value);
}

/** @param path The rule or the shot. */
export function chooseValue(
  { shape, own: value, shared }: WrittenParam,
  given: Value | null,
  path: string,
): Value | null {
  const chosen = given ?? value ?? shared;
  if (shape.required && (chosen === null || (shape.type === 'target' && chosen === 0)))
    fail(`${path}.params.${shape.name}`, 'this parameter is required, and the game has not passed it in "params"');
  return chosen;
}
