// Gives a running service a whole new set of definitions. The engine compiles what differs; then all that is running is
// checked against the result; and only then does anything change, by calls in the next frame.

import type { ManagerKind } from '../../../../shared/directing.js';
import { describe, fail, messageOf, own, unknownName } from '../../../../shared/errors.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { camerasNamed, retypingOf, setTypes, type Retyping } from '../../core/retype.js';
import { MANAGER_KINDS, type Scope } from '../directing/check-manager.js';
import { managerOf, type LiveManager } from '../directing/live-manager.js';
import { readNamed } from '../directing/named.js';
import { planRevision, revise, type Revision } from '../directing/revision.js';
import { Layers } from '../layers/index.js';
import type { LiveLayer } from '../layers/live-layer.js';
import { compile, type Compilation, type Staged } from './compile.js';
import { noteFormerNames } from './former.js';
import { compiledNow, Redefining, type Compiled } from './index.js';
import { renamesOf, successorsOf } from './renames.js';

/** From a recording: the cameras and patches that took another type or other values, each with a reader of its values. */
export type RecordedValues = ReadonlyMap<LiveCamera, (type: KnownType) => unknown>;

interface Plan {
  readonly retypings: Retyping[];
  readonly revisions: Revision[];
}

/**
 * If the definitions are sound but what is running cannot take them, the error has `needsRestart`.
 * @param recorded With this, only those cameras change, and selections and sequences are left to the recording.
 */
export async function redefine(core: Core, next: unknown, recorded?: RecordedValues): Promise<void> {
  const staged: Staged[] = [];
  try {
    const start = compiledNow(core);
    const compiled = await compile(core, start, next, staged);
    core.lifespan.signal.throwIfAborted();
    const before = compiledNow(core);
    const after = { ...compiled, cameras: withLateTypes(start, before, compiled) };
    noteFormerNames(core, before, after);
    if (!recorded) checkNamed(core, before, after);
    apply(core, before, after, recorded ? planRecorded(core, before, after, recorded) : plan(core, before, after));
  } catch (error) {
    for (const each of staged) core.types.drop(each);
    throw error;
  }
}

/** Has each selection and sequence that was started from another version of its definition take the present one. */
export function followDefinitions(core: Core): void {
  const now = compiledNow(core);
  apply(core, now, now, plan(core, now, now));
}

/** Keeps the types that the game has defined while the engine was compiling, unless the same name has been compiled. */
function withLateTypes(start: Compiled, now: Compiled, compiled: Compiled): Map<string, KnownType> {
  const cameras = new Map(compiled.cameras);
  for (const [name, type] of now.cameras) {
    const old = start.cameras.get(name);
    if (type !== old && (!cameras.has(name) || cameras.get(name) === old)) cameras.set(name, type);
  }
  return cameras;
}

function scopeOf({ config, cameras }: Compiled): Scope {
  return {
    contexts: config.contexts,
    find: (name, path) =>
      cameras.get(name as string) ?? unknownName(path, `there is no camera ${describe(name)}`, name, cameras.keys()),
  };
}

function sectionOf({ config }: Compiled, kind: ManagerKind): Record<string, unknown> {
  return (config[MANAGER_KINDS[kind].section] ?? {}) as Record<string, unknown>;
}

/** Checks each named selection and sequence that has changed, or that names something that has. */
function checkNamed(core: Core, before: Compiled, after: Compiled): void {
  const scope = scopeOf(after);
  const isNew = ({ camera }: { camera: string }): boolean => before.cameras.get(camera) !== after.cameras.get(camera);
  for (const kind of ['playSequence', 'select'] as const) {
    for (const [name, definition] of Object.entries(sectionOf(after, kind))) {
      const kept =
        own(sectionOf(before, kind), name) === definition && before.config.contexts === after.config.contexts;
      if (!kept || (definition as Record<string, { camera: string }[]>)[MANAGER_KINDS[kind].list].some(isNew))
        readNamed(core, kind, { name, definition }, scope);
    }
  }
}

/** The running selections and sequences that were started by name, each with the name that its definition has now. */
function namedManagers(core: Core, before: Compiled, after: Compiled): [LiveManager, string][] {
  const managers = new Set(Array.from(core.cameras.byHandle.values(), managerOf));
  return [...managers].flatMap((manager): [LiveManager, string][] => {
    if (!manager?.naming || !manager.alive) return [];
    const [olds, news] = [before, after].map((each) => sectionOf(each, manager.call.call));
    const name = renamesOf(olds, news).get(manager.naming.name) ?? manager.naming.name;
    return Object.hasOwn(news, name) ? [[manager, name]] : [];
  });
}

function livePatches({ hooks }: Core): LiveLayer[] {
  return [...hooks.find(Layers).live.values()].filter(({ kind, orphaned }) => kind === 'patch' && !orphaned);
}

