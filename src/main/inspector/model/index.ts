// The inspector's only way into a running service. It has no timer of its own, and touches no page.

import { mismatch } from '../../../../shared/errors.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import { defaultGameLens, GAME_LENS } from '../../../../shared/game-lens.js';
import type { TransportKind } from '../../../../shared/protocol.js';
import type { Value } from '../../../../shared/values.js';
import type { Core } from '../../core/core.js';
import type { Service } from '../../core/service.js';
import type { Catalog } from './catalog.js';
import { Holds } from './holds.js';
import { Poller } from './poller.js';
import type { CameraValues } from './sample.js';
import { Shapes } from './shapes.js';
import { LiveManager } from '../../features/directing/live-manager.js';
import { compiledNow } from '../../features/redefining/index.js';
import { Observer } from '../../features/inspection/observer.js';
import type {
  Gizmo,
  Graph,
  Instance,
  Problem,
  Report,
  Definitions,
  PlainPose,
  ReadEvent,
  Started,
  Triple,
} from './types.js';

export type * from './types.js';

const MAX_PROBLEMS = 100;

/** Opens a model of a service that `createCameraService` made. */
export function openModel(cameras: unknown): InspectorModel {
  const service = cameras as Service | undefined;
  return service?.core?.link
    ? new InspectorModel(service)
    : mismatch('cameras', 'a service from createCameraService', cameras);
}

/** What a service's cameras are doing. Call `update` once an animation frame while any of it is on show. */
export class InspectorModel {
  readonly transport: TransportKind;
  /** The latest warnings and errors since it was opened, oldest first. It is a new array whenever it changes. */
  problems: readonly Problem[] = [];
  /** The parameters that the editor holds against the game. */
  readonly holds: Holds;
  readonly #service: Service;
  readonly #core: Core;
  readonly #poller: Poller;
  readonly #shapes: Shapes;
  readonly #readers = new Set<{ listener: (read: ReadEvent) => void }>();
  readonly #observer: Observer;
  #defined: Definitions;
  #revision = 0;
  /** What the last `update` saw. */
  #seen: [frame: number, report: Report | null] = [0, null];

