// The data that the threads exchange outside the per-frame records: the options, manifests, events and answers.

import type { FeatureName } from './features.js';
import type { TransitionInputs, TransitionSpec } from './transition-spec.js';
import type { Shape, Value } from './values.js';

export type TransportKind = 'shared' | 'message' | 'inline';

/** The names of channels, by their places in a pose. */
export type Channels = readonly (string | null)[];

/** The user's own options, unchecked: only the worker knows the nodes. */
export interface EngineConfig {
  contexts: string[];
  /** The contexts that run on real time. */
  realTime?: string[];
  cameras: unknown;
  patches?: unknown;
  /** These two are checked and used on the main thread alone. */
  sequences?: unknown;
  selections?: unknown;
  blends: unknown;
  lens: unknown;
  /** For a replay: its definitions have run before, so inputs that contradict each other are let through. */
  stored?: boolean;
  /** For a worker that replaces another: the places that channels had. */
  channels?: Channels;
}

/** All that the engine takes from the definitions beside the types themselves. A `redefine` replaces it whole. */
export interface Settings extends Pick<EngineConfig, 'contexts' | 'realTime' | 'blends' | 'lens'> {
  /** The names that a blend may use. */
  cameras: string[];
  /** The ids of the patches' types. */
  patches: number[];
}

export interface ParamManifest extends Shape {
  readonly name: string;
  readonly required: boolean;
}

/** All that the main thread needs to check and encode calls on one camera type. */
export interface CameraManifest {
  id: number;
  name: string;
  /** Those that it names. */
  channels: Channels;
  params: ParamManifest[];
  variables: ParamManifest[];
  /** What `watch` can name: variables, and outputs as `id.output`. */
  watchable: Record<string, Shape>;
}

export interface Manifest {
  cameras: CameraManifest[];
  transitions: TransitionInputs;
  channels: Channels;
  /** What each of the worker's features has to tell its half on the main thread; null if nothing. */
  features: Record<FeatureName, unknown>;
}

/** Starts a camera. */
export interface Activation {
  handle: number;
  type: number;
  context: string;
  /** By index in the manifest; null where none was given. */
  params: (Value | null)[];
  variables: (Value | null)[];
  transition?: TransitionSpec;
  lifetime?: number;
  freezeSource?: boolean;
}

/** Gives live cameras a type that has been staged. Their values are in the order of its manifest. */
export interface Retype {
  type: number;
  cameras: Pick<Activation, 'handle' | 'params' | 'variables'>[];
}

/** The engine's part of a snapshot. */
export interface SavedState {
  frame: number;
  viewIds: number[];
  /** For each view: how the camera of each context came, and then how each blend did. A snapshot leaves these out. */
  arrivals: (Arrival | null)[][];
  views: {
    cameras: { handle: number; template?: number; [field: string]: unknown }[];
    layers?: { handle: number }[];
    [field: string]: unknown;
  }[];
  /** Those that its cameras and blends use, then the `optional` ones, which they only remember. */
  targets: { id: number; transform: unknown; motion?: unknown; optional?: true }[];
}

/** A snapshot, with the ids that all in it is to have here. */
export interface RestorePlan {
  /** As stored, and not yet checked. Their layers have been given new handles. */
  views: unknown[];
  /** The view that each goes to, which is added if need be. */
  viewIds: number[];
  /** For each view's cameras in order, the handle and the type that they get. */
  instances: { handle: number; type: number }[][];
  /** Each target's id in the snapshot, and its id here. */
  targets: { stored: number; id: number; transform: unknown; motion?: unknown }[];
}

export type EventType = 'activated' | 'blendFinished' | 'popped' | 'destroyed' | 'warning' | 'error';

export type ProblemCode =
  | 'collider-not-finite'
  | 'layer-ignored'
  | 'dt-in-milliseconds'
  | 'listener-threw'
  | 'name-edited'
  | 'node-failed'
  | 'pop-base'
  | 'pop-missing'
  | 'read-late'
  | 'set-skipped'
  | 'target-not-finite'
  | 'target-released'
  | 'transition-failed'
  | 'worker-failed'
  | 'worker-restarted';

/**
 * An event on its way to the main thread. `watched` carries a struct value that has changed, `occluders` a view's new list,
 * and `ended` the outcome of a selection or a sequence. `retired` ends the handle of a rule or a shot. `answer` is for an `inspect` or a
 * `save` call.
 */
export interface WireEvent {
  type: EventType | 'watched' | 'occluders' | 'viewRemoved' | 'layerEnded' | 'ended' | 'retired' | 'answer';
  frame: number;
  view?: number;
  context?: string;
  camera?: string;
  handle?: number;
  transition?: string;
  interrupted?: boolean;
  code?: ProblemCode;
  message?: string;
  node?: string;
  watch?: number;
  value?: Value;
  ticket?: number;
  answer?: unknown;
}

/** Names an event in the same way in every worker. */
export interface EventMark {
  /** Where the packet that raised it ends in the stream of packets. */
  packet: number;
  /** Its place among that packet's events. */
  index: number;
}

export type TreeInfo =
  | { kind: 'leaf'; camera: string | null }
  | { kind: 'reference'; context: string; tree: TreeInfo }
  | { kind: 'blend'; transition: string; progress: number; source: TreeInfo; target: TreeInfo };

/** How a camera came to the screen. */
export interface Arrival {
  /** The context whose pop brought it back. */
  popped?: string;
  /** The camera before it, and the one itself. */
  from?: string;
  to: string;
  /** What gave the transition. */
  by: 'caller' | 'pair' | 'exit' | 'enter' | 'default' | 'first' | 'buried';
  type: string;
  duration: number;
}

/** What `inspect` shows of a view's modifiers, patches and actions, oldest first. A list is left out while it is empty. */
export interface LayersInfo {
  modifiers?: { node: string; inputs: string[]; tags?: string[]; priority: number; weight: number }[];
  patches?: { patch: string; context: string; weight: number }[];
  actions?: { action: string; camera: string; progress: number }[];
}

export interface Inspection extends LayersInfo {
  /** Bottom context first. `running` and `tree` are null in a context that has had no camera. */
  stack: { context: string; running: string | null; tree: TreeInfo | null }[];
  liveCameras: number;
}
