import type { InspectorModel, Definitions } from '../model/types.js';

interface Edit {
  /** As the definition had it before the first edit. */
  readonly original: unknown;
  /** The definition as the last edit left it, and so the proof that the game has not replaced it since. */
  current: unknown;
  /** The type of the node, which another may replace at the same place. */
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

  /** What the definition says now. */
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

  /** Forgets what is as it was, and what the game has defined anew. */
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
    if (!this.#options || this.#revision !== this.#model.revision) this.#options = this.#model.options();
    this.#revision = this.#model.revision;
    // The last name is the user's own for a parameter or a channel, and may hold any character.
    const [, steps, name] = /^((?:(?:nodes|onStart|children)\[\d+\]\.)*)(.*)$/s.exec(key)!;
    const path: string[] = steps.match(/\w+/g) ?? [];
    const isParam = !steps && name.startsWith('params.');
    if (isParam) path.push('params', name.slice('params.'.length));
    type Holder = Record<string, unknown> | undefined;
    const holder = path.reduce((at, step) => at?.[step] as Holder, this.#options.cameras[camera] as unknown as Holder);
    return { value: holder?.[isParam ? 'default' : name], node: holder?.node };
  }
}
