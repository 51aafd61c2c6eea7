// Finds where the targets were in a frame of a stretch.

import { Quaternion, Vector3 } from 'three';
import { isRecord } from '../../../../shared/errors.js';
import { same } from '../../core/same.js';
import type { Service } from '../../core/service.js';
import type { RecordedCall } from '../../features/saving/recording-format.js';
import type { Stretch } from './stretch.js';

/** A marker is a ring with an arrow, under a post. These are its sizes in metres. */
export const MARKER = { radius: 0.4, height: 1.7 };

export interface Marker {
  readonly name: string;
  /** In the engine's world. */
  readonly position: Vector3;
  readonly quaternion: Quaternion;
}

/** Each frame moves every target that is in use. Call it only once the stretch has been played, and so checked. */
export function markersIn(stretch: Stretch, index: number, game: Service): Marker[] {
  return stretch.frame(index).calls.flatMap(([recorded]) => {
    const call = recorded as RecordedCall;
    if (call.call !== 'move' || !Array.isArray(call.transform)) return [];
    const numbers = call.transform.map(Number);
    if (!numbers.every(Number.isFinite)) return [];
    return {
      name: nameOf(call.target, stretch, game),
      position: new Vector3().fromArray(numbers),
      quaternion: new Quaternion().fromArray(numbers, 3),
    };
  });
}

/** What a marker's name is looked up in. The engine has checked all that is read here. */
interface Stored {
  targets?: { id: number; key: unknown }[];
  views?: { cameras: { params?: Record<string, unknown> }[] }[];
}

/** A target's key, the name of its object, or that of a parameter which holds it. A file has only its first snapshot. */
function nameOf(id: number, { start, toRecording }: Stretch, game: Service): string {
  const tracked = toRecording && game.core.targets.get(id);
  const { targets = [], views = [] } = (start.at(-1)?.[0] as { snapshot?: Stored } | undefined)?.snapshot ?? {};
  const params = views.flatMap(({ cameras }) => cameras.flatMap((camera) => Object.entries(camera.params ?? {})));
  const names = [
    tracked?.key,
    isRecord(tracked?.source) && tracked.source.name,
    targets.find((each) => each.id === id)?.key,
    params.find(([, value]) => same(value, ['target', id]))?.[0],
  ];
  return (names.find((name) => typeof name === 'string' && name !== '') as string | undefined) ?? 'target';
}
