import type { Catalog } from './core/authoring/catalog.js';
import { builtInNodes } from './nodes/index.js';
import { builtInTransitions } from './transitions/index.js';

export const builtIns: Catalog = { nodes: builtInNodes, transitions: builtInTransitions };
