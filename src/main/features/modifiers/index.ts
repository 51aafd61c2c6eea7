import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import { Layers } from '../layers/index.js';
import type { ModifierMethods } from './api.js';

/** Gives each view `addModifier`. */
export class Modifiers implements FeatureHooks {
  readonly #layers: Layers;

  constructor(core: Core) {
    this.#layers = core.hooks.find(Layers);
  }

  viewMethods(view: ViewState): ModifierMethods {
    return { addModifier: (options) => this.#layers.start(view, 'modifier', '', options) };
  }
}
