// Remembers what has been tuned, so that changed inputs can be marked and reset.

import { stepAt } from '../model/graph-index.js';
import type { InspectorModel, Definitions } from '../model/index.js';

interface Edit {
  /** The value that the definition had before the first edit. */
  readonly original: unknown;
  /** The value that the last edit left. If the definition has another, the game has replaced it since. */
  current: unknown;
  /** The type of the node. If that changes, the edit belonged to a node that is gone. */
  readonly node: unknown;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Which inputs have been tuned, and what they were. Cameras go by name, and inputs by `GraphPin.key`. */
export class Edits {
  readonly #model: InspectorModel;
  readonly #cameras = new Map<string, Map<string, Edit>>();
  readonly #pending = new Set<Promise<void>>();
  #options: Definitions | undefined;
  #revision = -1;

  constructor(model: InspectorModel) {
    this.#model = model;
  }

  /** Whether an edit is on its way, so that the definitions are behind the controls. */
  get busy(): boolean {
    return this.#pending.size > 0;
  }

  get count(): number {
    return [...this.#cameras.values()].reduce((sum, edits) => sum + edits.size, 0);
  }

  has(camera: string, key?: string): boolean {
    const edits = this.#cameras.get(camera);
    return Boolean(key === undefined ? edits?.size : edits?.has(key));
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  /** Returns the value that the definition has now. */
  written(camera: string, key: string): unknown {
    return this.#find(camera, key).value;
  }

  async set(camera: string, key: string, value: unknown, asWritten = false): Promise<void> {
    const edits = this.#cameras.get(camera) ?? new Map<string, Edit>();
    this.#cameras.set(camera, edits);
    const { value: original, node } = this.#find(camera, key);
    const edit = edits.get(key) ?? { original, current: original, node };
    edits.set(key, edit);
    const tuning = this.#model.tune(camera, key, value, asWritten).then();
    this.#pending.add(tuning);
    try {
      await tuning;
    } finally {
      this.#pending.delete(tuning);
      if (this.#model.alive) edit.current = this.written(camera, key);
      this.prune();
    }
  }

  async reset(camera: string, key: string): Promise<void> {
    const edit = this.#cameras.get(camera)?.get(key);
    if (edit) await this.set(camera, key, edit.original, true);
  }

  async resetAll(): Promise<void> {
    await Promise.all(
      [...this.#cameras].flatMap(([name, edits]) => [...edits.keys()].map((key) => this.reset(name, key))),
    );
  }

  /** Forgets the edits that are back at their original value, and those that the game has replaced. */
  prune(): void {
    if (this.busy || !this.#model.alive) return;
    for (const [camera, edits] of this.#cameras) {
      for (const [key, edit] of edits) {
        const { value, node } = this.#find(camera, key);
        if (node !== edit.node || !same(value, edit.current) || same(value, edit.original)) edits.delete(key);
      }
    }
  }

  #find(camera: string, key: string): { value: unknown; node: unknown } {
    if (!this.#options || this.#revision !== this.#model.revision) this.#options = this.#model.definitions;
    this.#revision = this.#model.revision;
    // The last name is the user's own for a parameter or a channel, and may hold any character.
    const [, steps, name] = /^((?:(?:nodes|onStart|children)\[\d+\]\.)*)(.*)$/s.exec(key)!;
    const definition = this.#options.cameras[camera];
    if (!steps && name.startsWith('params.')) {
      const param = definition?.params?.[name.slice('params.'.length)] as { default?: unknown } | undefined;
      return { value: param?.default, node: undefined };
    }
    const step = stepAt(definition, steps);
    return { value: step?.[name], node: step?.node };
  }
}
