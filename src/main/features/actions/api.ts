// The public types of actions.

import type { Vec3 } from '../../../../shared/definition.js';
import type { TargetHandle } from '../../core/api/handles.js';
import type { LayerHandle } from '../layers/api.js';

type Place = readonly [number, number, number] | Readonly<Vec3>;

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

export interface ActionMethods<Context extends string> {
  /** Moves the running camera's free pivot to a place. A drag or a pan takes over from it. */
  moveTo(point: Place, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Turns the running camera's heading. Turns `by` an angle add up, and so does the player's input. */
  turnTo(goal: TurnGoal, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Brings the running camera's pitch back to level, or to `pitch`. */
  resetPitch(options?: ActionOptions<Context> & { pitch?: number }): LayerHandle<'action'>;
}
