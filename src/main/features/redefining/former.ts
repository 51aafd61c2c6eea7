// Gives edited types their former names, and has the game's selections and sequences go by those.

import type { ManagerKind } from '../../../../shared/directing.js';
import { isRecord, own } from '../../../../shared/errors.js';
import type { Core } from '../../core/core.js';
import { MANAGER_KINDS } from '../directing/check-manager.js';
import { Directing } from '../directing/index.js';
import { Redefining, type Compiled } from './index.js';
import { LostNames, type Version } from './lost-names.js';
import { definitionsIn, successorsOf, TYPE_SECTIONS } from './renames.js';

/** Tells each type that has just been compiled of the names that its earlier versions had. */
export function noteFormerNames(core: Core, before: Compiled, after: Compiled): void {
  const { versions } = core.hooks.find(Redefining);
  for (const section of TYPE_SECTIONS) {
    const [olds, news] = [before, after].map((each) => definitionsIn(each, section));
    for (const [name, type] of before[section]) versions[section].set(name, { type, definition: own(olds, name) });
    // A renamed one comes last, under its old name, and so outranks an earlier one that had its new name.
    for (const [name, type] of successorsOf(before, after, section)) {
      const earlier: Version | undefined = versions[section].get(name);
      if (earlier) type.former = LostNames.between(core, earlier, { type, definition: own(news, type.name) });
    }
    for (const name of versions[section].keys()) if (after[section].has(name)) versions[section].delete(name);
  }
  core.hooks.find(Directing).adapt = (kind, options) => withPresentNames(core, kind, options);
}

/**
 * Returns the options of a game's `select` or `playSequence` with its keys renamed, and with the shared parameters that
 * a camera has lost moved to its own rule or shot. Mistakes are left for the usual checks.
 */
function withPresentNames(core: Core, kind: ManagerKind, options: unknown): unknown {
  const { list } = MANAGER_KINDS[kind];
  const entries: unknown = isRecord(options) && options[list];
  if (!isRecord(options) || !Array.isArray(entries) || !entries.every(isRecord)) return options;
  if (![options, ...entries].every(({ params = {} }) => isRecord(params))) return options;
  const types = entries.map(({ camera }) => core.types.byName.get((isRecord(camera) ? camera.name : camera) as string));
  const shared = Object.entries(options.params ?? {});
  const isLost = (name: string): boolean =>
    types.some((type) => type?.former?.has(name)) &&
    !types.some((type) => type?.params.some((each) => each.name === name));
  return {
    ...options,
    params: Object.fromEntries(shared.filter(([name]) => !isLost(name))),
    [list]: entries.map((entry, i) => {
      const former = types[i]?.former;
      if (!former) return entry;
      const params = {
        ...Object.fromEntries(shared.filter(([name]) => former.has(name))),
        ...(entry.params as object),
      };
      return { ...entry, params, ...('keys' in entry && { keys: former.rename('params', entry.keys) }) };
    }),
  };
}
