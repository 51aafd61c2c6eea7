// The public types of the handles that a game keeps.

import type { CameraDefinition } from '../../../../shared/definition.js';
import type { Any, ParamValues } from './params.js';

export type { TargetHandle, Trackable, TrackableBody, TrackOptions } from './targets.js';

/** A reused holder, whose value arrives with each pose. */
export interface Watch<T = unknown> {
  readonly value: T;
}

/** One instance of a camera type. Once it is not `alive`, calls on it do nothing. */
export interface CameraHandle<Definition extends CameraDefinition = Any> {
  readonly alive: boolean;
  /** Changes a parameter, from the next `submit`. */
  set<Name extends keyof ParamValues<Definition> & string>(param: Name, value: ParamValues<Definition>[Name]): void;
  /** Follows a variable, or a node's output written `'id.output'`. Vectors arrive as `{ x, y, z }`. */
  // oxlint-disable-next-line typescript/no-explicit-any -- an output's type is known only to the worker
  watch<T = any>(name: WatchName<Definition>): Watch<T>;
}

type WatchName<Definition extends CameraDefinition> =
  | `${string}.${string}`
  | ('variables' extends keyof Definition ? keyof NonNullable<Definition['variables']> & string : never);

/** Stands for a camera type's name in `activate`, and carries the types of its parameters. */
export interface CameraReference<Definition extends CameraDefinition = Any> {
  readonly name: string;
  /** Never set: it only holds the type. */
  readonly definition?: Definition;
}
