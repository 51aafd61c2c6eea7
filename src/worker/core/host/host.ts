import type { CoreControl } from '../../../../shared/control.js';
import type {
  CameraManifest,
  Channels,
  EngineConfig,
  EventMark,
  Manifest,
  Settings,
} from '../../../../shared/protocol.js';
import { CAPTURE_FRAMES, CAPTURE_FRAMES_AFTER_REMOVAL, CAPTURE_WORDS } from '../../../../shared/records.js';
import { Words } from '../../../../shared/words.js';
import type { Catalog } from '../authoring/catalog.js';
import { Engine } from '../engine.js';
import type { EngineHooks } from '../feature.js';
import { capture, resume } from '../state/capture.js';

/** With a backlog, a worker answers after this many milliseconds, to show that it is alive. */
const ANSWER_MS = 20;

/**
 * Answers one service's requests, and holds the engine that `start` makes. Every transport drives one. The requests of
 * the engine's features become its methods too.
 */
export class Host implements CoreControl {
  engine: Engine | null = null;
  readonly #catalog: Catalog;
  readonly #capture = new Words();
  #capturedFrame = 0;
  /** The features that want to hear of each batch. */
  #batchHooks: EngineHooks[] = [];
  #startedAt = 0;
  readonly #timeIsUp = (): boolean => performance.now() - this.#startedAt > ANSWER_MS;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  /** On a worker: evaluates what has arrived, writes the result, and returns its size. The clock changes no pose. */
  answer(words: Float64Array): number {
    const engine = this.engine!;
    const { result } = engine;
    const hooks = this.#batchHooks;
    this.#startedAt = performance.now();
    for (let i = 0; i < hooks.length; i++) hooks[i].beforeBatch?.();
    engine.advance(this.#timeIsUp);
    engine.writeRecords(words);
    result.busyMs += performance.now() - this.#startedAt;
    result.write(words);
    for (let i = 0; i < hooks.length; i++) hooks[i].afterBatch?.();
    return result.size;
  }

  /**
   * Returns a new capture if one is due. Call it once the result has been sent, so that the game does not wait for it.
   * None is made while events wait: a worker that resumed from it would never raise them again.
   */
  captureIfDue(): Words | null {
    const { runtime, result } = this.engine!;
    const frames = runtime.captureSoon ? CAPTURE_FRAMES_AFTER_REMOVAL : CAPTURE_FRAMES;
    const due = runtime.frame - this.#capturedFrame >= frames || result.evaluated - result.captured >= CAPTURE_WORDS;
    return due && runtime.outbox.words.length === 0 ? this.capture() : null;
  }

  /** The words are valid until the next capture. */
  capture(): Words {
    capture(this.engine!, this.#capture);
    this.#noteCapture();
    return this.#capture;
  }

  async start(config: EngineConfig): Promise<Manifest> {
    const { hooks, manifest, runtime } = (this.engine = new Engine(this.#catalog, config));
    this.#batchHooks = hooks.filter((each) => 'beforeBatch' in each || 'afterBatch' in each);
    Object.assign(this, ...hooks.map(({ control }) => control));
    const { cameras, settings } = runtime.library;
    for (const each of hooks)
      if (each.prepare) await each.prepare([...cameras.values()], [...settings.blends.values()]);
    return manifest;
  }

  async define(
    name: string,
    definition: unknown,
    id: number,
    stored?: boolean,
    places?: Channels,
  ): Promise<CameraManifest> {
    const { hooks, runtime } = this.engine!;
    const manifest = runtime.library.define(name, definition, id, stored, places);
    const type = runtime.library.cameras.get(id)!;
    for (const each of hooks) if (each.prepare) await each.prepare([type], []);
    return manifest;
  }

  async defineSettings(settings: Settings, id: number): Promise<void> {
    const { hooks, runtime } = this.engine!;
    const { blends } = runtime.library.defineSettings(settings, id);
    for (const each of hooks) if (each.prepare) await each.prepare([], [...blends.values()]);
  }

  resume(words: Float64Array | null, heard: EventMark): void {
    const engine = this.engine!;
    const { outbox } = engine.runtime;
    if (words) resume(engine, words);
    if (heard.packet > outbox.heard.packet) outbox.heard = heard;
    this.#noteCapture();
  }

  ping(): void {}

  #noteCapture(): void {
    const { runtime, result } = this.engine!;
    result.captured = result.evaluated;
    runtime.captureSoon = false;
    this.#capturedFrame = runtime.frame;
  }
}
