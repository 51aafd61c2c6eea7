import { describe, isRecord, unknownName } from '../../shared/errors.js';
import { checkLimit } from '../../shared/limits.js';
import type { CameraManifest, Manifest } from '../../shared/protocol.js';
import type { TransitionInputs } from '../../shared/transition-spec.js';
import type { Link } from './link/link.js';

/** What the engine has compiled, as far as checking and encoding calls needs it. */
export class CameraTypes {
  readonly transitions: TransitionInputs;
  readonly #byName: Map<string, CameraManifest>;
  /** The names of the definitions on their way. */
  readonly #defining: string[] = [];

  constructor(manifest: Manifest) {
    this.transitions = manifest.transitions;
    this.#byName = new Map(manifest.cameras.map((type) => [type.name, type]));
  }

  /** @param camera A name, or a reference from `define`. */
  find(camera: unknown, path: string): CameraManifest {
    const name = isRecord(camera) && 'name' in camera ? camera.name : camera;
    const problem = `there is no camera ${describe(name)}`;
    return this.#byName.get(name as string) ?? unknownName(path, problem, name, this.#byName.keys());
  }

  async define(name: string, definition: unknown, link: Link): Promise<void> {
    const added = new Set([name, ...this.#defining].filter((each) => !this.#byName.has(each)));
    checkLimit('cameraTypes', this.#byName.size + added.size, 'define');
    this.#defining.push(name);
    try {
      const type = await link.transport.control.define(name, definition);
      const old = this.#byName.get(name);
      // Activations earlier in this frame still name the old type, so it goes by a call after them.
      if (old) link.log.chore({ call: 'dropType', type: old.id });
      this.#byName.set(name, type);
    } finally {
      this.#defining.splice(this.#defining.indexOf(name), 1);
    }
  }
}
