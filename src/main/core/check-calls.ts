// Turns a game's `activate` and `pop` into calls for the engine, or throws. Nothing here changes anything.

import type { Call } from '../../../shared/calls.js';
import { checkFlag, checkKeys, describe, fail, mismatch, own, unknownName } from '../../../shared/errors.js';
import type { ParamManifest } from '../../../shared/protocol.js';
import { checkTransition, type TransitionSpec } from '../../../shared/transition-spec.js';
import type { TargetIds, Value } from '../../../shared/values.js';
import type { KnownType } from './camera-types.js';
import type { Core } from './core.js';

const ACTIVATE_KEYS = ['params', 'variables', 'context', 'transition', 'lifetime', 'freezeSource'];

export function checkActivation(core: Core, type: KnownType, options: unknown, ids: TargetIds): Call<'activate'> {
  const path = `activate("${type.name}")`;
  const given = checkKeys(options, ACTIVATE_KEYS, `${path}: options`);
  const context = checkContext(core, given.context, path) ?? core.config.contexts[0];
  const lifetime = given.lifetime as number | undefined;
  if (lifetime !== undefined) {
    if (!Number.isFinite(lifetime) || lifetime <= 0) mismatch(`${path}: lifetime`, 'seconds, above 0', lifetime);
    if (context === core.config.contexts[0]) {
      fail(`${path}: lifetime`, `a camera with a lifetime must name a context other than the base, "${context}"`);
    }
  }
  return {
    call: 'activate',
    handle: core.sender.nextId(),
    type: type.id,
    context,
    params: checkGiven(core, type, 'params', given.params, `${path}: params`),
    variables: checkGiven(core, type, 'variables', given.variables, `${path}: variables`),
    transition: checkOptionalTransition(core, given.transition, path, ids),
    lifetime,
    freezeSource: checkFlag(given.freezeSource, `${path}: freezeSource`) || undefined,
  };
}

export function checkPop(core: Core, options: unknown, ids: TargetIds): Call<'pop'> {
  const given = checkKeys(options, ['context', 'transition'], 'pop: options');
  return {
    call: 'pop',
    context: checkContext(core, given.context, 'pop'),
    transition: checkOptionalTransition(core, given.transition, 'pop', ids),
  };
}

function checkContext({ config: { contexts } }: Core, name: unknown, path: string): string | undefined {
  if (name === undefined || contexts.includes(name as string)) return name as string | undefined;
  return unknownName(`${path}: context`, `there is no context ${describe(name)}`, name, contexts);
}

function checkOptionalTransition(core: Core, value: unknown, path: string, ids: TargetIds): TransitionSpec | undefined {
  return value === undefined ? value : checkGivenTransition(core, value, `${path}: transition`, ids);
}

function checkGivenTransition(core: Core, value: unknown, path: string, ids: TargetIds): TransitionSpec {
  const types = core.types.transitions;
  return core.origin.convertTransition(checkTransition(value, types, path, ids, core.sender.checkValue), types);
}

/** Checks the parameters or the variables that the game starts a camera with. */
export function checkGiven(
  core: Core,
  type: KnownType,
  kind: 'params' | 'variables',
  values: unknown,
  path: string,
): (Value | null)[] {
  const noun = kind === 'params' ? 'parameter' : 'variable';
  return type.former?.check(kind, values, path) ?? checkValues(type[kind], values, path, noun, core);
}

export function checkValues(
  declared: ParamManifest[],
  values: unknown,
  path: string,
  kind: string,
  { targets, origin, sender }: Core,
  owner = 'this camera',
): (Value | null)[] {
  const names = declared.map(({ name }) => name);
  const given = checkKeys(values === undefined ? {} : values, names, path, `${owner} has no such ${kind}`);
  return declared.map((entry) => {
    const at = `${path}.${entry.name}`;
    const value = own(given, entry.name);
    if (entry.required && (value === undefined || value === null)) fail(at, `this ${kind} is required`);
    return value === undefined ? null : origin.convert(entry, sender.checkValue(entry, value, at, targets.idOf));
  });
}
