// The public types of what cameras follow and look at.

import type { Quat, Vec3 } from '../../../../shared/definition.js';

/** An `Object3D`, or anything else with a position in the world. */
export interface Trackable {
  readonly position: Readonly<Vec3>;
  readonly quaternion?: Readonly<Quat>;
}

export interface TargetHandle {
  readonly alive: boolean;
  /** Its move in the next `submit` is a teleport: what hangs from it is carried along, with no swoop. */
  warp(): void;
  /** Cameras that use it hold their last place. */
  release(): void;
}
