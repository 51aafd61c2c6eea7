// Makes the engine's part of a snapshot.

import { storeNumbers } from '../../../../shared/exact-json.js';
import type { SavedState } from '../../../../shared/protocol.js';
import type { EngineAccess } from '../../core/feature.js';
import { arrivingIn } from '../../core/state/capture.js';
import { saveView } from '../../core/state/save-view.js';
import { TARGET_NAMES } from '../../core/state/stored-fields.js';
import { nameChannels } from './stored-channels.js';

/** The whole running state, as JSON. Cameras and contexts refer to each other by their places in their view's lists. */
export function saveState({ views, runtime }: EngineAccess): SavedState {
  const { targets, frame, library } = runtime;
  const used = new Set<number>();
  const saved = views.map((view) => ({
    ...nameChannels(saveView(view, used), library.channels),
    missed: [...used].filter((id) => targets.wasMissed(id)),
  }));
  const described = [...targets.stepped, ...targets.riders].map(({ id }) => id);
  const entryOf = (id: number): SavedState['targets'][number] => {
    const target = used.has(id) || described.includes(id) ? targets.get(id) : null;
    return {
      id,
      transform: target && storeNumbers([...target.position, ...target.quaternion]),
      ...(target && described.includes(id) && { motion: storeNumbers(target.motion) }),
      ...(!used.has(id) && { optional: true }),
    };
  };
  return {
    frame,
    viewIds: views.map(({ id }) => id),
    arrivals: views.map((view) => arrivingIn(view).map(({ arrival }) => arrival ?? null)),
    views: saved,
    targets: Array.from(new Set([...used, ...rememberedIn(saved), ...described]), entryOf),
  };
}

/** The targets that stored poses hang from, and that nodes last saw. A camera may come to use one again. */
function rememberedIn(stored: unknown, key = ''): number[] {
  if (typeof stored === 'number') return stored > 0 && TARGET_NAMES.includes(key) ? [stored] : [];
  if (typeof stored !== 'object' || stored === null) return [];
  if (Array.isArray(stored) && stored[0] === 'anchor') return rememberedIn((stored[1] as unknown[])?.[0], 'anchor');
  return Object.entries(stored).flatMap(([name, value]) => rememberedIn(value, name));
}
