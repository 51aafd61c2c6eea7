// The public types of snapshots and recordings.

import type { CameraHandle } from '../../core/api/handles.js';
import type { CameraView } from '../../view-api.js';
import type { SelectionHandle } from '../selection/api.js';
import type { SequenceHandle } from '../sequences/api.js';

/** The whole running state of a service, as plain JSON. Only these two keys are public. */
export interface Snapshot {
  readonly format: 'dollygrip-snapshot';
  readonly version: number;
}

/** A game's calls over a stretch of frames, and all that is needed to play them again, as plain JSON. */
export interface Recording {
  readonly format: 'dollygrip-recording';
  readonly version: number;
}

export interface Recorder {
  /** Ends the recording, and returns it. It works after the service has failed or been disposed, too. */
  stop(): Recording;
}

export interface RestoreOptions {
  /** Stays at the present origin, instead of shifting to the snapshot's. */
  keepOrigin?: boolean;
}

export interface RestoredCamera {
  readonly handle: CameraHandle;
  readonly view: CameraView;
  readonly camera: string;
  readonly context: string;
  /** Whether its context is on the stack and heading for it. Else it is only being blended from. */
  readonly running: boolean;
  /** What it is a rule or a shot of. */
  readonly selection?: SelectionHandle;
  readonly sequence?: SequenceHandle;
}

export interface SavingMethods {
  /** The whole running state as of the last `submit`, blends included, as plain JSON. Colliders are not part of it. */
  snapshot(): Promise<Snapshot>;
  /** Replaces all that is running by a snapshot, given as data or as JSON text. Its targets are found by their keys. */
  restore(snapshot: Snapshot | string, options?: RestoreOptions): Promise<RestoredCamera[]>;
  /** Starts to record the game's calls, for `replay` from `dollygrip/replay`. */
  record(): Promise<Recorder>;
}