  constructor(service: Service) {
    const core = (this.#core = service.core);
    this.transport = service.transport;
    this.#service = service;
    this.#defined = service.definitions;
    this.#poller = new Poller(core);
    this.#shapes = new Shapes(core);
    this.holds = new Holds(service);
    this.#observer = new Observer(core, {
      problem: ({ type, code, message, frame, camera }) => {
        this.problems = [...this.problems, { type, code, message, frame, camera } as Problem].slice(-MAX_PROBLEMS);
      },
      read: ({ id, pose }, time, pivot) =>
        this.#notifyReaders({ view: id, pose, frame: core.frame, time, pivot, origin: core.origin }),
    });
  }

  /** @internal For a rewind, which listens to the service's frames. */
  get service(): Service {
    return this.#service;
  }

  /** False once it is closed, or the service has ended. Its methods then do nothing, and return nothing. */
  get alive(): boolean {
    return !this.#poller.closed && !this.#core.lifespan.ended;
  }

  /** Null until the first report has arrived. Each report is a new object. */
  get report(): Report | null {
    return this.#poller.report;
  }

  /** The nodes and transitions that the service's worker has. It is null until the first report has arrived. */
  get catalog(): Catalog | null {
    return this.#poller.catalog;
  }

  /** The frame that `pins`, `pose` and `shapes` show. */
  get frame(): number {
    return this.#poller.sample?.frame ?? 0;
  }

  /** What `shiftOrigin` has taken off so far. A place in a definition, less this, is that place as the game sees it. */
  get origin(): [x: number, y: number, z: number] {
    const { x, y, z } = this.#core.origin;
    return [x, y, z];
  }

  /** Counts changes to the definitions, whether made by the editor or by the game. */
  get revision(): number {
    if (this.definitions !== this.#defined) this.#revision++;
    this.#defined = this.definitions;
    return this.#revision;
  }

  /** Takes the newest values, and asks for a report if one is due. Returns whether `frame` or `report` has changed. */
  update(): boolean {
    if (!this.alive) return false;
    this.#poller.update(this.revision);
    const [frame, report] = this.#seen;
    this.#seen = [this.frame, this.report];
    return frame !== this.frame || report !== this.report;
  }

  /** Resolves when the report, the values and the graphs are those of the last `submit`. */
  async refresh(): Promise<Report | null> {
    try {
      if (this.alive) await Promise.all([this.#service.settled(), this.#shapes.loaded]);
      if (this.alive) await this.#poller.ask(true);
    } catch (error) {
      if (this.alive) throw error;
    }
    return this.alive ? this.report : null;
  }

  /** Calls `listener` after each `read` of any view, with one reused object. Returns the function that stops it. */
  onRead(listener: (read: ReadEvent) => void): () => void {
    const entry = { listener };
    this.#readers.add(entry);
    return () => void this.#readers.delete(entry);
  }

  /** The names of the cameras that are defined now. */
  names(): string[] {
    return this.alive ? [...this.#core.types.byName.keys()] : [];
  }

  /** Returns the same object until the camera or the patch is defined again, or null if no report has brought its graph yet. */
  graph(name: string, kind: Instance['kind'] = 'camera'): Graph | null {
    const type =
      this.alive && (kind === 'camera' ? this.#core.types.byName : compiledNow(this.#core).patches).get(name);
    return (type && this.#poller.graphIndexes.get(type.id)?.graph) || null;
  }

  /**
   * Returns the values of a live camera or patch by `GraphPin.key`, or null if it has ended. An input has the value
   * that its node sees, modifiers included.
   * @param instance An `Instance.id`.
   */
  pins(instance: number): ReadonlyMap<string, Value> | null {
    return this.#valuesOf(instance)?.pins() ?? null;
  }

  /** Returns a live camera's own pose, before blends, patches and shake. */
  pose(instance: number): PlainPose | null {
    const values = this.#valuesOf(instance);
    return values?.pose(this.#poller.answer!.views.find(({ id }) => id === values.camera.view)!.aspect) ?? null;
  }

  /** Returns the pivot of that pose. */
  pivot(instance: number): Triple | null {
    return this.#valuesOf(instance)?.point('pivot') ?? null;
  }

  /** Returns the clip planes of the game's own camera, which count where no definition gives any. */
  ownPlanes(view = 0): { near: number; far: number } {
    const lens = this.#core.viewsById.get(view)?.lens.sent ?? defaultGameLens();
    return { near: lens[GAME_LENS.near], far: lens[GAME_LENS.far] };
  }

  /** Returns the pose that the game last read for a view, without calling `read`. The first view is 0. */
  shown(view = 0): PlainPose | null {
    const pose = this.#core.viewsById.get(view)?.pose;
    if (!this.alive || !pose?.ready) return null;
    const { position: at, quaternion: turn, projection, fov, orthoHeight, near, far, aspect } = pose;
    const lens = { projection, fov, orthoHeight, near, far, aspect };
    return { position: [at.x, at.y, at.z], quaternion: [turn.x, turn.y, turn.z, turn.w], ...lens };
  }

  /** Returns where a target is, by the id that `pins` gives. */
  target(id: number): Pick<PlainPose, 'position' | 'quaternion'> | undefined {
    return this.alive ? this.#shapes.target(id) : undefined;
  }

  /** Returns where a named sequence or selection has got to, if it runs in this view. */
  started(kind: ManagerKind, name: string, view = 0): Started | undefined {
    const running = [...(this.alive ? this.#core.cameras.watches.values() : [])].findLast(
      (each): each is LiveManager =>
        each instanceof LiveManager &&
        each.alive &&
        each.call.call === kind &&
        each.naming?.name === name &&
        each.handles[0].view === view,
    );
    return running && { current: running.current, time: running.record[1] };
  }

  /** Returns what there is to draw for a view. */
  shapes(view = 0): Gizmo[] {
    const inspected = this.alive && this.#poller.answer?.views.find(({ id }) => id === view);
    if (!inspected) return [];
    return this.#shapes.of(
      inspected,
      this.#poller.cameraValues().filter(({ camera }) => camera.view === view),
    );
  }

  /** The definitions as they are now. It is the same object until they change. */
  get definitions(): Definitions {
    return this.#service.definitions;
  }

  /** Applies a new set of definitions, whole or not at all. */
  redefine(next: Definitions): Promise<void> {
    return this.#service.redefine(next);
  }

  close(): void {
    if (this.#poller.closed) return;
    this.#poller.closed = true;
    this.#readers.clear();
    this.holds.releaseAll();
    this.#observer.close();
  }

  #valuesOf(instance: number): CameraValues | undefined {
    return this.alive ? this.#poller.cameraValues().find(({ camera }) => camera.id === instance) : undefined;
  }

  /** Calls the `onRead` listeners. One that throws is dropped, since its fault must not reach the game's frame. */
  #notifyReaders(read: ReadEvent): void {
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
