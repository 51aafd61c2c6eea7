import { describe, isRecord, unknownName } from '../../shared/errors.js';
import type { LayerManifests } from '../../shared/layers.js';
import { checkLimit } from '../../shared/limits.js';
import type { CameraManifest, EngineConfig, Manifest } from '../../shared/protocol.js';
import type { TransitionInputs } from '../../shared/transition-spec.js';
import type { Core } from './core.js';
import { loadSteps } from './late/steps.js';
import type { Transport } from './transport/transport.js';

/** A compiled camera type, with the definition from which it can be compiled again. */
export interface KnownType extends CameraManifest {
  readonly definition: unknown;
}

/** What the engine has compiled, as far as checking and encoding calls needs it. */
export class CameraTypes {
  readonly transitions: TransitionInputs;
  readonly layers: LayerManifests;
  readonly byName: Map<string, KnownType>;
  /** The names of the channels, by place. */
  channels: readonly string[];
  /** Those that a live `define` has replaced, each with the frame that carries the change, until that is answered. */
  replaced: { frame: number; type: KnownType }[] = [];
  /** The names of the definitions on their way. */
  readonly #defining: string[] = [];
  /** The types from the options have the ids up to this one, in every worker. */
  readonly #firstIds: number;
  #lastId: number;

  constructor(manifest: Manifest, config: EngineConfig) {
    const definitions = config.cameras as Record<string, unknown>;
    this.transitions = manifest.transitions;
    this.layers = manifest.layers;
    this.channels = manifest.channels;
    this.byName = new Map(manifest.cameras.map((type) => [type.name, { ...type, definition: definitions[type.name] }]));
    this.#firstIds = this.#lastId = manifest.cameras.length;
  }

  /** @param camera A name, or a reference from `define`. */
  find(camera: unknown, path: string): KnownType {
    const name = isRecord(camera) && 'name' in camera ? camera.name : camera;
    const problem = `there is no camera ${describe(name)}`;
    return this.byName.get(name as string) ?? unknownName(path, problem, name, this.byName.keys());
  }

  async define(name: string, definition: unknown, core: Core, live: boolean): Promise<void> {
    const { link } = core;
    const added = new Set([name, ...this.#defining].filter((each) => !this.byName.has(each)));
    checkLimit('cameraTypes', this.byName.size + added.size, 'define');
    this.#defining.push(name);
    try {
      const [type, retype] = await link.ask((transport) =>
        Promise.all([this.compile(name, definition, transport), live && import('./retype.js')]),
      );
      const old = this.byName.get(name);
      // A later call, which had less to download, has overtaken this one.
      if (old && old.id > type.id) return link.log.chore({ call: 'dropType', type: type.id });
      if (retype) retype.retypeCameras(core, type);
      // Activations earlier in this frame still name the old type, so it goes by a call after them.
      if (old) link.log.chore({ call: 'dropType', type: old.id });
      this.byName.set(name, type);
    } finally {
      this.#defining.splice(this.#defining.indexOf(name), 1);
    }
  }

  /** Has the engine compile a type, without giving it the name here. */
  async compile(name: string, definition: unknown, { control, kind }: Transport): Promise<KnownType> {
    const manifest = await control.define(name, definition, ++this.#lastId);
    this.channels = manifest.channels;
    if (kind !== 'inline') await loadSteps(definition);
    return { ...manifest, definition };
  }

  /** Gives a new worker the types that did not come with the options, and are still named or still running. */
  async redefine({ control }: Transport, cameras: Iterable<{ readonly type: KnownType }>): Promise<void> {
    const types = new Set([...this.byName.values(), ...[...cameras, ...this.replaced].map((each) => each.type)]);
    const later = [...types].filter((type) => type.id > this.#firstIds);
    await Promise.all(later.map(({ name, definition, id }) => control.define(name, definition, id)));
  }
}
