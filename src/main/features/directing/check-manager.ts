import type { Call } from '../../../../shared/calls.js';
import { checkKeys, checkRecord, fail } from '../../../../shared/errors.js';
import {
  checkEntries,
  readSelection,
  readSequence,
  type ManagerKind,
  type SpecReader,
} from '../../../../shared/directing.js';
import type { Activation } from '../../../../shared/protocol.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import type { TargetIds } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkContext, checkGivenTransition, checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';

/** Turns a game's `select` or `playSequence` into a call for the engine, or throws. */
export function checkManager(
  core: Core,
  call: ManagerKind,
  options: unknown,
  ids: TargetIds,
): { call: Call<ManagerKind>; types: KnownType[] } {
  const path = `${call}: options`;
  const given = checkRecord(options, path);
  const list = call === 'select' ? 'rules' : 'shots';
  const at = (i: number): string => `${path}.${list}[${i}]`;
  const reader: SpecReader<unknown> = {
    value: (shape, value, where) => core.origin.convert(shape, core.sender.checkValue(shape, value, where, ids)),
    transition: (value, where) => definitionOf(checkGivenTransition(core, value, where, ids)),
  };
  // Unknown keys are reported before missing ones.
  const selection = call === 'select' ? readSelection(given, reader, path) : null;
  if (given[list] === undefined) readSequence(given, reader, path, []);
  const entries = checkEntries(given[list], `${path}.${list}`).map((each, i) => checkRecord(each, at(i)));
  const types = entries.map(({ camera }, i) => core.types.find(camera, `${at(i)}.camera`));
  const declared = types.map(({ params }) => params);
  const spec = selection ?? readSequence(given, reader, path, declared);

  const context = checkContext(core, given.context, call) ?? core.config.contexts[0];
  if (!selection && context === core.config.contexts[0])
    fail(`${path}.context`, `a sequence must name a context other than the base, "${context}"`);
  const names = [...new Set(declared.flat().map(({ name }) => name))];
  const common = checkKeys(given.params ?? {}, names, `${path}.params`, 'no camera here has such a parameter');
  const cameras = types.map((type, i): Activation => {
    const taken = Object.entries(common).filter(([key]) => type.params.some(({ name }) => name === key));
    const params = { ...Object.fromEntries(taken), ...checkRecord(entries[i].params ?? {}, `${at(i)}.params`) };
    return {
      handle: core.sender.nextId(),
      type: type.id,
      context,
      params: checkValues(type.params, params, `${at(i)}.params`, 'parameter', core),
      variables: checkValues(type.variables, {}, `${at(i)}: variables`, 'variable', core),
    };
  });
  return { call: { call, spec, cameras }, types };
}
