// How selections and sequences are stored: the spec of each, its cameras, and how far it has got.

import type { Call } from '../../../../shared/calls.js';
import { fail, mismatch } from '../../../../shared/errors.js';
import { readItem } from '../../../../shared/exact-json.js';
import { checkEntries, type ManagerKind, type SpecReader } from '../../../../shared/directing.js';
import { checkTransition, definitionOf, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { targetsIn, type TargetIds, type Value } from '../../../../shared/values.js';
import type { Library } from '../../core/compile/library.js';
import type { Manager } from './manager.js';
import type { Camera } from '../../core/tree/camera.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import { loadFields, saveFields, type Stored } from '../../core/state/stored-fields.js';
import { targetIdsOf } from '../../core/state/stored-slots.js';
import type { SavingView } from '../../core/view-hooks.js';

type Create = (kind: ManagerKind, spec: unknown, templates: Camera[], ids: TargetIds, path: string) => Manager;

export function saveManager(manager: Manager, { cameras, usedTargets }: SavingView, library: Library): Stored {
  return {
    kind: manager.kind === 'select' ? 'selection' : 'sequence',
    cameras: manager.templates.map((template) => cameras.indexOf(template)),
    spec: specOf(manager, usedTargets, library),
    ...saveFields(manager, manager.fields),
    ...(manager.leftOver && { leftOver: true }),
  };
}

/** Also adds the call that would start each of them to `loaded.calls`. */
export function loadManagers(loaded: LoadedView, library: Library, create: Create): Manager[] {
  const { map } = loaded;
  const free = new Set(loaded.templates);
  const contexts = new Set<string>();
  return loaded.list('programs').map(([saved, at]) => {
    if (saved.kind !== 'selection' && saved.kind !== 'sequence')
      mismatch(`${at}.kind`, '"selection" or "sequence"', saved.kind);
    const templates = checkEntries(saved.cameras, `${at}.cameras`).map((k) =>
      readItem(loaded.cameras, k, `${at}.cameras`),
    );
    if (!templates.every((template) => free.delete(template))) fail(`${at}.cameras`, 'one of these is not its own');

    const call = saved.kind === 'selection' ? 'select' : 'playSequence';
    const manager = create(call, saved.spec, templates, targetIdsOf(map), `${at}.spec`);
    loadFields(manager, manager.fields, saved, at, map);
    const { context, current } = manager;
    const running = loaded.directors.find((director) => director.context.name === context)?.running;
    if (current !== -1 && (!running || running.template !== templates[current]))
      fail(`${at}.current`, 'this is not the running camera');
    if (current === -1 && saved.leftOver === true) manager.leftOver = running ?? null;
    if (contexts.size === contexts.add(context).size) fail(at, 'its context has another');

    const record = new Float64Array(2);
    manager.write(record, 0);
    const cameras = templates.map((template) => loaded.calls[loaded.cameras.indexOf(template)] as Call<'activate'>);
    loaded.calls.push({ call, spec: specOf(manager, new Set(), library), cameras, record: [...record] });
    return manager;
  });
}

/** Adds the targets that it names to `used`. */
function specOf(manager: Manager, used: Set<number>, { storedTransitions }: Library): unknown {
  const reader: SpecReader<unknown> = {
    value(shape, value) {
      for (const id of targetsIn(shape, value as Value)) used.add(id);
      return value as Value;
    },
    transition(spec) {
      const definition = definitionOf(spec as TransitionSpec);
      checkTransition(definition, storedTransitions, '', (id) => (used.add(id as number), id as number));
      return definition;
    },
  };
  return JSON.parse(JSON.stringify(manager.describe(reader)));
}
