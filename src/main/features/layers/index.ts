import type { Call } from '../../../../shared/calls.js';
import { checkKeys, describe, fail, own, unknownName } from '../../../../shared/errors.js';
import { checkSettings, LAYER_FEATURES, type LayerKind, type LayerManifests } from '../../../../shared/layers.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { KnownType } from '../../core/camera-types.js';
import { checkValues } from '../../core/check-calls.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import type { LayerMethods } from './api.js';
import { LiveLayer } from './live-layer.js';

/** For each kind: the options that it takes, what its name names, and where its values are and what one is called. */
const KINDS = {
  modifier: { keys: ['node', 'inputs', 'tags', 'priority', 'duration'], named: 'node', list: 'inputs', noun: 'input' },
  patch: {
    keys: ['params', 'variables', 'context', 'fadeIn', 'fadeOut', 'duration', 'endOnCameraChange'],
    named: 'patch',
    list: 'params',
    noun: 'parameter',
  },
  action: { keys: ['context', 'duration'], named: 'action', list: 'goal', noun: 'parameter' },
};

/** Checks and starts modifiers, patches and actions for their features, and keeps their handles. */
export class Layers implements FeatureHooks {
  /** By handle, oldest first. */
  readonly live = new Map<number, LiveLayer>();
  readonly events: FeatureHooks['events'] = { layerEnded: ({ handle }) => this.#end(handle!) };
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  viewMethods(view: ViewState): LayerMethods {
    const list = (): unknown => this.#inView(view).filter((layer) => layer.alive);
    return {
      get layers() {
        return list() as LayerMethods['layers'];
      },
    };
  }

  /** What the worker can start of that kind, by name. */
  manifestsOf(kind: LayerKind): LayerManifests {
    return (this.#core.sender.features[LAYER_FEATURES[kind]] ?? {}) as LayerManifests;
  }

  /**
   * @param name Of the patch or the action. A modifier names its node in its options.
   * @param goal An action's parameters.
   */
  start<Kind extends LayerKind>(
    view: ViewState,
    kind: Kind,
    name: unknown,
    options: unknown,
    goal?: unknown,
  ): LiveLayer<Kind> {
    const core = this.#core;
    const { keys, named, list, noun } = KINDS[kind];
    const path = kind === 'modifier' ? 'addModifier' : kind === 'patch' ? `addPatch(${describe(name)})` : String(name);
    core.sender.require(LAYER_FEATURES[kind], path);
    const given = checkKeys(options, keys, `${path}: options`);
    if (kind === 'modifier') name = given.node;
    const types = this.manifestsOf(kind);
    const type =
      own(types, name) ?? unknownName(path, `there is no ${named} ${describe(name)}`, name, Object.keys(types));
    const { former } = type as KnownType;
    const owner = `"${type.name}"`;
    const call: Call<'addLayer'> = {
      call: 'addLayer',
      handle: core.sender.nextId(),
      kind,
      name: type.name,
      settings: checkSettings(given, `${path}: options`, core.config.contexts),
      params:
        former?.check('params', given.params, `${path}: params`) ??
        checkValues(type.params, goal ?? given[list], `${path}: ${list}`, noun, core, owner),
      variables:
        former?.check('variables', given.variables, `${path}: variables`) ??
        checkValues(type.variables, given.variables, `${path}: variables`, 'variable', core, owner),
    };
    if (kind !== 'patch' && call.params.every((value) => value === null))
      fail(`${path}: ${list}`, 'at least one value is needed');
    if (view.alive) {
      checkLimit('layers', this.#inView(view).length + 1, path);
      core.sender.send(call, view.id, path);
    }
    const layer = this.adopt(view.id, call);
    if (!view.alive) this.#end(call.handle);
    return layer as LiveLayer<Kind>;
  }

  /** Makes the handle of a layer that the engine is to start. */
  adopt(view: number, call: Call<'addLayer'>, held?: readonly number[]): LiveLayer {
    const type = call.orphaned
      ? { name: call.name, params: [], variables: [] }
      : this.manifestsOf(call.kind)[call.name];
    const layer = new LiveLayer(this.#core.cameras, view, type, call, held);
    this.live.set(call.handle, layer);
    return layer;
  }

  end(): void {
    for (const handle of this.live.keys()) this.#end(handle);
  }

  #end(handle: number): void {
    this.live.get(handle)?.values.end();
    this.live.delete(handle);
  }

  #inView({ id }: ViewState): LiveLayer[] {
    return [...this.live.values()].filter(({ values }) => values.view === id);
  }
}
