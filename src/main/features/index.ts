// The main thread's half of each feature, one line each. One that is built on another comes after it.

import type { Core } from '../core/core.js';
import type { FeatureHooks } from '../core/feature.js';
import { Actions } from './actions/index.js';
import { Collision } from './collision/index.js';
import { Directing } from './directing/index.js';
import { Layers } from './layers/index.js';
import { Modifiers } from './modifiers/index.js';
import { Patches } from './patches/index.js';
import { Redefining } from './redefining/index.js';
import { Saving } from './saving/index.js';
import { Selections } from './selection/index.js';
import { Sequences } from './sequences/index.js';
import { Shake } from './shake/index.js';

export const FEATURES: readonly (new (core: Core) => FeatureHooks)[] = [
  Shake,
  Collision,
  Layers,
  Modifiers,
  Patches,
  Actions,
  Directing,
  Selections,
  Sequences,
  Redefining,
  Saving,
];
