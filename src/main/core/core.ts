import type { EngineConfig, Manifest, WireEvent } from '../../../shared/protocol.js';
import { WATCH_WORDS } from '../../../shared/records.js';
import { CameraTypes } from './camera-types.js';
import { Events, type GameEvent } from './events.js';
import { Hooks } from './feature.js';
import type { Lifespan } from './lifespan.js';
import { Join } from './link/join.js';
import { LateReadCheck } from './link/late-read.js';
import { Link } from './link/link.js';
import { Sender } from './link/sender.js';
import { Cameras } from './live-camera.js';
import { Meter } from './meter.js';
import { Origin } from './origin.js';
import { Targets } from './targets.js';
import type { Transport } from './transport/transport.js';
import type { ViewState } from './view-state.js';

/** The parts of one service, which its views, handles and features share. It passes results and events on to them. */
export class Core {
  /** The options that every worker starts with, and those as `redefine` has left them. `types` has the cameras. */
  readonly firstConfig: EngineConfig;
  config: EngineConfig;
  readonly lifespan: Lifespan;
  readonly hooks: Hooks = new Hooks();
  readonly events: Events = new Events((event) => this.hooks.all.forEach((hooks) => hooks.heard?.(event)));
  readonly origin: Origin = new Origin();
  readonly meter: Meter = new Meter();
  readonly link: Link;
  readonly join: Join;
  readonly sender: Sender;
  readonly types: CameraTypes;
  readonly targets: Targets;
  readonly cameras: Cameras;
  /** The live views, oldest first. */
  readonly views: ViewState[] = [];
  /** Those, and the removed ones whose last events are still to come. */
  readonly viewsById = new Map<number, ViewState>();
  /** The calls of `query` that wait for their answers, by ticket. */
  readonly #queries = new Map<number, (answer: unknown) => void>();
  #delivering = false;

  constructor(transport: Transport, manifest: Manifest, config: EngineConfig, lifespan: Lifespan) {
    const { report } = this.events;
    const link = (this.link = new Link(transport, (event) => this.#receive(event)));
    this.config = this.firstConfig = config;
    this.lifespan = lifespan;
    this.join = new Join(link, () => this.pump(), transport.kind === 'message' ? new LateReadCheck(report) : null);
    this.sender = new Sender(link.log, manifest, config, lifespan);
    this.types = new CameraTypes(manifest, config, link, this.sender);
    this.targets = new Targets(this.sender, this.origin, lifespan, report);
    this.cameras = new Cameras(this.sender, this.targets, lifespan);
  }

  /** The number of the last frame submitted. */
  get frame(): number {
    return this.link.log.frame;
  }

  /** Takes the newest result, queues its events, and sends what waits. */
  pump(): void {
    if (this.lifespan.ended) return;
    const { link } = this;
    if (link.receive()) {
      const { result, resultWords } = link;
      for (let i = 0, at = result.watchesAt; i < result.watches; i++, at += WATCH_WORDS)
        this.cameras.watches.get(resultWords[at] | 0)?.acceptWords(resultWords, at + 1);
    }
    link.send();
  }

  /** Runs the listeners. A call from inside one runs no other, so that events keep their order. */
  deliver(): void {
    const { queue } = this.events;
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
    const ticket = this.sender.nextId();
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
    for (const handle of this.cameras.byHandle.keys()) this.cameras.end(handle);
    for (const hooks of this.hooks.all) hooks.end?.();
    this.targets.releaseAll();
  }

  #receive(event: WireEvent): void {
    if (event.type !== 'answer') return this.events.report(event);
    this.#queries.get(event.ticket!)!(event.answer);
    this.#queries.delete(event.ticket!);
  }

  #dispatch(sent: WireEvent): void {
    const { view, handle, ...event } = sent;
    const own = this.hooks.all.find(({ events }) => events?.[event.type]);
    if (own) return own.events![event.type]!(sent);
    if (event.type === 'watched') return this.cameras.watches.get(event.watch!)?.acceptStruct(event.value!);
    if (event.type === 'viewRemoved') return void this.viewsById.delete(view!);
    const camera = this.cameras.byHandle.get(handle!);
    if (event.type === 'destroyed' && !camera?.isTemplate) this.cameras.end(handle!);
    this.events.emit({
      ...event,
      ...(view !== undefined && { view: this.viewsById.get(view)?.owner }),
      ...(camera && { handle: camera }),
    } as GameEvent);
  }
}
