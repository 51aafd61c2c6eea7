import type { ColliderData, GeometryList } from '../../../../shared/colliders.js';
import { fail } from '../../../../shared/errors.js';
import type { ProbeAnswer, ProbeRequest } from '../../../../shared/inspection.js';
import type {
  CameraManifest,
  Control,
  EngineConfig,
  EventMark,
  Manifest,
  RestoreCall,
} from '../../../../shared/protocol.js';
import {
  CAPTURE_FRAMES,
  CAPTURE_FRAMES_AFTER_REMOVAL,
  CAPTURE_WORDS,
  RESULT_BUSY_MS,
  RESULT_CAPTURED,
} from '../../../../shared/records.js';
import { Words } from '../../../../shared/words.js';
import type { Catalog } from '../authoring/catalog.js';
import { NO_WORLD_MESSAGE } from '../authoring/world.js';
import { Engine } from '../engine.js';
import type { WorldHost } from '../world-host.js';
import { Probe } from '../../features/inspection/reporter.js';
import { capture, resume } from '../state/capture.js';
import { checkRestore } from '../state/restore.js';

/** With a backlog, a worker answers after this many milliseconds, to show that it is alive. */
const ANSWER_MS = 20;

/** The control calls of one service, and the engine that `start` makes. Every transport drives one. */
export class Host implements Control {
  engine: Engine | null = null;
  readonly #catalog: Catalog;
  #probe: Probe | null = null;
  readonly #capture = new Words();
  /** Where the newest capture was made: in the stream of packets, and in frames. */
  #capturedAt = 0;
  #capturedFrame = 0;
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
    result[RESULT_CAPTURED] = this.#capturedAt;
    result[RESULT_BUSY_MS] = this.#busyMs += performance.now() - this.#startedAt;
    this.#probe?.end();
    return size;
  }

  /**
   * Returns a new capture if one is due. Call it once the result has been sent, so that the game does not wait for it.
   * None is made while events wait: a worker that resumed from it would never raise them again.
   */
  captureIfDue(): Words | null {
    const engine = this.engine!;
    const { frame, outbox } = engine.runtime;
    const frames = engine.removedAt > this.#capturedAt ? CAPTURE_FRAMES_AFTER_REMOVAL : CAPTURE_FRAMES;
    const due = frame - this.#capturedFrame >= frames || engine.evaluated - this.#capturedAt >= CAPTURE_WORDS;
    if (!due || outbox.words.length > 0) return null;
    capture(engine, this.#capture);
    this.#noteCapture();
    return this.#capture;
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

  resume(words: Float64Array | null, heard: EventMark): void {
    const engine = this.engine!;
    const { outbox } = engine.runtime;
    if (words) resume(engine, words);
    if (heard.packet > outbox.heard.packet) outbox.heard = heard;
    this.#noteCapture();
  }

  ping(): void {}

  probe(request: ProbeRequest | null): ProbeAnswer | null {
    if (request) return (this.#probe ??= new Probe(this.engine!)).answer(request);
    this.#probe?.close();
    return (this.#probe = null);
  }

  #noteCapture(): void {
    this.#capturedAt = this.engine!.evaluated;
    this.#capturedFrame = this.engine!.runtime.frame;
  }

  #world(): WorldHost {
    return this.engine!.runtime.world ?? fail('addCollider', NO_WORLD_MESSAGE);
  }
}
