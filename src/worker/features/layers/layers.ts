import type { CallHandlers } from '../../../../shared/calls.js';
import { checkName, checkRecord, describe, fail, mismatch, own, unknownName } from '../../../../shared/errors.js';
import { readNumber, readNumbers, storeNumber, storeNumbers } from '../../../../shared/exact-json.js';
import { missingFeature } from '../../../../shared/features.js';
import { checkSettings, LAYER_FEATURES, type LayerKind, type LayerStart } from '../../../../shared/layers.js';
import { stayAwake } from '../../core/pose/rest.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import type { Stored } from '../../core/state/stored-fields.js';
import type { SavingView, ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import type { LayerKindHooks } from './layer-kind.js';
import { Layer } from './layer.js';

/** One view's modifiers, patches and actions, oldest first. It starts, stores and ends them; their own features run them. */
export class Layers implements ViewHooks {
  /** Each of those features puts itself here. */
  readonly kinds: Partial<Record<LayerKind, LayerKindHooks>> = {};
  readonly calls: CallHandlers = {
    addLayer: (call) => this.#add(call),
    removeLayer: ({ handle }) => this.#remove(handle),
  };
  #all: Layer[] = [];
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  settle(): void {
    const all = this.#all;
    let busy = false;
    for (let i = 0; i < all.length; i++) {
      const layer = all[i];
      busy ||= layer.busy;
      if (!layer.finished && !this.#kindOf(layer).isStranded?.(layer)) continue;
      all.splice(i--, 1);
      this.#stop(layer);
    }
    if (busy && this.#view.tick.dt > 0) stayAwake();
  }

  save(saving: SavingView): Stored {
    const layers = this.#all.map((layer) => {
      const { handle, kind, name, settings } = layer.call;
      const { age, end, state } = layer;
      const progress = { age: storeNumber(age), end: end < Infinity ? end : null, progress: storeNumbers(state) };
      return { handle, kind, name, settings, ...progress, ...this.#kindOf(layer).saveLayer(layer, saving) };
    });
    return layers.length > 0 ? { layers } : {};
  }

  load(loaded: LoadedView): () => void {
    const layers = loaded.list('layers').map(([stored, path]) => this.#loadLayer(stored, path, loaded));
    return () => {
      this.end();
      this.#all = layers;
      for (const layer of layers) {
        layer.weigh();
        this.#view.enable(this);
        this.#kindOf(layer).adopt(layer);
      }
    };
  }

  end(): void {
    for (const layer of this.#all.splice(0)) this.#stop(layer);
  }

  #add(call: LayerStart): void {
    const { runtime, id: view } = this.#view;
    this.#view.beforeChange();
    this.#view.enable(this);
    const started = this.kinds[call.kind]!.start(call);
    if (started instanceof Layer) return void this.#all.push(started);
    const message = `The ${call.kind} "${call.name}" does nothing, because ${started.reason}.`;
    runtime.emit({ type: 'warning', code: 'layer-ignored', message, view, context: started.context });
    runtime.emit({ type: 'layerEnded', handle: call.handle });
  }

  #remove(handle: number): void {
    const layer = this.#all.find(({ call }) => call.handle === handle);
    const kind = layer && this.#kindOf(layer);
    if (kind?.remove) kind.remove(layer!);
    else layer?.exit();
  }

  #stop(layer: Layer): void {
    this.#kindOf(layer).stop(layer);
    this.#view.runtime.emit({ type: 'layerEnded', handle: layer.call.handle });
  }

  #kindOf({ call: { kind } }: Layer): LayerKindHooks {
    const { modifier, patch, action } = this.kinds;
    return (kind === 'modifier' ? modifier : kind === 'patch' ? patch : action)!;
  }

  #loadLayer(stored: Stored, path: string, loaded: LoadedView): Layer {
    const { handle, kind, name } = stored as Pick<LayerStart, 'handle' | 'kind' | 'name'>;
    const feature = own(LAYER_FEATURES, kind) ?? mismatch(`${path}.kind`, '"modifier", "patch" or "action"', kind);
    const hooks = this.kinds[kind] ?? fail(path, missingFeature(feature));
    const { manifests } = hooks;
    const orphaned = kind === 'patch' && stored.definition !== undefined;
    if (orphaned) checkName(name, `${path}.name`);
    else if (!own(manifests, name))
      unknownName(path, `there is no ${kind} ${describe(name)}`, name, Object.keys(manifests));
    const at = `${path}.settings`;
    const settings = checkSettings(checkRecord(stored.settings, at), at, this.#view.runtime.contexts);
    const call: LayerStart = { handle, kind, name, settings, params: [], variables: [] };

    const layer = hooks.loadLayer(call, stored, path, loaded);
    layer.age = readNumber(stored.age, `${path}.age`);
    layer.end = stored.end === null ? Infinity : readNumber(stored.end, `${path}.end`);
    layer.state.set(readNumbers(stored.progress, layer.state.length, `${path}.progress`));
    if (layer.age < 0 || layer.end < 0) fail(path, 'its age and its end must be 0 or more');
    const ending = kind !== 'action' && layer.end <= layer.age;
    if (orphaned && !ending) fail(path, 'a patch with a definition of its own must be fading out');
    loaded.calls.push({ call: 'addLayer', ...call, ending, ...(orphaned && { orphaned, params: [], variables: [] }) });
    return layer;
  }
}
