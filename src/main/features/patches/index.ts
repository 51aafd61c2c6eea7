import type { Any } from '../../core/api/params.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import { Layers } from '../layers/index.js';
import type { PatchMethods } from './api.js';

/** Gives each view `addPatch`. */
export class Patches implements FeatureHooks {
  readonly #layers: Layers;

  constructor(core: Core) {
    this.#layers = core.hooks.find(Layers);
    if (Object.keys(core.config.patches ?? {}).length > 0) core.sender.require('patches', 'patches');
  }

  viewMethods(view: ViewState): PatchMethods<Any, string> {
    return { addPatch: (name: unknown, options: unknown = {}) => this.#layers.start(view, 'patch', name, options) };
  }
}
