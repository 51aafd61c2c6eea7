import type { Catalog } from './core/authoring/catalog.js';
import { builtInFeatures } from './features/index.js';
import { builtInNodes } from './nodes/index.js';
import { builtInTransitions } from './transitions/index.js';

/** What the default worker serves, and the inline transport runs. */
export const builtIns: Catalog = { nodes: builtInNodes, transitions: builtInTransitions, features: builtInFeatures };
