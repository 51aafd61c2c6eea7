import type { EngineConfig, Manifest, WireEvent } from '../../shared/protocol.js';
import * as R from '../../shared/records.js';
import type { CameraEvents } from './api/events.js';
import { CameraTypes } from './camera-types.js';
import type { Colliders } from './colliders/colliders.js';
import { Listeners } from './events.js';
import type { LiveLayer } from './layers.js';
import type { Lifespan } from './lifespan.js';
import { Link } from './link/link.js';
import { ChangedParams, type LiveCamera } from './live-camera.js';
import { Meter } from './meter.js';
import { Origin } from './origin.js';
import type { Tape } from './saving/recorder.js';
import { Targets } from './targets.js';
import type { Transport } from './transport/transport.js';
import type { ViewState } from './view-state.js';
import type { ExtraView } from './view.js';
import type { Watched } from './watch.js';

/** What a service's views and handles share, and the flow of results and events to them. */
export class Core {
  readonly config: EngineConfig;
  readonly contexts: readonly string[];
  readonly origin: Origin = new Origin();
  readonly meter: Meter = new Meter();
  readonly lifespan: Lifespan;
  readonly link: Link;
  readonly types: CameraTypes;
  readonly targets: Targets = new Targets(this);
  readonly listeners: Listeners = new Listeners();
  readonly changedParams: ChangedParams = new ChangedParams();
  /** The live views, oldest first; and by id, those too whose last events are still to come. */
  readonly views: ViewState[] = [];
  readonly viewsById = new Map<number, ViewState>();
  addedViews: readonly ExtraView[] = [];
  readonly cameras = new Map<number, LiveCamera>();
  readonly layers = new Map<number, LiveLayer>();
  /** And the selections and sequences, whose records come the same way. */
  readonly watches = new Map<number, Pick<Watched, 'acceptWords' | 'acceptStruct'>>();
  /** Null until the first `addCollider` has loaded them. */
  colliders: Colliders | null = null;
  recorder: Tape | null = null;
  /** The number of the last frame submitted. */
  frame = 0;
  /** The last one set, for a recording to start from. */
  shakeScale = 1;
  #lastId = 0;
  readonly #queue: WireEvent[] = [];
  #delivering = false;

  constructor(transport: Transport, manifest: Manifest, config: EngineConfig, lifespan: Lifespan) {
    this.config = config;
    this.contexts = config.contexts;
    this.lifespan = lifespan;
    this.link = new Link(transport);
    this.types = new CameraTypes(manifest, config);
  }

  /** Names a camera, a watch or a ticket. */
  nextId(): number {
    return ++this.#lastId;
  }

  /** Queues an event raised on this thread. */
  report(event: WireEvent): void {
    this.#queue.push(event);
  }

  /** Takes the newest result, and sends what waits. */
  pump(): void {
    if (this.lifespan.ended) return;
    const link = this.link;
    if (link.receive()) this.#accept(link.result);
    link.send();
  }

  /** Queues the events that came with the newest result. */
  collectEvents(): void {
    if (!this.lifespan.ended && this.link.owesEvents) this.link.collectEvents(this.#queue);
  }

  /** Shows cuts, and runs the listeners. A call from inside one runs no other, so that events keep their order. */
  deliver(): void {
    const views = this.views;
    for (let i = 0; i < views.length; i++) views[i].noteCut(this.link.result);
    if (this.#delivering) return;
    const queue = this.#queue;
    this.collectEvents();
    if (queue.length === 0) return;
    this.#delivering = true;
    for (const event of queue.splice(0)) this.#dispatch(event);
    this.#delivering = false;
  }

  /** Pumps until `done`, which is asked again whenever more may have arrived. */
  async until(done: () => boolean): Promise<void> {
    this.pump();
    // The caller may be a listener, inside `deliver`.
    await Promise.resolve();
    for (this.pump(); !this.lifespan.ended && !done(); this.pump()) await this.link.arrival();
    this.lifespan.signal.throwIfAborted();
  }

  /** Asks the engine for something as it is after the last `submit`. A restart has it asked, and `onAsk` run, again. */
  capture(view: number, call: 'inspect' | 'save', onAsk?: () => void): Promise<unknown> {
    const { log } = this.link;
    const ticket = this.nextId();
    return this.link.ask(async ({ control }, lost) => {
      onAsk?.();
      const end = log.callNow(view, { call, ticket });
      await this.until(() => lost.aborted || log.dropped >= end);
      lost.throwIfAborted();
      return control.collect(ticket);
    });
  }

  /** Ends the engine and every handle. Pending promises reject with `reason`. */
  end(reason: unknown): void {
    if (this.lifespan.ended) return;
    this.lifespan.end(reason);
    this.link.close();
    for (const camera of this.cameras.values()) camera.end();
    this.cameras.clear();
    for (const layer of this.layers.values()) layer.end();
    this.targets.releaseAll();
    this.colliders?.removeAll();
    for (const view of this.views) view.occluders = [];
    this.addedViews = [];
  }

  #accept(result: Float64Array): void {
    const first = R.RESULT_HEADER + (result[R.RESULT_VIEWS] | 0) * R.VIEW_WORDS;
    const end = first + (result[R.RESULT_WATCHES] | 0) * R.WATCH_WORDS;
    for (let at = first; at < end; at += R.WATCH_WORDS) {
      this.watches.get(result[at] | 0)?.acceptWords(result, at + 1);
    }
  }

  #dispatch({ view, handle, ...event }: WireEvent): void {
    if (event.type === 'watched' || event.type === 'ended')
      return this.watches.get(event.watch!)?.acceptStruct(event.value!);
    if (event.type === 'occluders') {
      const state = this.viewsById.get(view!)!;
      if (state.owner.alive) state.occluders = this.colliders?.occludersOf(event.value as number[]) ?? [];
      return;
    }
    if (event.type === 'viewRemoved') return void this.viewsById.delete(view!);
    if (event.type === 'layerEnded') return this.layers.get(handle!)?.end();
    const camera = this.cameras.get(handle!);
    if (event.type === 'retired') return this.cameras.delete(handle!) ? camera!.end() : undefined;
    if (event.type === 'destroyed' && !camera?.standing) {
      // After a restart, both threads may report the same end.
      if (!this.cameras.delete(handle!) && !this.lifespan.ended) return;
      camera?.end();
    }
    this.listeners.emit({
      ...event,
      ...(view !== undefined && { view: this.viewsById.get(view)?.owner }),
      ...(camera && { handle: camera }),
    } as CameraEvents[typeof event.type]);
  }
}
