// Puts a snapshot in the place of what is running.

import type { Call } from '../../../../shared/calls.js';
import { checkList, checkRecord } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { handleId, LOST_KIND, slotOf } from '../../../../shared/handles.js';
import type { Arrival, RestorePlan } from '../../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import type { EngineAccess } from '../../core/feature.js';
import { arrivingIn } from '../../core/state/capture.js';
import { loadView } from '../../core/state/load-view.js';
import type { StoredView } from '../../core/state/loaded-view.js';
import { MOTION_WORDS } from '../../core/targets.js';
import { placeChannels } from './stored-channels.js';

/** Tries a restore on spare views. Throws what it would throw; else returns the calls that would start all in each view. */
export function checkRestore(plan: RestorePlan, engine: EngineAccess): Call[][] {
  transformsOf(plan);
  return sourcesOf(plan, engine).map((source, id) => {
    missedIn(source);
    const { loaded } = loadView(engine.spareView(id), source);
    loaded.release();
    return loaded.calls;
  });
}

/** The plan has passed `checkRestore`. */
export function restore(plan: RestorePlan, engine: EngineAccess): void {
  const { targets } = engine.runtime;
  for (const { id, words, motion } of transformsOf(plan)) targets.restore(id, words, motion);
  sourcesOf(plan, engine).forEach((source, i) => {
    const view = engine.view(plan.viewIds[i]);
    for (const target of missedIn(source)) targets.newlyMissed(target);
    loadView(view, source).install();
    view.cuts++;
    // A recording also says how its cameras came, for the editor. What is damaged there changes no pose, and is left out.
    const arrivals = (source.stored.why as { arrivals?: (Arrival | null)[] } | null)?.arrivals;
    arrivingIn(view).forEach((each, k) => {
      const arrival = arrivals?.[k];
      if (typeof arrival?.type === 'string' && typeof arrival.duration === 'number') each.arrival = arrival;
    });
  });
}

function sourcesOf({ views, instances, targets }: RestorePlan, { runtime }: EngineAccess): StoredView[] {
  const ids = new Map(targets.map(({ stored, id }) => [stored, id]));
  // A target that had been released stays so: it gets an id of a kind that no target has.
  const map = (id: number): number => (id <= 0 ? id : (ids.get(id) ?? handleId(LOST_KIND, slotOf(id), id >> 14)));
  return views.map((view, i) => {
    const path = `snapshot.views[${i}]`;
    const stored = placeChannels(checkRecord(view, path), runtime.library.channels, path);
    return { stored, path, instances: instances[i], map };
  });
}

/** The released targets that the game had been warned of before the snapshot. */
function missedIn({ stored, path, map }: StoredView): number[] {
  return checkList(stored.missed, `${path}.missed`).map((target) => map(readNumber(target, `${path}.missed`)));
}

function transformsOf({ targets }: RestorePlan): { id: number; words: Float64Array; motion: number[] | null }[] {
  return targets.flatMap(({ id, transform, motion }, i) => {
    const path = `snapshot.targets[${i}]`;
    if (transform === null) return [];
    const words = Float64Array.from(readNumbers(transform, TRANSFORM_WORDS, `${path}.transform`));
    return { id, words, motion: motion === undefined ? null : readNumbers(motion, MOTION_WORDS, `${path}.motion`) };
  });
}
