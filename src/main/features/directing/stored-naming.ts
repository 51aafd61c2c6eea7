// How a snapshot or a recording says that a selection or a sequence was started by name. The values that the game gave
// are stored with the cameras, so only their names are here.

import { isRecord } from '../../../../shared/errors.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { Origin } from '../../core/origin.js';
import { managerOf } from './live-manager.js';
import type { Naming } from './named.js';

/** Returns the keys to add to the stored form of the selection or sequence that this camera belongs to. */
export function storeNaming(camera: LiveCamera | undefined): { named?: object } {
  const naming = managerOf(camera)?.naming;
  if (!naming) return {};
  const given = Array.from(naming.given, ([name, { wasSet }]) => ({ name, wasSet }));
  return { named: { name: naming.name, definition: structuredClone(naming.definition), given } };
}

/** What is damaged is passed over: the name changes no pose, and only lets a later edit find what it belongs to. */
export function loadNaming(stored: unknown): Naming | undefined {
  const named = isRecord(stored) ? stored.named : undefined;
  if (!isRecord(named) || typeof named.name !== 'string' || !Array.isArray(named.given)) return undefined;
  const given = named.given
    .filter(isRecord)
    .map(
      ({ name, wasSet }) =>
        [String(name), { value: undefined, origin: new Origin(), wasSet: wasSet === true }] as const,
    );
  return { name: named.name, definition: named.definition, given: new Map(given) };
}
