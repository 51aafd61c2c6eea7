// The public types of actions.

import type { Box3, Object3D, Sphere } from 'three';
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

export interface FitOptions<Context extends string = string> extends ActionOptions<Context> {
  /** The margin at each edge, in screen units, from 0 to 0.99; 0.05 by default. */
  padding?: number;
}

/** A picture to go back to. It is plain data, which JSON keeps. */
export interface SavedView {
  readonly eye: readonly [number, number, number];
  /** What the camera turns round. */
  readonly pivot: readonly [number, number, number];
  readonly heading: readonly [yaw: number, pitch: number];
  /** Only an orthographic view has it. */
  readonly orthoHeight?: number;
}

export interface TripMethods<Context extends string> {
  /** Frames it tightly from the present heading, whatever the zoom's limits. The player then orbits its middle. */
  fit(subject: Object3D | Box3 | Sphere, options?: FitOptions<Context>): LayerHandle<'action'>;
  /** Goes to `eye`, facing `point`, which the player then orbits. */
  setLookAt(eye: Place, point: Place, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Has the player orbit a point in front of the camera, and leaves the picture as it is. */
  setOrbitPoint(point: Place, options?: Pick<ActionOptions<Context>, 'context'>): LayerHandle<'action'>;
  /** The picture that was last read. */
  saveView(): SavedView;
  /** Goes back to a saved picture. */
  restoreView(saved: SavedView, options?: ActionOptions<Context>): LayerHandle<'action'>;
}

export interface ActionMethods<Context extends string> extends TripMethods<Context> {
  /** Moves the running camera's free pivot to a place. A drag or a pan takes over from it. */
  moveTo(point: Place, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Turns the running camera's heading. Turns `by` an angle add up, and so does the player's input. */
  turnTo(goal: TurnGoal, options?: ActionOptions<Context>): LayerHandle<'action'>;
  /** Brings the running camera's pitch back to level, or to `pitch`. */
  resetPitch(options?: ActionOptions<Context> & { pitch?: number }): LayerHandle<'action'>;
}
