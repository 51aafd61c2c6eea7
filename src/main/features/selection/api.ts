// The public types of selections.

import type { Transition, Vec3, VolumeDefinition } from '../../../../shared/definition.js';
import type { TargetHandle } from '../../core/api/handles.js';
import type { Any, CameraDefinitions } from '../../core/api/params.js';
import type { Entry, ManagerHandle, ManagerOptions } from '../directing/api.js';

type Point = Readonly<Vec3> | readonly [number, number, number];

export interface SelectionOptions<
  Cameras extends CameraDefinitions = Any,
  Context extends string = string,
> extends ManagerOptions {
  rules: readonly (Entry<Cameras> & {
    transition?: Transition;
    /** The highest wins. 0 by default. */
    priority?: number;
    /** It holds only in these states. */
    when?: string | readonly string[];
    /** It holds only while the subject is inside. */
    volume?: VolumeDefinition;
  })[];
  /** The base by default. */
  context?: Context;
  /** For the rules that name none. */
  transition?: Transition;
  state?: string | null;
  /** What volumes and the clearest shot go by. */
  subject?: TargetHandle;
  /** Metres that the subject may stray from the current volume, and that a shot must be nearer by. 0.5 by default. */
  hysteresis?: number;
  /** Seconds that a choice lasts at least: 0 by default, or 1 with `clearest`. */
  minShotLength?: number;
  /** Seconds that a rule must stay best before it takes over. 0 by default. */
  delay?: number;
  /** Prefers the camera that sees most of a ball at the subject, and then the one nearest to `distance` from it. */
  clearest?: boolean | { distance?: number; offset?: Point; radius?: number };
}

export interface SelectionHandle extends ManagerHandle {
  setState(state: string | null): void;
  setPriority(rule: number, priority: number): void;
  /** Stops choosing. The running camera stays. */
  remove(): void;
}

export interface SelectionMethods<Cameras extends CameraDefinitions, Context extends string, Name extends string> {
  /** Lets rules choose a context's camera, until the game pops that context or starts another camera there. */
  select(options: SelectionOptions<Cameras, Context>): SelectionHandle;
  /** Starts one of the service's `selections`. A parameter that none of its cameras has is passed over. */
  select(name: Name, options?: Pick<SelectionOptions, 'params' | 'subject'>): SelectionHandle;
}
