import { mismatch } from '../../../../shared/errors.js';
import type { Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { Service } from '../../core/service.js';
import { Poller } from './poller.js';
import type { CameraValues } from './sample.js';
import { Shapes } from './shapes.js';
import { Spy } from './spy.js';
import { Tuner } from './tuner.js';
import type { Gizmo, Graph, Problem, Report, InspectorModel, Definitions, PlainPose, ReadEvent } from './types.js';

export type * from './types.js';

const MOST_PROBLEMS = 100;

/** @param cameras A service, from `createCameraService`. */
export function openModel(cameras: unknown): InspectorModel {
  const service = cameras as Service | undefined;
  return service?.core?.link
    ? new ServiceModel(service)
    : mismatch('cameras', 'a service from createCameraService', cameras);
}

class ServiceModel implements InspectorModel {
  readonly transport: InspectorModel['transport'];
  problems: readonly Problem[] = [];
  readonly #service: Service;
  readonly #core: Core;
  readonly #poller: Poller;
  readonly #shapes: Shapes;
  readonly #tuner: Tuner;
  readonly #readers = new Set<{ listener: (read: ReadEvent) => void }>();
  readonly #stopSpying: () => boolean;
  #types: KnownType[];
  #revision = 0;
  /** What the last `update` saw. */
  #seen: [frame: number, report: Report | null] = [0, null];

  constructor(service: Service) {
    const core = (this.#core = service.core);
    this.transport = service.transport;
    this.#service = service;
    this.#types = [...core.types.byName.values()];
    this.#poller = new Poller(core);
    this.#shapes = new Shapes(core);
    this.#tuner = new Tuner(service, async (name) => {
      while (this.alive && !this.graph(name)) await this.#poller.ask(false);
      return this.graph(name);
    });
    this.#stopSpying = Spy.listen(core, {
      problem: ({ type, code, message, frame, camera }) => {
        this.problems = [...this.problems, { type, code, message, frame, camera }].slice(-MOST_PROBLEMS);
      },
      read: (read) => this.#tell(read),
    });
  }

  get alive(): boolean {
    return !this.#poller.closed && !this.#core.lifespan.ended;
  }

  get report(): Report | null {
    return this.#poller.report;
  }

  get frame(): number {
    return this.#poller.sample?.frame ?? 0;
  }

  get revision(): number {
    const types = [...this.#core.types.byName.values()];
    if (types.some((type, i) => type !== this.#types[i])) this.#revision++;
    this.#types = types;
    return this.#revision;
  }

  update(): boolean {
    if (!this.alive) return false;
    this.#poller.update(this.revision);
    const [frame, report] = this.#seen;
    this.#seen = [this.frame, this.report];
    return frame !== this.frame || report !== this.report;
  }

  async refresh(): Promise<Report | null> {
    try {
      if (this.alive) await Promise.all([this.#service.settled(), this.#shapes.loaded]);
      if (this.alive) await this.#poller.ask(true);
    } catch (error) {
      if (this.alive) throw error;
    }
    return this.alive ? this.report : null;
  }

  onRead(listener: (read: ReadEvent) => void): () => void {
    const entry = { listener };
    this.#readers.add(entry);
    return () => void this.#readers.delete(entry);
  }

  names(): string[] {
    return this.alive ? [...this.#core.types.byName.keys()] : [];
  }

  graph(camera: string): Graph | null {
    const type = this.alive && this.#core.types.byName.get(camera);
    return (type && this.#poller.indexes.get(type.id)?.graph) || null;
  }

  pins(instance: number): ReadonlyMap<string, Value> | null {
    return this.#valuesOf(instance)?.pins() ?? null;
  }

  pose(instance: number): PlainPose | null {
    const values = this.#valuesOf(instance);
    return values?.pose(this.#poller.answer!.views.find(({ id }) => id === values.camera.view)!.aspect) ?? null;
  }

  shown(view = 0): PlainPose | null {
    const pose = this.#core.viewsById.get(view)?.pose;
    if (!this.alive || !pose?.ready) return null;
    const { position: at, quaternion: turn, projection, fov, orthoHeight, near, far, aspect } = pose;
    const lens = { projection, fov, orthoHeight, near, far, aspect };
    return { position: [at.x, at.y, at.z], quaternion: [turn.x, turn.y, turn.z, turn.w], ...lens };
  }

  shapes(view = 0): Gizmo[] {
    const probed = this.alive && this.#poller.answer?.views.find(({ id }) => id === view);
    if (!probed) return [];
    return this.#shapes.of(
      probed,
      this.#poller.cameraValues().filter(({ camera }) => camera.view === view),
    );
  }

  options(): Definitions {
    const { config, types } = this.#core;
    const { contexts, realTime = [], blends, patches, lens } = config;
    const options = {
      cameras: Object.fromEntries(Array.from(types.byName, ([name, { definition }]) => [name, definition])),
      contexts: contexts.join() === 'gameplay' ? undefined : contexts,
      clocks: realTime.length > 0 ? Object.fromEntries(realTime.map((name) => [name, 'real'])) : undefined,
      blends,
      patches,
      lens,
    };
    return JSON.parse(JSON.stringify(options)) as Definitions;
  }

  async tune(camera: string, key: string, value: unknown, asWritten = false): Promise<void> {
    if (this.alive) await this.#tuner.tune(camera, key, value, asWritten);
  }

  close(): void {
    if (this.#poller.closed) return;
    const { link, lifespan } = this.#core;
    this.#poller.closed = true;
    this.#readers.clear();
    // It can fail only because the service has ended.
    if (this.#stopSpying() && !lifespan.ended) link.ask(({ control }) => control.probe(null)).catch(() => {});
  }

  #valuesOf(instance: number): CameraValues | undefined {
    return this.alive ? this.#poller.cameraValues().find(({ camera }) => camera.id === instance) : undefined;
  }

  /** A fault in the inspector must not reach the game's frame. */
  #tell(read: ReadEvent): void {
    for (const entry of this.#readers) {
      try {
        entry.listener(read);
      } catch (error) {
        this.#readers.delete(entry);
        console.error('dollygrip: a part of the inspector failed, and has stopped.', error);
      }
    }
  }
}
