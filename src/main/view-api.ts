// The public type of a view: the core's calls, and those of each feature.

import type { CameraDefinition, Transition } from '../../shared/definition.js';
import type { CameraHandle, CameraReference } from './core/api/handles.js';
import type { Any, CameraDefinitions, GroupOption, OptionalIfEmpty } from './core/api/params.js';
import type { CoreViewMethods } from './core/api/view.js';
import type { ActionMethods } from './features/actions/api.js';
import type { CollisionViewMethods } from './features/collision/api.js';
import type { LayerMethods } from './features/layers/api.js';
import type { ModifierMethods } from './features/modifiers/api.js';
import type { PatchDefinitions, PatchMethods } from './features/patches/api.js';
import type { SelectionMethods } from './features/selection/api.js';
import type { SequenceMethods } from './features/sequences/api.js';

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

/** One picture: a context stack, an aspect and the player's input. */
export interface CameraView<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
  Sequence extends string = Any,
  Selection extends string = Any,
>
  extends
    CoreViewMethods,
    ActionMethods<Context>,
    CollisionViewMethods,
    LayerMethods,
    ModifierMethods,
    PatchMethods<Patches, Context>,
    SelectionMethods<Cameras, Context, Selection>,
    SequenceMethods<Cameras, Context, Sequence> {
  /** Starts a new instance of a camera type, in the next `submit`. */
  activate<Camera extends (keyof Cameras & string) | CameraReference>(
    camera: Camera,
    ...options: OptionalIfEmpty<ActivateOptions<DefinitionOf<Cameras, Camera>, Context>>
  ): CameraHandle<DefinitionOf<Cameras, Camera>>;
  /** Pops the named context, or the top one. */
  pop(options?: { context?: Context; transition?: Transition }): void;
}

/** A view beside the service's own. */
export interface AddedView<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
  Sequence extends string = Any,
  Selection extends string = Any,
> extends CameraView<Cameras, Context, Patches, Sequence, Selection> {
  /** Ends it, and its cameras with the next `submit`. Its last pose stays. */
  remove(): void;
}
