// Finds where the targets were in a frame of a stretch.

import { Quaternion, Vector3 } from 'three';
import { isRecord } from '../../../../shared/errors.js';
import type { Service } from '../../core/service.js';
import type { RecordedCall } from '../../features/saving/recording-format.js';
import type { Stretch } from './stretch.js';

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
    const numbers = call.call === 'move' ? call.transform.map(Number) : [];
    if (call.call !== 'move' || !numbers.every(Number.isFinite)) return [];
    return {
      name: nameOf(call.target, stretch, game),
      position: new Vector3().fromArray(numbers),
      quaternion: new Quaternion().fromArray(numbers, 3),
    };
  });
}

/** A target's key, or else the name of its object. A file knows only the keys of those in its first snapshot. */
function nameOf(id: number, { start, toRecording }: Stretch, game: Service): string {
  const tracked = toRecording && game.core.targets.get(id);
  const { snapshot } = (start.at(-1)?.[0] ?? {}) as { snapshot?: { targets?: { id: number; key: unknown }[] } };
  const names = [
    tracked?.key,
    isRecord(tracked?.source) && tracked.source.name,
    snapshot?.targets?.find((each) => each.id === id)?.key,
  ];
  return (names.find((name) => typeof name === 'string' && name !== '') as string | undefined) ?? 'target';
}
