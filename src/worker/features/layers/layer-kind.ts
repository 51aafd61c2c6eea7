// What the list of layers needs from the feature that runs one kind of them.

import type { LayerManifest, LayerManifests, LayerStart } from '../../../../shared/layers.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import type { Pins } from '../../core/authoring/pin.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import type { Stored } from '../../core/state/stored-fields.js';
import type { SavingView } from '../../core/view-hooks.js';
import type { Layer } from './layer.js';

/** Why a layer does nothing, and the context that it was meant for. */
export interface Refusal {
  readonly context: string;
  readonly reason: string;
}

export interface LayerKindHooks<Kind extends Layer = Layer> {
  /** By name. */
  readonly manifests: LayerManifests;
  /** Makes a layer and runs it. */
  start(call: LayerStart): Kind | Refusal;
  /** The game has removed it. By default, it begins to fade out. */
  remove?(layer: Kind): void;
  /** Whether what it belongs to has gone, so that it ends though it has not finished. */
  isStranded?(layer: Kind): boolean;
  /** Stops running it. */
  stop(layer: Kind): void;
  /** Returns what to store beside its name, its settings and its progress. */
  saveLayer(layer: Kind, saving: SavingView): Stored;
  /** Makes a stored layer again without running it. It fills in the call's parameters and variables. */
  loadLayer(call: LayerStart, stored: Stored, path: string, loaded: LoadedView): Kind;
  /** Runs a layer that has been loaded. */
  adopt(layer: Kind): void;
}

/** The manifests of layers whose parameters are these pins, by name. */
export function manifestsOf(pinsByName: [string, Pins][], mayRequire: boolean): LayerManifests {
  const manifestOf = (name: string, pins: Pins): LayerManifest => {
    const params = Object.entries(pins).map(([key, { type, options, min, max, required = false }]) => {
      return { name: key, type, options, min, max, required: mayRequire && required } as ParamManifest;
    });
    return { name, params, variables: [] };
  };
  return Object.fromEntries(pinsByName.map(([name, pins]) => [name, manifestOf(name, pins)]));
}
