import type { ColliderData, GeometryList } from '../../../shared/colliders.js';
import { fail } from '../../../shared/errors.js';
import type { ProbeAnswer, ProbeRequest } from '../../../shared/probe.js';
import type { CameraManifest, Control, EngineConfig, Manifest, RestoreCall } from '../../../shared/protocol.js';
import { RESULT_BUSY_MS } from '../../../shared/records.js';
import type { Catalog } from '../authoring/catalog.js';
import { NO_WORLD_MESSAGE } from '../authoring/world.js';
import { Engine } from '../engine/engine.js';
import type { WorldHost } from '../engine/world-host.js';
import { Probe } from '../probe/probe.js';
import { checkRestore } from '../snapshot/restore.js';

/** With a backlog, a worker answers after this many milliseconds, to show that it is alive. */
const ANSWER_MS = 20;

/** The control calls of one service, and the engine that `start` makes. Every transport drives one. */
export class Host implements Control {
  engine: Engine | null = null;
  readonly #catalog: Catalog;
  #probe: Probe | null = null;
  #busyMs = 0;
  #startedAt = 0;
  readonly #timeIsUp = (): boolean => performance.now() - this.#startedAt > ANSWER_MS;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** Evaluates what has arrived, and writes the result. Returns its size. The clock changes no pose. */
  answer(result: Float64Array): number {
    const engine = this.engine!;
    this.#startedAt = performance.now();
    this.#probe?.begin();
    engine.advance(this.#timeIsUp);
    const size = engine.writeResult(result);
    result[RESULT_BUSY_MS] = this.#busyMs += performance.now() - this.#startedAt;
    this.#probe?.end();
    return size;
  }

  start(config: EngineConfig): Manifest {
    this.engine = new Engine(this.#catalog, config);
    return this.engine.runtime.library.manifest;
  }

  define(name: string, definition: unknown, id: number): CameraManifest {
    return this.engine!.runtime.library.define(name, definition, id);
  }

  stageGeometries(geometries: GeometryList): Promise<void> {
    return this.#world().stageGeometries(geometries);
  }

  stageCollider(collider: ColliderData): Promise<void> {
    return this.#world().stageCollider(collider);
  }

  checkRestore(call: RestoreCall): ReturnType<Control['checkRestore']> {
    return checkRestore(call, this.engine!.runtime);
  }

  collect(ticket: number): unknown {
    const captured = this.engine!.captured;
    const answer = captured.get(ticket);
    captured.delete(ticket);
    return answer;
  }

  probe(request: ProbeRequest | null): ProbeAnswer | null {
    if (request) return (this.#probe ??= new Probe(this.engine!)).answer(request);
    this.#probe?.close();
    return (this.#probe = null);
  }

  #world(): WorldHost {
    return this.engine!.runtime.world ?? fail('addCollider', NO_WORLD_MESSAGE);
  }
}
