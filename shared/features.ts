// The main thread knows a worker's features by their names, which are those of their folders.

export type FeatureName = string;

/** Says what to do about a feature that a worker does not hold. */
export function missingFeature(name: FeatureName): string {
  return name === 'collision'
    ? 'this worker has no collision code; serve a world node such as collisionPush, or give your node "world: collisionWorld"'
    : `this worker does not hold the feature "${name}"; add it to the "features" of serveLeanCameras, or use serveCameras`;
}
