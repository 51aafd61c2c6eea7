// What the threads say to each other outside the per-frame records.

import type { ColliderCall, ColliderData, GeometryList } from './colliders.js';
import type { ImpulseSpec } from './impulse.js';
import type { LayerCall, LayerManifests, LayersInfo } from './layers.js';
import type { ProbeAnswer, ProbeRequest } from './inspection.js';
import type { ProgramCall, Steer } from './programs.js';
import type { TransitionInputs, TransitionSpec } from './transition-spec.js';
import type { Shape, Value } from './values.js';

export type TransportKind = 'shared' | 'message' | 'inline';

/** The user's own options, unchecked: only the worker knows the nodes. */
export interface EngineConfig {
  contexts: string[];
  /** The contexts that run on real time. */
  realTime?: string[];
  cameras: unknown;
  patches?: unknown;
  blends: unknown;
  lens: unknown;
  /** For a worker that replaces another: the places that channels had. */
  channels?: readonly string[];
}

export interface ParamManifest extends Shape {
  readonly name: string;
  readonly required: boolean;
}

/** All that the main thread needs to check and encode calls on one camera type. */
export interface CameraManifest {
  id: number;
  name: string;
  /** The names of all the service's channels so far, by place. */
  channels: readonly string[];
  params: ParamManifest[];
  variables: ParamManifest[];
  /** What `watch` can name: variables, and outputs as `id.output`. */
  watchable: Record<string, Shape>;
}

export interface Manifest {
  cameras: CameraManifest[];
  transitions: TransitionInputs;
  layers: LayerManifests;
  channels: readonly string[];
}

/** Called through Comlink. It only stages data, which takes effect by a command in the stream of frames. */
export interface Control {
  start(config: EngineConfig): Manifest;
  define(name: string, definition: unknown, id: number): CameraManifest;
  /** These two build in pieces, between frames. A collider's geometries come before it. */
  stageGeometries(geometries: GeometryList): Promise<void>;
  stageCollider(collider: ColliderData): Promise<void>;
  /** Throws if the restore would fail. Else returns, for each view, the calls that would start its cameras, then its layers. */
  checkRestore(call: RestoreCall): (ActivateCall | LayerCall)[][];
  /**
   * Has a worker that replaces another take up its newest capture, if it made one, before the first packet. It will not
   * raise the events up to `heard` again.
   */
  resume(capture: Float64Array | null, heard: EventMark): void;
  /** Does nothing. Its answer shows that the worker is alive. */
  ping(): void;
  /** For an inspector: the state after the last frame evaluated. Null ends what the first such call began. */
  probe(request: ProbeRequest | null): ProbeAnswer | null;
}

export interface ActivateCall {
  call: 'activate';
  handle: number;
  type: number;
  context: string;
  /** By index in the manifest; null where none was given. */
  params: (Value | null)[];
  variables: (Value | null)[];
  transition?: TransitionSpec;
  lifetime?: number;
  freezeSource?: boolean;
  /** From `checkRestore`, on the first camera of a selection or a sequence. */
  program?: ProgramCall;
}

/** Gives live cameras another type, which a `define` has staged. Their values are in the order of its manifest. */
export interface RetypeCall {
  call: 'retype';
  type: number;
  cameras: Pick<ActivateCall, 'handle' | 'params' | 'variables'>[];
}

export interface PopCall {
  call: 'pop';
  context?: string;
  transition?: TransitionSpec;
}

/** The engine's part of a snapshot. */
export interface SavedState {
  frame: number;
  viewIds: number[];
  views: {
    cameras: { handle: number; template?: number; [field: string]: unknown }[];
    layers?: { handle: number }[];
    [field: string]: unknown;
  }[];
  /** Those that its cameras and blends use, then the `optional` ones, which they only remember. */
  targets: { id: number; transform: unknown; optional?: true }[];
}

