import { checkFlag, checkKeys, checkList, checkRecord, describe, fail } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import type { ActivateCall, RestoreCall } from '../../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import type { RestoredCamera } from './api.js';
import type { CameraService } from '../../api.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import { programOf } from '../directing/live-program.js';
import { LiveLayer } from '../layers/live-layer.js';
import { LiveCamera } from '../../core/live-camera.js';
import type { Tracked } from '../../core/targets.js';
import type { ViewState } from '../../core/view-state.js';
import { SNAPSHOT_VERSION, tokenOf } from './snapshot.js';
import { openStored } from './stored-file.js';

type Stored = Record<string, unknown>;

/** Finds the target that a snapshot's entry stands for. */
export type FindTarget = (entry: Stored) => Tracked | null | undefined;

/** A restore that has been checked, and has changed nothing yet. */
interface Plan {
  readonly call: RestoreCall;
  readonly cameras: { view: number; type: KnownType; index: number; running: boolean; standing: boolean }[];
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
      const plan = await planRestore(core, snapshot, find ?? finderFor(core, snapshot), compiled);
      const calls = await link.ask(({ control }) => control.checkRestore(plan.call));
      core.lifespan.signal.throwIfAborted();
      // The game may have redefined a camera, or released a target, meanwhile.
      const stale = plan.cameras.some(({ type }) => types.byName.get(type.name) !== type && !compiled.includes(type));
      if (stale || plan.targets.some(({ target }) => !target.alive)) continue;

      // An object whose place is not finite holds this one.
      for (const { target, transform } of plan.targets) if (transform) target.transform.set(transform);
      const targets = plan.targets.map(({ target }) => target);
      while (core.views.length < calls.length) (core.views[0].owner as CameraService).addView();
      const viewIds = (plan.call.viewIds = calls.map((_, i) => (into[i] ?? core.views[i]).id));
      const cameras = plan.cameras.map(({ view, type, index, running, standing }) => {
        const call = calls[view][index] as ActivateCall;
        const handle = new LiveCamera(core, viewIds[view], type, call, targets);
        handle.standing = standing;
        core.cameras.set(call.handle, handle);
        return {
          handle,
          view: core.viewsById.get(viewIds[view])!.owner,
          camera: type.name,
          context: call.context,
          running,
        };
      });
      for (const { program } of calls.flat() as ActivateCall[]) {
        if (!program) continue;
        const handles = program.cameras.map(({ handle }) => core.cameras.get(handle)!);
        const field = { [program.call === 'select' ? 'selection' : 'sequence']: programOf(core, program, handles) };
        for (const camera of cameras) if (handles.includes(camera.handle)) Object.assign(camera, field);
      }
      const layers = calls.flatMap((list, view) =>
        list.flatMap((call) => (call.call === 'addLayer' ? [new LiveLayer(core, viewIds[view], call, targets)] : [])),
      );
      onLayers?.(layers);
      if (!keepOrigin) core.origin.moveTo(origin);
      core.recorder?.noteRestore({ ...snapshot, views: plan.call.views }, plan.call);
      link.log.callNow(0, plan.call);
      await core.query(0, 'inspect');
      for (const view of core.views) view.noteRestore(link.result);
      return cameras;
    }
  } finally {
    for (const type of compiled) types.drop(type);
  }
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
    return [{ stored, id: target.id, transform: entry.transform }];
  });
  const views = checkList(snapshot.views, 'snapshot.views');
  checkLimit('views', views.length, 'snapshot.views');
  if (views.length === 0) fail('snapshot.views', 'there are none');

  const cameras: Plan['cameras'] = [];
  const instances: RestoreCall['instances'] = [];
  const layers: number[][] = [];
  for (const [view, each] of views.entries()) {
    const path = `snapshot.views[${view}]`;
    const stored = checkRecord(each, path);
    const contexts = checkList(stored.contexts, `${path}.contexts`) as (Stored | null)[];
    const list = checkList(stored.cameras, `${path}.cameras`);
    if (list.length > (LIMITS.contexts + LIMITS.blends + 1) * (stored.templates ? LIMITS.shots : 1))
      fail(`${path}.cameras`, 'there are more than can be live');
    // The picture is the size that it is now.
    views[view] = { ...stored, aspect: core.views[view]?.viewport || stored.aspect };
    instances[view] = [];
    layers[view] = checkList(stored.layers ?? [], `${path}.layers`).map(() => core.nextId());
    checkLimit('layers', layers[view].length, `${path}.layers`);
    for (const [index, item] of list.entries()) {
      const { camera, definition, template } = checkRecord(item, `${path}.cameras[${index}]`);
      // An instance of a rule or a shot has its template's handle and type.
      if (template !== undefined && instances[view].push({ handle: 0, type: 0 })) continue;
      let type = core.types.find(camera, `${path}.cameras[${index}]`);
      if (definition !== undefined) compiled.push((type = await core.types.compile(type.name, definition)));
      instances[view].push({ handle: core.nextId(), type: type.id });
      const running = contexts.some((context) => {
        return context?.running === index || (list[context?.running as number] as Stored | null)?.template === index;
      });
      cameras.push({ view, type, index, running, standing: index < (stored.templates as number) });
    }
  }
  return { call: { call: 'restore', views, viewIds: [], instances, layers, targets: mapped }, cameras, targets };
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
