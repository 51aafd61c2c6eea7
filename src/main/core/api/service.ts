// The part of the service's public type that needs no feature. The generic calls are in api.ts.

import type { Vec3 } from '../../../../shared/definition.js';
import type { TransportKind } from '../../../../shared/protocol.js';
import type { TargetHandle, Trackable, TrackableBody, TrackOptions } from './handles.js';

/** Totals since the start. */
export interface CameraStats {
  /** Frames submitted. */
  readonly frames: number;
  /** Frames in which `read` had only an earlier pose to give. */
  readonly lateFrames: number;
  /** Milliseconds that the worker has spent on frames; 0 on the inline transport. */
  readonly workerMs: number;
  /** How often the worker has been replaced. */
  readonly restarts: number;
}

export interface CoreServiceMethods {
  readonly transport: TransportKind;
  /** One reused object, brought up to date when this property is read. */
  readonly stats: CameraStats;
  /** Sends one frame: the calls since the last, and the targets in use. Returns its number, from 1. Never blocks. */
  submit(dt: number, realDt?: number): number;
  /** Resolves when all that was submitted has been evaluated, and its events delivered. */
  settled(): Promise<void>;
  /** Makes an object a target. */
  track(object: Trackable | TrackableBody, options?: TrackOptions): TargetHandle;
  /** The game has moved its origin to `shift`, so has taken that off every position. Later calls and poses use the new one. */
  shiftOrigin(shift: Readonly<Vec3> | readonly [number, number, number]): void;
  /** Ends the worker. Pending promises reject with an `AbortError`. */
  dispose(): void;
}
