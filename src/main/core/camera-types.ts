// The camera types that the engine has compiled.

import { describe, isRecord, unknownName } from '../../../shared/errors.js';
import type { CameraManifest, EngineConfig, Manifest } from '../../../shared/protocol.js';
import type { TransitionInputs } from '../../../shared/transition-spec.js';
import type { Link } from './link/link.js';
import type { Sender } from './link/sender.js';
import type { Stage } from './link/staging.js';
import type { Transport } from './transport/transport.js';

/** A compiled camera type, with the definition from which it can be compiled again. */
export interface KnownType extends CameraManifest {
  readonly definition: unknown;
  /** What compiles it in a new worker. Those that came with the options need none. */
  readonly stage?: Stage;
}

/** What the engine has compiled, as far as checking and encoding calls needs it. */
export class CameraTypes {
  readonly transitions: TransitionInputs;
  readonly byName: Map<string, KnownType>;
  /** The names of the channels, by place. */
  channels: readonly string[];
  /** The old and new types of each live `define`, with the frame that carries it. Calls in that frame may name any. */
  replaced: { frame: number; type: KnownType }[] = [];
  /** The names of the definitions on their way. */
  readonly defining: string[] = [];
  readonly #link: Link;
  readonly #sender: Sender;
  #lastId: number;

  constructor(manifest: Manifest, config: EngineConfig, link: Link, sender: Sender) {
    this.#sender = sender;
    this.#link = link;
    const definitions = config.cameras as Record<string, unknown>;
    this.transitions = manifest.transitions;
    this.channels = manifest.channels;
    this.byName = new Map(manifest.cameras.map((type) => [type.name, { ...type, definition: definitions[type.name] }]));
    this.#lastId = manifest.cameras.length;
  }

  /** @param camera A name, or a reference from `define`. */
  find(camera: unknown, path: string): KnownType {
    const name = isRecord(camera) && 'name' in camera ? camera.name : camera;
    const problem = `there is no camera ${describe(name)}`;
    return this.byName.get(name as string) ?? unknownName(path, problem, name, this.byName.keys());
  }

  /** Has the engine compile a type, without giving it the name here. A `stored` one comes from a snapshot. */
  compile(name: string, definition: unknown, stored = false): Promise<KnownType> {
    const id = this.nextId();
    return this.stage(definition, ({ control }) => control.define(name, definition, id, stored));
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** Has this worker, and every later one, compile a definition by a request of the caller's. */
  async stage(definition: unknown, stage: (transport: Transport) => Promise<CameraManifest>): Promise<KnownType> {
    const manifest = await this.#link.stage(stage);
    // A later definition, which had less to prepare, may have been answered first. The list only grows.
    if (manifest.channels.length > this.channels.length) this.channels = manifest.channels;
    return { ...manifest, definition, stage };
  }

  /** Has the engine forget a type in the next frame. Cameras that are running keep it. */
  drop({ id, stage }: Pick<KnownType, 'id' | 'stage'>): void {
    this.#sender.send({ call: 'dropType', type: id });
    if (stage) this.#link.unstage(stage);
  }
}
