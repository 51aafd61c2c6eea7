import { checkKeys, checkRecord, fail } from '../../../../shared/errors.js';
import {
  checkEntries,
  readSelection,
  readSequence,
  type ProgramCall,
  type SpecReader,
} from '../../../../shared/programs.js';
import type { ActivateCall } from '../../../../shared/protocol.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import { checkValue, type TargetIds } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkContext, checkGivenTransition, checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';

/** Turns a game's `select` or `playSequence` into a call whose cameras have no handles yet, or throws. */
export function checkProgram(
  core: Core,
  call: ProgramCall['call'],
  options: unknown,
  ids: TargetIds,
): { call: ProgramCall; types: KnownType[] } {
  const path = `${call}: options`;
  const given = checkRecord(options, path);
  const list = call === 'select' ? 'rules' : 'shots';
  const at = (i: number): string => `${path}.${list}[${i}]`;
  const reader: SpecReader<unknown> = {
    value: (shape, value, where) => core.origin.convert(shape, checkValue(shape, value, where, ids)),
    transition: (value, where) => definitionOf(checkGivenTransition(core, value, where, ids)),
  };
  // Unknown keys are reported before missing ones.
  const selection = call === 'select' ? readSelection(given, reader, path) : null;
  if (given[list] === undefined) readSequence(given, reader, path, []);
  const entries = checkEntries(given[list], `${path}.${list}`).map((each, i) => checkRecord(each, at(i)));
  const types = entries.map(({ camera }, i) => core.types.find(camera, `${at(i)}.camera`));
  const declared = types.map(({ params }) => params);
  const spec = selection ?? readSequence(given, reader, path, declared);

  const context = checkContext(core, given.context, call) ?? core.contexts[0];
  if (!selection && context === core.contexts[0])
    fail(`${path}.context`, `a sequence must name a context other than the base, "${context}"`);
  const names = [...new Set(declared.flat().map(({ name }) => name))];
  const common = checkKeys(given.params ?? {}, names, `${path}.params`, 'no camera here has such a parameter');
  const cameras = types.map((type, i): ActivateCall => {
    const taken = Object.entries(common).filter(([key]) => type.params.some(({ name }) => name === key));
    const params = { ...Object.fromEntries(taken), ...checkRecord(entries[i].params ?? {}, `${at(i)}.params`) };
    return {
      call: 'activate',
      handle: 0,
      type: type.id,
      context,
      params: checkValues(type.params, params, `${at(i)}.params`, 'parameter', core),
      variables: checkValues(type.variables, {}, `${at(i)}: variables`, 'variable', core),
    };
  });
  return { call: { call, spec, cameras }, types };
}
