// Makes a snapshot of the state that has been gathered.

import { storeNumbers } from '../../../../shared/exact-json.js';
import type { Snapshot } from './api.js';
import type { Capture } from './capture-state.js';
import type { Core } from '../../core/core.js';
import { storeNaming } from '../directing/stored-naming.js';

export const SNAPSHOT_VERSION = 1;

const tokens = new WeakMap<Core, string>();

/** Tells a service from every other. A target without a key means something only to the service that tracked it. */
export function tokenOf(core: Core): string {
  if (!tokens.has(core)) tokens.set(core, crypto.getRandomValues(new Uint32Array(2)).join('-'));
  return tokens.get(core)!;
}

/** Adds to the engine's state what only this thread knows. */
export function snapshotOf({ state, origin, cameras, current, targets }: Capture, core: Core): Snapshot {
  const tracked = new Map(targets.map((target) => [target.id, target]));
  const live = state.targets.flatMap((target) =>
    tracked.has(target.id) ? [{ ...target, key: tracked.get(target.id)!.key ?? null }] : [],
  );
  const views = state.views.map((view) => ({
    ...view,
    ...(view.layers && { layers: view.layers.map((layer) => ({ ...layer, handle: 0 })) }),
    ...(Array.isArray(view.programs) && {
      programs: view.programs.map((each: { cameras: number[] }) => ({
        ...each,
        ...storeNaming(cameras.get(view.cameras[each.cameras[0]].handle)),
      })),
    }),
    cameras: view.cameras.map(({ handle, ...camera }) => {
      const { type } = cameras.get(handle)!;
      // An instance that has outlived its type's definition takes that definition along.
      return current.has(type) ? camera : { ...camera, definition: structuredClone(type.definition) };
    }),
  }));
  const file = {
    format: 'dollygrip-snapshot',
    version: SNAPSHOT_VERSION,
    ...(live.some(({ key }) => key === null) && { service: tokenOf(core) }),
    origin: storeNumbers(origin),
    targets: live,
    views,
  } as const;
  return file;
}
