import type { CameraManifest, Control, EngineConfig, Manifest } from '../../../shared/protocol.js';
import type { Catalog } from '../authoring/catalog.js';
import { Engine } from '../engine/engine.js';

/** The control calls of one service, and the engine that `start` makes. Every transport drives one. */
export class Host implements Control {
  engine: Engine | null = null;
  readonly #catalog: Catalog;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  start(config: EngineConfig): Manifest {
    this.engine = new Engine(this.#catalog, config);
    return this.engine.runtime.library.manifest;
  }

  define(name: string, definition: unknown): CameraManifest {
    return this.engine!.runtime.library.define(name, definition);
  }

  collect(ticket: number): unknown {
    const captured = this.engine!.captured;
    const answer = captured.get(ticket);
    captured.delete(ticket);
    return answer;
  }
}
