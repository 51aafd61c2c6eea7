// The public types that selections and sequences share.

import type { CameraDefinition } from '../../../../shared/definition.js';
import type { CameraHandle, CameraReference } from '../../core/api/handles.js';
import type { CameraDefinitions, ParamValues } from '../../core/api/params.js';

/** A camera with its parameters. A required one may come from the `params` that all share instead. */
export type Entry<Cameras extends CameraDefinitions> =
  | {
      [Name in keyof Cameras & string]: { camera: Name; params?: Partial<ParamValues<Cameras[Name]>> };
    }[keyof Cameras & string]
  | { camera: CameraReference; params?: Partial<ParamValues<CameraDefinition>> };

export interface ManagerOptions {
  /** Parameters for each camera that has one of that name. */
  params?: Readonly<Record<string, unknown>>;
}

export interface ManagerHandle {
  readonly alive: boolean;
  /** One for each rule or shot. It stands for every instance that the rule or shot starts. */
  readonly handles: readonly CameraHandle[];
  /** The index of the running rule or shot, as of the last `read`; -1 until there is one. */
  readonly current: number;
  /** Changes a parameter on each camera that has it. */
  set(param: string, value: unknown): void;
}
