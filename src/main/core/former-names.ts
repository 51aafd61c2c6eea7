// The game's code cannot follow an edit, so it goes on naming a parameter or a variable that has been renamed or removed.
// A type that has lost such a name is given the means to take those calls. Any other type has none, and pays nothing.

import type { Activation, CameraManifest, ParamManifest } from '../../../shared/protocol.js';
import type { Value } from '../../../shared/values.js';

export type ValueKind = 'params' | 'variables';

/** The game's values that a camera has no place for at present. */
export type KeptValues = Map<string, Value>;

/** A live camera or patch. */
export interface ValueHolder {
  readonly type: CameraManifest;
  readonly activation: Activation;
  kept: KeptValues | undefined;
  set(name: string, value: unknown): void;
}

/** The names that one type has lost in all the edits that led to it. */
export interface FormerNames {
  /** Whether the type has had a parameter of this name, and has none now. */
  has(name: string): boolean;
  /** Among values by name, the one that stands under a former name of this parameter. */
  find<T>(values: ReadonlyMap<string, T>, param: string): T | undefined;
  /** A copy of values by name, in which those that are renamed have their new names, and those that are removed are gone. */
  rename(kind: ValueKind, values: unknown): unknown;
  /** As `checkValues`, for values that may have former names. */
  check(kind: ValueKind, values: unknown, path: string): (Value | null)[];
  /** What `check` had no place for, when it made the values of this call. */
  keptIn(call: Activation): KeptValues;
  /** Takes the game's `set` of a parameter that the type `has` lost. */
  set(camera: ValueHolder, name: string, value: unknown): void;
  /** The value for one of this type's declarations, from a camera whose own type has nothing of that name. */
  carry(camera: ValueHolder, kind: ValueKind, shape: ParamManifest): Value | null;
  /** Comes before a camera takes this type. It keeps the values that the type has no place for. */
  keep(camera: ValueHolder): void;
}
