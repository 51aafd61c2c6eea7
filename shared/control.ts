// The requests that go through Comlink. They only stage data or read it; what changes a pose is a call in a frame.

import type { Call } from './calls.js';
import type { ColliderStaging } from './colliders.js';
import type { EngineState, StateRequest } from './inspection.js';
import type { CameraManifest, Channels, EngineConfig, EventMark, Manifest, RestorePlan, Settings } from './protocol.js';

export interface CoreControl {
  start(config: EngineConfig): Promise<Manifest>;
  /** @param places For a worker that replaces another: the places that the type's channels had there. */
  define(name: string, definition: unknown, id: number, stored?: boolean, places?: Channels): Promise<CameraManifest>;
  /** Settings take their ids from the same series as camera types. */
  defineSettings(settings: Settings, id: number): Promise<void>;
  /**
   * Has a worker that replaces another take up its newest capture, if it made one, before the first packet. It will not
   * raise the events up to `heard` again.
   */
  resume(capture: Float64Array | null, heard: EventMark): void;
  /** Does nothing. Its answer shows that the worker is alive. */
  ping(): void;
}

/** A worker answers these only if it holds their features. */
export interface FeatureControl extends ColliderStaging {
  /** Compiles a patch, whose id is below 0. Settings that list the id put it in force. */
  definePatch(name: string, definition: unknown, id: number, places?: Channels): CameraManifest;
  /** Throws if the restore would fail. Else returns, for each view, the calls that would start all that runs in it. */
  checkRestore(plan: RestorePlan): Call[][];
  /** For a rewind: starts or stops keeping a `TRACE` record of each view's frames, and hands over those kept so far. */
  trace(on: boolean): Float64Array;
  /** For an inspector: the state after the last frame evaluated. Null ends what the first such request began. */
  readState(request: StateRequest | null): EngineState | null;
}

export type Control = CoreControl & FeatureControl;
