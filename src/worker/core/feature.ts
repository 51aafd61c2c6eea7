// How a feature plugs into the engine. The core calls these hooks, and never imports a feature.

import type { CallHandlers } from '../../../shared/calls.js';
import type { FeatureControl } from '../../../shared/control.js';
import type { PacketReader } from '../../../shared/packets.js';
import type { EngineConfig } from '../../../shared/protocol.js';
import type { TransitionSpec } from '../../../shared/transition-spec.js';
import type { Resumable } from '../../../shared/words.js';
import type { FeatureReference } from './authoring/world.js';
import type { CameraType } from './compile/camera-type.js';
import type { Runtime } from './runtime.js';
import type { ViewHooks } from './view-hooks.js';
import type { View } from './view.js';

export interface Feature extends FeatureReference {
  /** The features that it is built on. They come with it, and start before it. */
  readonly needs?: readonly Feature[];
  /** Runs once for each engine, after the cameras have been compiled. */
  start(engine: EngineAccess): EngineHooks;
}

/** What a feature sees of the engine. */
export interface EngineAccess {
  readonly config: EngineConfig;
  readonly runtime: Runtime;
  /** Oldest first. */
  readonly views: readonly View[];
  /** The view with that id, which is added if need be. */
  view(id: number): View;
  /** A view with every feature's hooks that is no part of the engine, in which to try something out. */
  spareView(id: number, runtime?: Runtime): View;
}

/** A feature's hooks for the whole engine. With `capture` and `resume`, it keeps state that belongs to no view. */
export interface EngineHooks extends Partial<Resumable> {
  /** Goes to the feature's half on the main thread, in `Manifest.features`. */
  readonly manifest?: unknown;
  /** Handlers for the calls that concern no view. The others are in `ViewHooks.calls`. */
  readonly calls?: CallHandlers;
  /** Handlers for binary commands, by op. */
  readonly commands?: Readonly<Record<number, (command: PacketReader) => void>>;
  readonly control?: Partial<FeatureControl>;
  /**
   * Does slow work on what has just been compiled, before any call can name it. Frames go on meanwhile, so it may only
   * save a later frame time, and must change no pose.
   */
  prepare?(types: readonly CameraType[], blends: readonly TransitionSpec[]): Promise<void>;
  /** Makes its hooks for a new view. */
  forView?(view: View): ViewHooks;
  /** On a worker, these come before and after each batch of packets. */
  beforeBatch?(): void;
  afterBatch?(): void;
}

/** Returns each feature once, after those that it needs. */
export function withNeeds(features: readonly Feature[]): Feature[] {
  return [...new Set(features.flatMap((feature) => [...withNeeds(feature.needs ?? []), feature]))];
}