function plan(core: Core, before: Compiled, after: Compiled): Plan {
  try {
    checkContextsInUse(core, before, after);
    const successors = successorsOf(before, after, 'cameras');
    const typeOf = ({ type }: LiveCamera): KnownType => successors.get(type.name) ?? type;
    const revisions = namedManagers(core, before, after).flatMap(([manager, name]) => {
      const definition = sectionOf(after, manager.call.call)[name];
      const kept =
        manager.naming!.definition === definition && manager.handles.every((each) => typeOf(each) === each.type);
      return kept ? [] : (planRevision(core, manager, { name, definition }, scopeOf(after), typeOf) ?? []);
    });
    const retypings = revisions.flatMap((revision) => revision.retypings);
    const revised = new Set(revisions.flatMap(({ manager }) => manager.handles));
    for (const [name, type] of successors) {
      const cameras = camerasNamed(core, name).filter((camera) => !revised.has(camera));
      retypings.push(...cameras.map((camera) => retypingOf(camera, type)));
      for (const hooks of core.hooks.all) hooks.checkRetype?.(cameras, type);
    }
    const patches = successorsOf(before, after, 'patches');
    for (const { name, values } of livePatches(core)) {
      const type = patches.get(name);
      if (type) retypings.push(retypingOf(values, type));
    }
    return { retypings, revisions };
  } catch (cause) {
    throw Object.assign(new Error(messageOf(cause), { cause }), { needsRestart: true });
  }
}

function planRecorded(core: Core, before: Compiled, after: Compiled, recorded: RecordedValues): Plan {
  checkContextsInUse(core, before, after);
  const retypings = [...recorded].flatMap(([camera, read]) => {
    const { id, name } = camera.type;
    const section = id < 0 ? 'patches' : 'cameras';
    const type = successorsOf(before, after, section).get(name) ?? after[section].get(name);
    if (!type || !camera.alive) return [];
    return retypingOf(camera, type, checkValues(type.params, read(type), 'params', 'parameter', core));
  });
  for (const [manager, name] of namedManagers(core, before, after))
    Object.assign(manager.naming!, { name, definition: sectionOf(after, manager.call.call)[name] });
  return { retypings, revisions: [] };
}

function checkContextsInUse(core: Core, before: Compiled, after: Compiled): void {
  const [olds, news] = [before.config.contexts, after.config.contexts];
  if (olds === news) return;
  if (olds[0] !== news[0]) fail('contexts[0]', `the base context, "${olds[0]}", cannot change while the game runs`);
  const used = [
    ...Array.from(core.cameras.byHandle.values(), (camera) => camera.activation.context),
    ...Array.from(core.hooks.find(Layers).live.values(), (layer) => layer.context),
  ];
  const lost = olds.find((name) => !news.includes(name) && used.includes(name));
  if (lost !== undefined) fail('contexts', `"${lost}" is in use, so it cannot be taken away until it has been popped`);
}

/** Nothing here can fail. */
function apply(core: Core, before: Compiled, after: Compilation, { retypings, revisions }: Plan): void {
  const { types, sender } = core;
  const redefining = core.hooks.find(Redefining);
  const typesOf = ({ cameras, patches }: Compiled): KnownType[] => [...cameras.values(), ...patches.values()];
  const kept = new Set(typesOf(after));
  const dropped: Staged[] = typesOf(before).filter((type) => !kept.has(type));
  const sameConfig = Object.entries(after.config).every(([key, value]) => value === before.config[key as 'lens']);
  const sameTypes = dropped.length === 0 && after.cameras.size === before.cameras.size;
  if (sameConfig && sameTypes && !after.settings && retypings.length + revisions.length === 0) return;

  core.config = after.config;
  types.byName.clear();
  for (const [name, type] of after.cameras) types.byName.set(name, type);
  if ('patches' in sender.features) sender.features.patches = Object.fromEntries(after.patches);
  if (after.settings) {
    if (redefining.settings) dropped.push(redefining.settings);
    redefining.settings = after.settings;
  }

  const id = sender.nextId();
  const waiting = redefining.recent.filter(({ frame }) => frame > core.frame);
  redefining.recent = [...waiting, { id, frame: core.frame + 1, before, after, retypings }];
  sender.send({ call: 'redefine', id, settings: after.settings?.id, retypes: setTypes(core, retypings) });
  for (const revision of revisions) revise(core, revision);
  for (const patch of livePatches(core)) {
    patch.name = patch.values.type.name;
    patch.orphaned = !after.patches.has(patch.name);
  }
  // Calls earlier in this frame may still name the old types, so they go by calls after those.
  for (const each of dropped) types.drop(each);
}
