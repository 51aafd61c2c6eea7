// The public types of what cameras follow and look at.

import type { Quat, Vec3 } from '../../../../shared/definition.js';

/** An `Object3D`, or anything else with a position in the world. */
export interface Trackable {
  readonly position: Readonly<Vec3>;
  readonly quaternion?: Readonly<Quat>;
}

/** A physics body, such as Rapier's `RigidBody`. Each method may fill in the object that it is given, and return that. */
export interface TrackableBody {
  translation(out?: Vec3): Readonly<Vec3>;
  rotation(out?: Quat): Readonly<Quat>;
  /** Once this returns false, the body is no longer read. */
  isValid?(): boolean;
}

export interface TrackOptions {
  /** Names it in snapshots and messages. */
  key?: string;
  /** Seconds. It moves only on physics steps of this length, and is drawn so. What follows it then keeps in step. */
  step?: number;
}

export interface TargetHandle {
  readonly alive: boolean;
  /** Its move in the next `submit` is a teleport: what hangs from it is carried along, with no swoop. */
  warp(): void;
  /** From now on its motion counts relative to that target, and a heading turns with that. Null ends the ride. */
  ride(platform: TargetHandle | null): void;
  /** Cameras that use it hold their last place. */
  release(): void;
}
