import type { EngineConfig, Manifest, WireEvent } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import type { CameraEvents } from './api/events.js';
import { CameraTypes } from './camera-types.js';
import type { Colliders } from '../features/collision/colliders.js';
import { Listeners } from './events.js';
import type { LiveLayer } from '../features/layers/live-layer.js';
import type { Lifespan } from './lifespan.js';
import { Join } from './link/join.js';
import { LateReadCheck } from './link/late-read.js';
import { Link } from './link/link.js';
import { ChangedParams, type LiveCamera } from './live-camera.js';
import { Meter } from './meter.js';
import { Origin } from './origin.js';
import type { Tape } from '../features/saving/recorder.js';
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
  readonly join: Join;
  /** Only the `message` transport has one. */
  readonly lateReads: LateReadCheck | null;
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
  /** The calls of `query` that wait for their answers, by ticket. */
  readonly #queries = new Map<number, (answer: unknown) => void>();
  #delivering = false;

  constructor(transport: Transport, manifest: Manifest, config: EngineConfig, lifespan: Lifespan) {
    this.config = config;
    this.contexts = config.contexts;
    this.lifespan = lifespan;
    this.link = new Link(transport, (event) => this.#receive(event));
    this.join = new Join(this.link, () => this.pump());
    this.lateReads = transport.kind === 'message' ? new LateReadCheck((event) => this.report(event)) : null;
    this.types = new CameraTypes(manifest, config, this.link);
  }

  /** Names a camera, a watch or a ticket. */
  nextId(): number {
    return ++this.#lastId;
  }

  /** Queues an event raised on this thread. */
  report(event: WireEvent): void {
    this.#queue.push(event);
  }

  /** Takes the newest result, queues its events, and sends what waits. */
  pump(): void {
    if (this.lifespan.ended) return;
    const link = this.link;
    if (link.receive()) this.#accept(link.result);
    link.send();
  }

  /** Runs the listeners. A call from inside one runs no other, so that events keep their order. */
  deliver(): void {
    const queue = this.#queue;
    if (queue.length === 0 || this.#delivering) return;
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

  /** Asks the engine for something as it is after the last `submit`. Answers come in the order of their calls. */
  query(view: number, call: 'inspect' | 'save'): Promise<unknown> {
    const ticket = this.nextId();
    this.link.log.callNow(view, { call, ticket });
    return new Promise((resolve, reject) => {
      this.#queries.set(ticket, resolve);
      this.until(() => !this.#queries.has(ticket)).catch(reject);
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

  #receive(event: WireEvent): void {
    if (event.type !== 'answer') return this.report(event);
    this.#queries.get(event.ticket!)!(event.answer);
    this.#queries.delete(event.ticket!);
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
    if (event.type === 'destroyed' && camera && !camera.standing) {
      this.cameras.delete(handle!);
      camera.end();
    }
    this.listeners.emit({
      ...event,
      ...(view !== undefined && { view: this.viewsById.get(view)?.owner }),
      ...(camera && { handle: camera }),
    } as CameraEvents[keyof CameraEvents]);
  }
}
