// The camera types that the engine has compiled.

import { describe, isRecord, unknownName } from '../../../shared/errors.js';
import type { CameraManifest, Channels, EngineConfig, Manifest } from '../../../shared/protocol.js';
import type { TransitionInputs } from '../../../shared/transition-spec.js';
import type { FormerNames } from './former-names.js';
import type { Link } from './link/link.js';
import type { Sender } from './link/sender.js';
import type { Stage } from './link/staging.js';
import type { Transport } from './transport/transport.js';

/** A compiled camera type, with the definition from which it can be compiled again. */
export interface KnownType extends CameraManifest {
  readonly definition: unknown;
  /** What compiles it in a new worker. Those that came with the options need none. */
  readonly stage?: Stage;
  /** Only if a `redefine` has renamed or removed one of its parameters or variables. */
  former?: FormerNames;
}

/** What the engine has compiled, as far as checking and encoding calls needs it. */
export class CameraTypes {
  readonly transitions: TransitionInputs;
  readonly byName: Map<string, KnownType>;
  /** It is a new list whenever it changes. */
  channels: Channels;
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
    return this.stage(definition, ({ control }, places) => control.define(name, definition, id, stored, places));
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** Has this worker, and every later one, compile a definition by a request of the caller's. */
  async stage(
    definition: unknown,
    compile: (transport: Transport, places?: Channels) => Promise<CameraManifest>,
  ): Promise<KnownType> {
    let places: Channels | undefined;
    const stage = (transport: Transport): Promise<CameraManifest> => compile(transport, places);
    const manifest = await this.#link.stage(stage);
    const own = (places = manifest.channels);
    // Answers may overtake each other, so each tells only of its own channels.
    const others = this.channels.map((name) => (own.includes(name) ? null : name));
    if (own.some((name, i) => name && name !== this.channels[i]))
      this.channels = Array.from(
        { length: Math.max(own.length, others.length) },
        (_, i) => own[i] ?? others[i] ?? null,
      );
    return { ...manifest, definition, stage };
  }

  /** Has the engine forget a type in the next frame. Cameras that are running keep it. */
  drop({ id, stage }: Pick<KnownType, 'id' | 'stage'>): void {
    this.#sender.send({ call: 'dropType', type: id });
    if (stage) this.#link.unstage(stage);
  }
}
