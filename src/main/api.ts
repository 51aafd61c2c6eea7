import type { Object3D } from 'three';
import type { BlendDefinition, CameraDefinition, LensDefinition, Transition, Vec3 } from '../../shared/definition.js';
import type { Inspection, TransportKind } from '../../shared/protocol.js';
import type { TransportOptions } from './core/transport/open.js';
import type { ColliderHandle, ColliderOptions, ColliderShape, Occluder } from './features/collision/api.js';
import type { SelectionHandle, SelectionOptions, SequenceHandle, SequenceOptions } from './features/directing/api.js';
import type { CameraEvents } from './core/api/events.js';
import type { CameraHandle, CameraReference, TargetHandle, Trackable } from './core/api/handles.js';
import type {
  ActionOptions,
  LayerHandle,
  ModifierOptions,
  PatchDefinitions,
  PatchHandle,
  PatchOptions,
  Place,
  TurnGoal,
} from './features/layers/api.js';
import type { Any, CameraDefinitions, GroupOption } from './core/api/params.js';
import type { Recorder, RestoredCamera, RestoreOptions, Snapshot } from './features/saving/api.js';
import type { CameraPose } from './core/api/pose.js';
import type { ImpulseOptions } from './features/shake/api.js';

export interface CameraServiceOptions<
  Cameras extends CameraDefinitions = CameraDefinitions,
  Context extends string = string,
  Patches extends PatchDefinitions = PatchDefinitions,
> extends TransportOptions {
  cameras?: Cameras;
  /** Lists of nodes for `addPatch`, by name. */
  patches?: Patches;
  /** The first is the base. The default is `['gameplay']`. */
  contexts?: readonly Context[];
  /** A context on the `'real'` clock runs by the `realDt` of `submit`, so it moves while the game is paused. */
  clocks?: { readonly [Name in NoInfer<Context>]?: 'game' | 'real' };
  /** Transitions for exact pairs of cameras. They outrank a camera's `exit` and `enter`. */
  blends?: readonly BlendDefinition<NoInfer<keyof Cameras & string>>[];
  /** The lens of a camera that sets none: `fov` 50, `near` 0.1 and `far` 2000 by default. */
  lens?: LensDefinition;
  /** Seconds without an answer after which the worker is replaced: 0.6 by default. `Infinity` suits debugging a node. */
  hangTimeout?: number;
  /** Cancels the start. */
  signal?: AbortSignal;
}

export type ActivateOptions<Definition = CameraDefinition, Context extends string = string> = {
  /** The base by default. A context that is not on the stack is pushed. */
  context?: Context;
  transition?: Transition;
  /** Seconds, after which the camera pops its context. */
  lifetime?: number;
  /** Blends from the last pose, held still, instead of from the live cameras. */
  freezeSource?: boolean;
} & GroupOption<Definition, 'params'> &
  GroupOption<Definition, 'variables'>;

type DefinitionOf<Cameras, Camera> = Camera extends keyof Cameras
  ? Extract<Cameras[Camera], CameraDefinition>
  : Camera extends CameraReference<infer Definition>
    ? Definition
    : never;

type OptionalIfEmpty<Options> = {} extends Options ? [options?: Options] : [options: Options];

