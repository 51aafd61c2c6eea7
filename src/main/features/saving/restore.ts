// Restores a snapshot: has the engine check it, and then makes the handles of all that it holds.

import type { Call } from '../../../../shared/calls.js';
import { checkFlag, checkKeys, checkList, checkName, checkRecord, describe, fail } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import type { RestorePlan } from '../../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import type { RestoredCamera } from './api.js';
import type { CameraService } from '../../api.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import { Directing } from '../directing/index.js';
import { loadNaming } from '../directing/stored-naming.js';
import { firstWaiting, Redefining } from '../redefining/index.js';
import { Layers } from '../layers/index.js';
import type { LiveLayer } from '../layers/live-layer.js';
import type { Tracked } from '../../core/targets.js';
import type { ViewState } from '../../core/view-state.js';
import type { CallLog } from './call-log.js';
import { SNAPSHOT_VERSION, tokenOf } from './snapshot.js';
import { openStored } from './stored-file.js';

type Stored = Record<string, unknown>;

/** Finds the target that a snapshot's entry stands for. */
export type FindTarget = (entry: Stored) => Tracked | null | undefined;

/** A restore that has been checked, and has changed nothing yet. */
interface Plan {
  readonly call: RestorePlan;
  readonly cameras: { view: number; type: KnownType; index: number; running: boolean; isTemplate: boolean }[];
  /** Those that it needs. */
  readonly targets: { target: Tracked; transform: number[] | null }[];
}

/** Resolves when the snapshot has replaced what was running. If it rejects for the snapshot's sake, nothing has changed. */
export async function restore(
  core: Core,
  input: unknown,
  options: unknown,
  find?: FindTarget,
  into: readonly ViewState[] = core.views,
  onLayers?: (layers: LiveLayer[]) => void,
): Promise<RestoredCamera[]> {
  const keepOrigin = checkFlag(
    checkKeys(options, ['keepOrigin'], 'restore: options').keepOrigin,
    'restore: options.keepOrigin',
  );
  const snapshot = openStored(input, 'snapshot', SNAPSHOT_VERSION);
  const origin = readNumbers(snapshot.origin, 3, 'snapshot.origin');
  const { link, types } = core;
  const compiled: KnownType[] = [];
  try {
    for (;;) {
      if (firstWaiting(core)) await sendCallsNow(core);
      const { config } = core;
      const plan = await planRestore(core, snapshot, find ?? finderFor(core, snapshot), compiled);
      const calls = await link.ask(({ control }) => control.checkRestore(plan.call));
      core.lifespan.signal.throwIfAborted();
      // The game may have redefined a camera, or released a target, meanwhile.
      const stale = plan.cameras.some(({ type }) => types.byName.get(type.name) !== type && !compiled.includes(type));
      if (stale || firstWaiting(core) || core.config !== config || plan.targets.some(({ target }) => !target.alive))
        continue;

      // An object whose place is not finite holds this one.
      for (const { target, transform } of plan.targets) if (transform) target.transform.set(transform);
      while (core.views.length < calls.length) (core.views[0].owner as CameraService).addView();
      const views = calls.map((_, i) => into[i] ?? core.views[i]);
      plan.call.viewIds = views.map(({ id }) => id);
      const { cameras, layers } = makeHandles(core, plan, calls, views);
      onLayers?.(layers);
      if (!keepOrigin) core.origin.moveTo(origin);
      const layerHandles = calls.flat().flatMap((call) => (call.call === 'addLayer' ? call.handle : []));
      // These are not found by class, since the package has one copy of it for `record` and one for the inspector.
      for (const log of core.hooks.all as readonly Partial<CallLog>[])
        log.noteRestore?.({ ...snapshot, views: plan.call.views }, plan.call, layerHandles);
      link.log.callNow(0, { call: 'restore', ...plan.call });
      await core.query(0, 'inspect');
      for (const view of core.views) view.settleCuts();
      return cameras;
    }
  } finally {
    for (const type of compiled) types.drop(type);
  }
}

/** A snapshot is checked against the engine's definitions, so a `redefine` cannot wait for its frame. */
async function sendCallsNow(core: Core): Promise<void> {
  const { log } = core.link;
  const at = log.sendCallsNow();
  for (const each of core.hooks.all as readonly Partial<CallLog>[]) each.noteEarlyCalls?.(log.words.data, at);
  core.hooks.find(Redefining).recent = [];
  await core.query(0, 'inspect');
}

