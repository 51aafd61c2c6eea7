// What nodes and transitions can ask about the colliders. A feature gives the answers.

import { missingFeature, type FeatureName } from '../../../../shared/features.js';
import { Vector3 } from '../math.js';

/** A feature, as a node or a worker file names it. What else it has is the engine's business. */
export interface FeatureReference {
  readonly name: FeatureName;
}

/** A question for the world, and its answer. Make one outside the tick, and reuse it. */
export class Probe {
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
  /** The sphere's radius for `sweep`; how far to look for `nearest`. */
  radius = 0;
  /** Only colliders that share a bit with this mask count. */
  layers = -1;
  /** The ids of up to two targets whose own bodies do not count; 0 for none. */
  ignore = 0;
  alsoIgnore = 0;

  /** Metres travelled, or to the nearest surface. On a miss it is the whole way. */
  distance = 0;
  /** Where the sphere's centre, or the ray, stopped. */
  readonly position: Vector3 = new Vector3();
  /** On a hit: the point of contact, and the unit vector from it toward the probe. */
  readonly point: Vector3 = new Vector3();
  readonly normal: Vector3 = new Vector3();
  /** Whether a sweep began in contact with a surface. */
  touching = false;
}

/** The colliders. Each query returns whether it found something, treats both faces alike, and allocates nothing. */
export interface World {
  /** Moves a sphere from `from` to `to`, until first contact. A surface already touched counts only when moving into it. */
  sweep(probe: Probe): boolean;
  /** `sweep` with no radius. */
  ray(probe: Probe): boolean;
  /** Finds the surface nearest to `from`, within `radius`. */
  nearest(probe: Probe): boolean;
  /** Reports every mesh in the way of a sweep to the game, as an occluder of this frame. Returns how many there are. */
  reportOccluders(probe: Probe): number;
}

function missing(): never {
  throw new Error(missingFeature('collision'));
}

export const NO_WORLD: World = { sweep: missing, ray: missing, nearest: missing, reportOccluders: missing };
