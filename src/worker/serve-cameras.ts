import type { Catalog } from './core/authoring/catalog.js';
import { serveLeanCameras } from './core/host/serve-cameras.js';
import { builtInFeatures } from './features/index.js';

/**
 * Makes this worker the camera worker, with these nodes and transitions and no others, and with every feature.
 *
 * Outside a worker it does nothing. It returns what it serves, so a file that ends `export default serveCameras(...)`
 * serves both the `worker` and the `inline` option.
 */
export function serveCameras<const Served extends Catalog>(catalog: Served): Served {
  return serveLeanCameras({ features: builtInFeatures, ...catalog });
}
