import { checkList, checkRecord, fail } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { handleId, LOST_KIND, slotOf } from '../../../../shared/handles.js';
import type { Control, RestoreCall } from '../../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import type { Runtime } from '../runtime.js';
import { View } from '../view.js';
import { LoadedStack } from './load.js';
import { placeChannels } from './stored-channels.js';
import { GUARD_FIELDS, loadFields, TICK_FIELDS, VIEW_FIELDS, type MapTarget, type Stored } from './stored-fields.js';
import { loadLayers } from '../../features/layers/stored-layers.js';
import { loadPrograms } from '../../features/directing/stored-programs.js';

/** Tries a restore on spare views. Throws what it would throw; else returns the calls that would start its cameras and layers. */
export function checkRestore(call: RestoreCall, runtime: Runtime): ReturnType<Control['checkRestore']> {
  transformsOf(call);
  return call.views.map((_, id) => {
    const stack = new LoadedStack(runtime, mapOf(call));
    try {
      load(call, id, new View(id, runtime, () => {}), stack, runtime);
      return [...stack.calls, ...stack.layers.map((layer) => layer.call)];
    } finally {
      stack.release();
    }
  });
}

/** The call has passed `checkRestore`. */
export function restore(call: RestoreCall, views: readonly View[], runtime: Runtime): void {
  for (const { id, words } of transformsOf(call)) runtime.targets.place(id, words, 0);
  call.views.forEach((_, id) => {
    const stack = new LoadedStack(runtime, mapOf(call));
    // They were warned of before the snapshot.
    for (const target of load(call, id, views[id], stack, runtime)) runtime.targets.newlyMissed(target);
    install(stack, views[id]);
    views[id].cuts++;
  });
}

/** Returns the released targets that had been reported. */
function load(call: RestoreCall, id: number, view: View, stack: LoadedStack, runtime: Runtime): number[] {
  const path = `snapshot.views[${id}]`;
  const stored = placeChannels(checkRecord(call.views[id], path), runtime.library.channels, path);
  const map = mapOf(call);
  const handles = { cameras: call.instances[id], layers: call.layers[id] };
  loadView(stored, path, handles, view, stack, runtime, map);
  return checkList(stored.missed, `${path}.missed`).map((target) => map(readNumber(target, `${path}.missed`)));
}

/** Reads what `saveView` wrote: the view's own fields into `view`, and all that runs in it into `stack`. */
export function loadView(
  stored: Stored,
  path: string,
  handles: { cameras: RestoreCall['instances'][number]; layers: readonly number[] },
  view: View,
  stack: LoadedStack,
  runtime: Runtime,
  map: MapTarget,
): void {
  const { tick, guard } = view;
  // Counts start at 0, and a camera that has never ticked has -1.
  tick.count += 2;
  stack.load(stored, path, view.id, handles.cameras, tick.count - 1);
  stack.programs = loadPrograms(stored.programs, `${path}.programs`, stack, view.programs, map, runtime.library);
  loadLayers(stored, path, handles.layers, view, stack, runtime, map);
  loadFields(view, VIEW_FIELDS, stored, path, map);
  loadFields(tick, TICK_FIELDS, stored, path, map);
  if (tick.aspect <= 0) fail(path, 'its aspect must be above 0');
  tick.shakes.load(stored.impulses ?? [], `${path}.impulses`);
  if (guard && stored.lastSweep !== null) loadFields(guard, GUARD_FIELDS, stored.lastSweep, `${path}.lastSweep`, map);
}

/** Ends all that runs in the view, in favour of what has been loaded. */
export function install(stack: LoadedStack, view: View): void {
  view.stack.replace(stack.directors, stack.cameras.slice(stack.templates.length), stack.blends);
  view.programs.replace(stack.programs, stack.templates);
  view.layers.replace(stack.layers);
}

/** A target that had been released stays so: it gets an id of a kind that no target has. */
function mapOf({ targets }: RestoreCall): MapTarget {
  const ids = new Map(targets.map(({ stored, id }) => [stored, id]));
  return (id) => (id <= 0 ? id : (ids.get(id) ?? handleId(LOST_KIND, slotOf(id), id >> 14)));
}

function transformsOf({ targets }: RestoreCall): { id: number; words: Float64Array }[] {
  return targets.flatMap(({ id, transform }, i) => {
    if (transform === null) return [];
    return [
      { id, words: Float64Array.from(readNumbers(transform, TRANSFORM_WORDS, `snapshot.targets[${i}].transform`)) },
    ];
  });
}
