// Gathers both threads' state for a snapshot.

import type { SavedState } from '../../../../shared/protocol.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { LiveCamera } from '../../core/live-camera.js';
import type { Tracked } from '../../core/targets.js';

/** Both threads' state at one moment. */
export interface Capture {
  readonly state: SavedState;
  readonly origin: number[];
  readonly cameras: ReadonlyMap<number, LiveCamera>;
  /** The types that had their names then. */
  readonly current: ReadonlySet<KnownType>;
  readonly targets: readonly Tracked[];
}

/** This much is not loaded lazily, so that a snapshot is of the frame in which it was asked for. */
export async function captureState(core: Core): Promise<Capture> {
  const { x, y, z } = core.origin;
  const here = {
    cameras: new Map(core.cameras.byHandle),
    current: new Set(core.types.byName.values()),
    targets: core.targets.all,
  };
  return { ...here, origin: [x, y, z], state: (await core.query(0, 'save')) as SavedState };
}
