// The public type of the service, with its options: the core's calls, and those of each feature.

import type {
  BlendDefinition,
  CameraDefinition,
  LensDefinition,
  SelectionDefinition,
  SequenceDefinition,
} from '../../shared/definition.js';
import type { CameraReference } from './core/api/handles.js';
import type { Any, CameraDefinitions } from './core/api/params.js';
import type { CoreServiceMethods } from './core/api/service.js';
import type { TransportOptions } from './core/transport/open.js';
import type { CameraEvents } from './events-api.js';
import type { CollisionMethods } from './features/collision/api.js';
import type { PatchDefinitions } from './features/patches/api.js';
import type { SavingMethods } from './features/saving/api.js';
import type { ShakeMethods } from './features/shake/api.js';
import type { AddedView, CameraView } from './view-api.js';

export type { CameraStats } from './core/api/service.js';
export type { ActivateOptions, AddedView, CameraView } from './view-api.js';

export interface CameraServiceOptions<
  Cameras extends CameraDefinitions = CameraDefinitions,
  Context extends string = string,
  Patches extends PatchDefinitions = PatchDefinitions,
  Sequence extends string = string,
  Selection extends string = string,
> extends TransportOptions {
  cameras?: Cameras;
  /** Lists of nodes for `addPatch`, by name. */
  patches?: Patches;
  /** Cut-scenes for `playSequence`, by name. */
  sequences?: { readonly [Name in Sequence]: NoInfer<SequenceDefinition<keyof Cameras & string, Context>> };
  /** Rules for `select`, by name. */
  selections?: { readonly [Name in Selection]: NoInfer<SelectionDefinition<keyof Cameras & string, Context>> };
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

/** The camera system of a game, and its first view. */
export interface CameraService<
  Cameras extends CameraDefinitions = Any,
  Context extends string = Any,
  Patches extends PatchDefinitions = Any,
  Sequence extends string = Any,
  Selection extends string = Any,
>
  extends
    CameraView<Cameras, Context, Patches, Sequence, Selection>,
    CoreServiceMethods,
    CollisionMethods,
    SavingMethods,
    ShakeMethods {
  /** The views that have been added, by `addView` or by a restore, oldest first. The list is replaced when it changes. */
  readonly addedViews: readonly AddedView<Cameras, Context, Patches, Sequence, Selection>[];
  /** Another picture, for split-screen. It has its own stack, aspect and input, and shares the targets and colliders. */
  addView(): AddedView<Cameras, Context, Patches, Sequence, Selection>;
  /** Adds or replaces a camera type. Live instances keep the old one; with `live` they take the new one in the next
   * `submit`, and keep their handles, parameters and state. */
  define<const Definition extends CameraDefinition>(
    name: string,
    definition: Definition,
    options?: { live?: boolean },
  ): Promise<CameraReference<Definition>>;
  /** Listeners run inside `read` and `settled`. Returns the function that unsubscribes. */
  on<Type extends keyof CameraEvents>(event: Type, listener: (event: CameraEvents[Type]) => void): () => void;
}
