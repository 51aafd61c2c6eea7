import type { Feature } from '../core/feature.js';
import * as all from './all.js';

/** The features that `serveCameras` gives every worker. */
export const builtInFeatures: readonly Feature[] = /* @__PURE__ */ Object.values(all);
