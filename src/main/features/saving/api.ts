import type { SelectionHandle, SequenceHandle } from '../directing/api.js';
import type { CameraHandle } from '../../core/api/handles.js';
import type { CameraView } from '../../api.js';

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
