import type { Frame, Shaking } from '../authoring/define-node.js';
import type { Trip } from '../authoring/trip.js';
import type { World } from '../authoring/world.js';
import { Vector3 } from '../math.js';
import type { Heading } from '../pose/angles.js';
import type { Pose } from '../pose/pose.js';
import type { PinGroup } from '../rig/pin-group.js';
import { NO_INPUT, NO_SHAKING } from './tick.js';

export const NO_TRIPS: readonly Trip[] = [];

/** The `frame` that one camera's nodes see. The camera fills it in before each tick. */
export class CameraFrame implements Frame {
  dt = 0;
  aspect = 1;
  input = NO_INPUT;
  shaking: Shaking = NO_SHAKING;
  first = true;
  teleported = false;
  turning = false;
  cutting = false;
  trips: readonly Trip[] = NO_TRIPS;
  lastPose: Pose;
  readonly heading: Heading;
  readonly freePivot: Vector3;
  readonly pivotLag: Vector3 = new Vector3();
  readonly pivotReach: Vector3 = new Vector3();
  readonly pitchLimits: { min: number; max: number } = { min: -Infinity, max: Infinity };
  readonly world: World;

  /** @param shared The part of the camera's block that all its nodes share: the heading and the free pivot. */
  constructor(lastPose: Pose, shared: PinGroup, world: World) {
    this.world = world;
    this.lastPose = lastPose;
    this.heading = shared.values as unknown as Heading;
    this.freePivot = shared.values.freePivot as Vector3;
  }
}