/** One picture: a context stack, an aspect and the player's input. */
export interface CameraView<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
> {
  readonly alive: boolean;
  /** What `fadeOccluders` nodes found in the way, as of the last `read`. The list is replaced when it changes. */
  readonly occluders: readonly Occluder[];
  /** Its live modifiers, patches and actions, oldest first, in a new list. After a restore, their handles are here. */
  readonly layers: readonly (LayerHandle<'modifier' | 'action'> | PatchHandle)[];
  /** Starts a new instance of a camera type, in the next `submit`. */
  activate<Camera extends (keyof Cameras & string) | CameraReference>(
    camera: Camera,
    ...options: OptionalIfEmpty<ActivateOptions<DefinitionOf<Cameras, Camera>, Context>>
  ): CameraHandle<DefinitionOf<Cameras, Camera>>;
  /** Pops the named context, or the top one. */
  pop(options?: { context?: Context; transition?: Transition }): void;
  /** Lets rules choose a context's camera, until the game pops that context or starts another camera there. */
  select(options: SelectionOptions<Cameras, Context>): SelectionHandle;
  /** Plays timed shots in a context, and pops it at the end. */
  playSequence(options: SequenceOptions<Cameras, Context>): SequenceHandle;
  /** Overrides inputs of one node type, on the cameras with a matching tag, now and later, until it is removed. */
  addModifier(options: ModifierOptions): LayerHandle<'modifier'>;
  /** Layers a patch over a context's result, whichever camera that comes from. */
  addPatch<Name extends keyof Patches & string>(
    patch: Name,
    ...options: OptionalIfEmpty<PatchOptions<Patches[Name], Context>>
  ): PatchHandle<Patches[Name]>;
  /** Moves the running camera's free pivot to a place. A drag or a pan takes over from it. */
  moveTo(point: Place, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Turns the running camera's heading. Turns `by` an angle add up, and so does the player's input. */
  turnTo(goal: TurnGoal, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Brings the running camera's pitch back to level, or to `pitch`. */
  resetPitch(options?: ActionOptions<Context> & { pitch?: number }): LayerHandle<'action'>;
  /** Adds a turn, in degrees. Positive yaw turns left, and positive pitch looks up. */
  look(yaw: number, pitch: number): void;
  /** Adds a move of the view, right and up, in screen units: 2 is the whole width or height. */
  pan(x: number, y: number): void;
  /** Multiplies the zoom. Above 1 magnifies. */
  zoom(factor: number): void;
  /** Places the cursor, from -1 to 1 with y up, until the next call. While `dragging`, it holds the ground. */
  setCursor(x: number, y: number, dragging?: boolean): void;
  /** The cursor has left the view. This ends a drag. */
  setCursor(none: null): void;
  /** A size of zero keeps the last aspect, which starts as 16:9. */
  setViewport(width: number, height: number): void;
  /**
   * The pose of the frame just submitted. On the `shared` transport it waits for the worker, up to `maxWaitMs`, which is
   * 10 by default. A frame that has not arrived by then gets the last pose, carried along by its subject's move.
   */
  read(maxWaitMs?: number): CameraPose;
  /** The stack and its trees, as of the last `submit`. */
  inspect(): Promise<Inspection>;
}

/** A view beside the service's own. */
export interface AddedView<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
> extends CameraView<Cameras, Context, Patches> {
  /** Ends it, and its cameras with the next `submit`. Its last pose stays. */
  remove(): void;
}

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

/** The camera system of a game, and its first view. */
export interface CameraService<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
> extends CameraView<Cameras, Context, Patches> {
  readonly transport: TransportKind;
  /** One reused object, brought up to date when this property is read. */
  readonly stats: CameraStats;
  /** The views that have been added, by `addView` or by a restore, oldest first. The list is replaced when it changes. */
  readonly addedViews: readonly AddedView<Cameras, Context, Patches>[];
  /** Another picture, for split-screen. It has its own stack, aspect and input, and shares the targets and colliders. */
  addView(): AddedView<Cameras, Context, Patches>;
  /** Sends one frame: the calls since the last, and the targets in use. Returns its number, from 1. Never blocks. */
  submit(dt: number, realDt?: number): number;
  /** Resolves when all that was submitted has been evaluated, and its events delivered. */
  settled(): Promise<void>;
  /** Makes an object a target. The `key` names it in snapshots and messages. */
  track(object: Trackable, options?: { key?: string }): TargetHandle;
  /** Adds or replaces a camera type. Live instances keep the old one; with `live` they take the new one in the next
   * `submit`, and keep their handles, parameters and state. */
  define<const Definition extends CameraDefinition>(
    name: string,
    definition: Definition,
    options?: { live?: boolean },
  ): Promise<CameraReference<Definition>>;
  /**
   * Makes every mesh below an object, or a shape, solid to cameras, from the first `submit` after it resolves. It is
   * copied and built in pieces between frames, so leave it unchanged until then.
   */
  addCollider(object: Object3D | ColliderShape, options?: ColliderOptions): Promise<ColliderHandle>;
  /** Shakes every camera that has an `impulse` node, from the next `submit`. */
  impulse(options?: ImpulseOptions): void;
  /** Scales all shake, from the next `submit`: 1 at the start, and 0 for none. A restore leaves it alone. */
  setShakeScale(scale: number): void;
  /** The game has moved its origin to `shift`, so has taken that off every position. Later calls and poses use the new one. */
  shiftOrigin(shift: Readonly<Vec3> | readonly [number, number, number]): void;
  /** The whole running state as of the last `submit`, blends included, as plain JSON. Colliders are not part of it. */
  snapshot(): Promise<Snapshot>;
  /** Replaces all that is running by a snapshot, given as data or as JSON text. Its targets are found by their keys. */
  restore(snapshot: Snapshot | string, options?: RestoreOptions): Promise<RestoredCamera[]>;
  /** Starts to record the game's calls, for `replay` from `dollygrip/replay`. */
  record(): Promise<Recorder>;
  /** Listeners run inside `read` and `settled`. Returns the function that unsubscribes. */
  on<Type extends keyof CameraEvents>(event: Type, listener: (event: CameraEvents[Type]) => void): () => void;
  /** Ends the worker. Pending promises reject with an `AbortError`. */
  dispose(): void;
}