/** @param calls For each view, what would start its cameras, and then what features run there. */
function makeHandles(
  core: Core,
  plan: Plan,
  calls: Call[][],
  views: ViewState[],
): { cameras: RestoredCamera[]; layers: LiveLayer[] } {
  const held = plan.targets.map(({ target }) => target.id);
  const cameras = plan.cameras.map(({ view, type, index, running, isTemplate }) => {
    const call = calls[view][index] as Call<'activate'>;
    const handle = Object.assign(core.cameras.add(views[view], type, call, held), { isTemplate });
    return { handle, view: views[view].owner as CameraService, camera: type.name, context: call.context, running };
  });
  const layers: LiveLayer[] = [];
  calls.forEach((list, view) => {
    const programs = [...((plan.call.views[view] as { programs?: unknown[] }).programs ?? [])];
    for (const call of list) {
      if (call.call === 'addLayer') layers.push(core.hooks.find(Layers).adopt(views[view].id, call, held));
      if (call.call !== 'select' && call.call !== 'playSequence') continue;
      const handles = call.cameras.map(({ handle }) => core.cameras.byHandle.get(handle)!);
      const manager = new (core.hooks.find(Directing).classes[call.call])(core, call, handles);
      manager.naming = loadNaming(programs.shift());
      const field = { [call.call === 'select' ? 'selection' : 'sequence']: manager };
      for (const camera of cameras) if (handles.includes(camera.handle)) Object.assign(camera, field);
    }
  });
  return { cameras, layers };
}

/** @param compiled Gains the types that are compiled for this restore alone. */
async function planRestore(core: Core, snapshot: Stored, find: FindTarget, compiled: KnownType[]): Promise<Plan> {
  const entries = checkList(snapshot.targets, 'snapshot.targets').map((each, i) =>
    checkRecord(each, `snapshot.targets[${i}]`),
  );
  checkLimit('targets', entries.length, 'snapshot.targets');
  const targets: Plan['targets'] = [];
  const mapped = entries.flatMap((entry, i) => {
    const path = `snapshot.targets[${i}]`;
    const stored = readNumber(entry.id, `${path}.id`);
    const transform =
      entry.transform === null ? null : readNumbers(entry.transform, TRANSFORM_WORDS, `${path}.transform`);
    const target = find(entry);
    if (!target?.alive) return entry.optional === true ? [] : fail(path, missing(entry.key));
    if (entry.optional !== true) targets.push({ target, transform });
    return [{ stored, id: target.id, transform: entry.transform, motion: entry.motion }];
  });
  const views = checkList(snapshot.views, 'snapshot.views');
  checkLimit('views', views.length, 'snapshot.views');
  if (views.length === 0) fail('snapshot.views', 'there are none');

  const cameras: Plan['cameras'] = [];
  const instances: RestorePlan['instances'] = [];
  for (const [view, each] of views.entries()) {
    const path = `snapshot.views[${view}]`;
    const stored = checkRecord(each, path);
    const contexts = checkList(stored.contexts, `${path}.contexts`) as (Stored | null)[];
    const list = checkList(stored.cameras, `${path}.cameras`);
    if (list.length > (LIMITS.contexts + LIMITS.blends + 1) * (stored.templates ? LIMITS.shots : 1))
      fail(`${path}.cameras`, 'there are more than can be live');
    // The picture is the size that it is now, and is drawn by the camera that draws it now.
    const now = core.views[view]?.lens;
    const aspect = now?.aspect || stored.aspect;
    if (now) now.sentAspect = 0;
    const lens = now?.sent && { lens: [...now.sent] };
    const layers = checkList(stored.layers ?? [], `${path}.layers`).map((layer, i) => {
      return { ...checkRecord(layer, `${path}.layers[${i}]`), handle: core.sender.nextId() };
    });
    checkLimit('layers', layers.length, `${path}.layers`);
    views[view] = { ...stored, aspect, ...lens, layers };
    instances[view] = [];
    for (const [index, item] of list.entries()) {
      const { camera, definition, template } = checkRecord(item, `${path}.cameras[${index}]`);
      // An instance of a rule or a shot has its template's handle and type.
      if (template !== undefined && instances[view].push({ handle: 0, type: 0 })) continue;
      const at = `${path}.cameras[${index}]`;
      // One that has its own definition may have outlived its name too.
      const type =
        definition === undefined
          ? core.types.find(camera, at)
          : await core.types.compile(checkName(camera, at), definition, true);
      if (definition !== undefined) compiled.push(type);
      instances[view].push({ handle: core.sender.nextId(), type: type.id });
      const running = contexts.some((context) => {
        return context?.running === index || (list[context?.running as number] as Stored | null)?.template === index;
      });
      cameras.push({ view, type, index, running, isTemplate: index < (stored.templates as number) });
    }
  }
  return { call: { views, viewIds: [], instances, targets: mapped }, cameras, targets };
}

/** By key, where the newest target with that key wins. A target without one must be the very same. */
function finderFor(core: Core, snapshot: Stored): FindTarget {
  const all = core.targets.all.toSorted((a, b) => a.serial - b.serial);
  const byKey = new Map(all.map((target) => [target.key, target]));
  const here = snapshot.service === tokenOf(core);
  return ({ key, id }) => (typeof key === 'string' ? byKey.get(key) : here ? core.targets.get(id as number) : null);
}

function missing(key: unknown): string {
  return typeof key === 'string'
    ? `no target has the key ${describe(key)}; call track(object, { key }) first`
    : 'a target had no key, and is not tracked here; give keys with track(object, { key }) before saving';
}
