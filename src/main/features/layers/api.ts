import type { PatchDefinition, Vec3 } from '../../../../shared/definition.js';
import type { LayerKind } from '../../../../shared/layers.js';
import type { CameraHandle, TargetHandle } from '../../core/api/handles.js';
import type { Any, GroupOption } from '../../core/api/params.js';

export type PatchDefinitions = Readonly<Record<string, PatchDefinition>>;

export type Place = readonly [number, number, number] | Readonly<Vec3>;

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

export interface ModifierOptions {
  /** The type of node to change, such as `'lens'`. */
  node: string;
  /** Values for some of its inputs. */
  inputs: Readonly<Record<string, unknown>>;
  /** It changes the cameras that have any of these tags; all cameras by default. */
  tags?: readonly string[];
  /** On each input the highest wins, and of equals the newest. 0 by default. */
  priority?: number;
  /** Seconds that it takes to blend in, and out once removed. 0.3 by default. */
  duration?: number;
}

export type PatchOptions<Definition = PatchDefinition, Context extends string = string> = {
  /** The base by default. It must be on the stack. */
  context?: Context;
} & Pick<PatchDefinition, 'fadeIn' | 'fadeOut' | 'duration' | 'endOnCameraChange'> &
  GroupOption<Definition, 'params'> &
  GroupOption<Definition, 'variables'>;

export interface ActionOptions<Context extends string = string> {
  /** Seconds; 0.5 by default. */
  duration?: number;
  /** Whose running camera it moves; the top context's by default. */
  context?: Context;
}

/** Angles in degrees, a place or a target to face, or a turn by so many degrees. */
export type TurnGoal =
  | readonly [yaw: number, pitch: number]
  | { readonly yaw?: number; readonly pitch?: number }
  | Place
  | TargetHandle
  | { readonly by: readonly [yaw: number, pitch: number] };
