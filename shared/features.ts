// The names of the features, by which the main thread learns which of them a worker holds.

/** The features that a worker can hold. `layers` and `directing` come with the features that are built on them. */
export type FeatureName =
  | 'actions'
  | 'collision'
  | 'directing'
  | 'inspection'
  | 'layers'
  | 'modifiers'
  | 'patches'
  | 'saving'
  | 'selection'
  | 'sequences'
  | 'shake';

/** Says what to do about a feature that a worker does not hold. */
export function missingFeature(name: FeatureName): string {
  return name === 'collision'
    ? 'this worker has no collision code; serve a world node such as collisionPush, or give your node "world: collisionWorld"'
    : `this worker does not hold the feature "${name}"; add it to the "features" of serveLeanCameras, or use serveCameras`;
}