export interface RestoreCall {
  call: 'restore';
  /** As stored, and not yet checked. */
  views: unknown[];
  /** The view that each goes to, which is added if need be. */
  viewIds: number[];
  /** For each view's cameras in order, the handle and the type that they get. */
  instances: { handle: number; type: number }[][];
  /** Likewise, the handles of its layers. */
  layers: number[][];
  /** Each target's id in the snapshot, and its id here. */
  targets: { stored: number; id: number; transform: unknown }[];
}

/** These go to every view. */
export type ShakeCall = { call: 'impulse'; options: ImpulseSpec } | { call: 'setShakeScale'; scale: number };

/** Commands that keep their order and never merge. */
export type Call =
  | ActivateCall
  | PopCall
  | LayerCall
  | { call: 'removeLayer'; handle: number }
  | ColliderCall
  | ShakeCall
  | RestoreCall
  | RetypeCall
  | ProgramCall
  | { call: 'steer'; handle: number; steer: Steer }
  | { call: 'addView' | 'removeView' }
  | { call: 'watch'; handle: number; watch: number; name: string }
  | { call: 'release'; target: number }
  | { call: 'dropType'; type: number }
  | { call: 'inspect'; ticket: number }
  | { call: 'save'; ticket: number };

export type EventType = 'activated' | 'blendFinished' | 'popped' | 'destroyed' | 'warning' | 'error';

export type ProblemCode =
  | 'collider-not-finite'
  | 'layer-ignored'
  | 'listener-threw'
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
 * and `ended` a program's outcome. `retired` ends the handle of a rule or a shot. `answer` is for an `inspect` or a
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

export interface Inspection extends LayersInfo {
  /** Bottom context first. `running` and `tree` are null in a context that has had no camera. */
  stack: { context: string; running: string | null; tree: TreeInfo | null }[];
  liveCameras: number;
}

/** The worker's first message. It says that `serveCameras` has run, and which protocol it speaks. */
export interface Hello {
  dollygrip: 'hello';
  protocol: number;
}

export const PROTOCOL = 2;

export interface SharedBuffers {
  commands: SharedArrayBuffer;
  results: SharedArrayBuffer;
  events: SharedArrayBuffer;
  captures: SharedArrayBuffer;
  signals: SharedArrayBuffer;
}

/** The main thread's answer. It comes with a port for Comlink. */
export interface Connect {
  dollygrip: 'connect';
  shared: SharedBuffers | null;
}

/** Posted by the worker on the `shared` transport, when `SIGNAL_PING` asks for it. */
export const PING = 'dollygrip:ping';

/** Posted by the worker on the `shared` transport, when its captures have outgrown their ring. */
export interface CaptureRingMessage {
  dollygrip: 'captureRing';
  buffer: SharedArrayBuffer;
}

/** How a capture travels on the `message` transport. */
export interface CaptureMessage {
  dollygrip: 'capture';
  words: Float64Array;
}

// The int32 words of `SharedBuffers.signals`. The main thread sets them, then rings the bell.
/** Changes whenever there is something for the worker to do. The worker sleeps on it. */
export const SIGNAL_BELL = 0;
/** Comlink calls sent so far. The worker stays out of `Atomics.wait` until it has answered as many. */
export const SIGNAL_CALLS = 1;
/** 1 asks for a `PING` once the worker has caught up; the worker clears it. */
export const SIGNAL_PING = 2;
export const SIGNAL_STOP = 3;
export const SIGNAL_WORDS = 4;

// On the `message` transport a buffer holds a mark, a count and that many words of packets. It comes back holding
// a result and the words of new events.
export const MESSAGE_MARK = 0;
export const MESSAGE_COUNT = 1;
export const MESSAGE_HEADER = 2;
export const MARK = 0x0d011791;

/** Null for a message that is not a frame's: a game may talk to a worker of its own too. */
export function openMessage(data: unknown): Float64Array<ArrayBuffer> | null {
  const words = data instanceof ArrayBuffer && data.byteLength % 8 === 0 ? new Float64Array(data) : null;
  return words?.[MESSAGE_MARK] === MARK ? words : null;
}
