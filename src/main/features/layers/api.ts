// The public types that modifiers, patches and actions share.

import type { PatchDefinition } from '../../../../shared/definition.js';
import type { LayerKind } from '../../../../shared/layers.js';
import type { CameraHandle } from '../../core/api/handles.js';
import type { Any } from '../../core/api/params.js';

/** A modifier, a patch or an action. */
export interface LayerHandle<Kind extends LayerKind = LayerKind> {
  readonly kind: Kind;
  /** Of the modifier's node, the patch, or the action's method. */
  readonly name: string;
  /** False once it has been removed, or has run out. */
  readonly alive: boolean;
  /** From the next `submit`, a modifier or a patch fades out, and an action stops where it is. */
  remove(): void;
}

export interface PatchHandle<Definition extends PatchDefinition = Any>
  extends LayerHandle<'patch'>, Pick<CameraHandle<Definition>, 'set'> {}

export interface LayerMethods {
  /** Its live modifiers, patches and actions, oldest first, in a new list. After a restore, their handles are here. */
  readonly layers: readonly (LayerHandle<'modifier' | 'action'> | PatchHandle)[];
}
