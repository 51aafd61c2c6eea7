import type { Call, CallHandlers } from '../../../shared/calls.js';
import { LIMITS } from '../../../shared/limits.js';
import * as P from '../../../shared/packets.js';
import type { EngineConfig, Manifest } from '../../../shared/protocol.js';
import { RESULT_HEADER, ResultHeader, VIEW_WORDS, WATCH_WORDS } from '../../../shared/records.js';
import { copyWords, Words } from '../../../shared/words.js';
import { checkCatalog, type Catalog } from './authoring/catalog.js';
import type { CameraType } from './compile/camera-type.js';
import { Library } from './compile/library.js';
import { coreCalls } from './core-calls.js';
import { withNeeds, type EngineAccess, type EngineHooks, type Feature } from './feature.js';
import { Handles } from './handles.js';
import { Teleport } from './pose/teleport.js';
import { Runtime } from './runtime.js';
import { View } from './view.js';
import { Watches } from './watches.js';

type Handler = (call: Call, view: number) => void;

const teleport = new Teleport();

const typesIn = ({ cameras, templates, cover }: View): CameraType[] => [
  ...[...cameras, ...templates].map(({ type }) => type),
  ...(cover ? typesIn(cover) : []),
];

/** Turns a stream of packets into results and events. It is the same on every transport, and reads no clock. */
export class Engine implements EngineAccess {
  readonly config: EngineConfig;
  readonly runtime: Runtime;
  /** All that the main thread needs to check calls by itself. */
  readonly manifest: Manifest;
  /** The hooks of each feature, in the order in which they were started. */
  readonly hooks: EngineHooks[];
  readonly views: View[] = [];
  readonly watches: Watches;
  readonly handles: Handles;
  /** The host appends packets here, whole or in parts. */
  readonly inbox: Words = new Words();
  /** The header of the next result. The host fills in what only it knows. */
  readonly result: ResultHeader = new ResultHeader();
  /** Whether whole packets wait in the inbox. */
  behind = false;
  readonly #packet = new P.PacketReader();
  readonly #calls: CallHandlers<[view: number]>;
  readonly #commands: NonNullable<EngineHooks['commands']>;

  constructor(catalog: Catalog, config: EngineConfig) {
    const checked = checkCatalog(catalog);
    const library = new Library(checked, config);
    this.config = config;
    this.runtime = new Runtime(library);
    this.watches = new Watches(this.runtime);
    this.handles = new Handles(this.watches);

    const features = withNeeds(checked.features as Feature[]);
    const hooks = (this.hooks = features.map((feature) => feature.start(this)));
    // The types of the start have taken the same places as ever. Later ones may have taken those over.
    library.channels = config.channels ?? library.channels;
    library.running = () => this.views.flatMap(typesIn);
    this.#calls = Object.assign(coreCalls(this), ...hooks.map(({ calls }) => calls)) as CallHandlers<[number]>;
    this.#commands = Object.assign([], ...hooks.map(({ commands }) => commands)) as Required<EngineHooks>['commands'];
    const manifests = features.map(({ name }, i) => [name, hooks[i].manifest ?? null] as const);
    this.manifest = { ...library.manifest, features: Object.fromEntries(manifests) };
    this.view(0);
  }

  /** Evaluates the whole packets in the inbox, in order. If `pause` says so between two, it stops and is `behind`. */
  advance(pause?: () => boolean): void {
    const { data, length } = this.inbox;
    let at = 0;
    this.behind = false;
    while (at < length) {
      const end = at + (data[at + P.PACKET_SIZE] | 0);
      if (end > length || (this.behind = at > 0 && pause !== undefined && pause())) break;
      this.#evaluate(data, at);
      at = end;
    }
    this.inbox.remove(0, at);
  }

  /** Writes the records of the state after the last `advance`. The caller writes `result` before them. */
  writeRecords(words: Float64Array): void {
    const { views, result, runtime } = this;
    // There are more only between a restore that adds views and the frame that removes others.
    result.views = Math.min(views.length, LIMITS.views);
    result.received = result.evaluated + (this.behind ? 0 : this.inbox.length);
    result.frame = runtime.frame;
    result.events = runtime.outbox.count;
    let at = this.watches.write(words, result.watchesAt);
    for (let i = 0; i < result.views; i++) {
      views[i].write(words, RESULT_HEADER + i * VIEW_WORDS);
      at = views[i].writeWatches(words, at);
    }
    result.watches = (at - result.watchesAt) / WATCH_WORDS;
    result.size = at;
  }

  /** A view comes to be when it is first named. No command names it after its removal. */
  view(id: number): View {
    const { views } = this;
    for (let i = 0; i < views.length; i++) if (views[i].id === id) return views[i];
    return views[views.push(this.spareView(id)) - 1];
  }

  spareView(id: number, runtime: Runtime = this.runtime): View {
    const view = new View(id, runtime, this.handles);
    for (const hooks of this.hooks) if (hooks.forView) view.hooks.push(hooks.forView(view));
    return view;
  }

  #evaluate(words: Float64Array, at: number): void {
    const { runtime, views } = this;
    const packet = this.#packet.open(words, at);
    runtime.outbox.packet = this.result.evaluated += packet.end - at;
    runtime.outbox.raised = 0;
    if (packet.frame !== 0) runtime.frame = packet.frame;
    // Targets move first, wherever their commands stand in the packet.
    while (packet.next()) this.#moveTarget(packet);
    for (packet.open(words, at); packet.next();) this.#command(packet);
    if (packet.frame !== 0) runtime.targets.advance(packet);
    for (let i = 0; packet.frame !== 0 && i < views.length; i++) this.#withTime(views[i]).evaluate();
    this.watches.sendChangedStructs();
  }

  /** Gives a view the seconds of the packet in hand. */
  #withTime(view: View): View {
    view.tick.gameDt = this.#packet.dt;
    view.tick.realDt = this.#packet.realDt;
    return view;
  }

  #moveTarget(command: P.PacketReader): void {
    const { targets, frame } = this.runtime;
    if (command.op === P.OP_TARGET) targets.place(command.key | 0, command.words, command.payload, frame);
    const warped = command.op === P.OP_WARP && targets.get(command.key | 0);
    if (!warped) return;
    warped.warpedAt = frame;
    for (const view of this.views) view.carry(teleport.measure(warped.before, 0, warped));
  }

  #command(command: P.PacketReader): void {
    const { op, view, words, payload } = command;
    if (op === P.OP_TARGET || op === P.OP_WARP) return;
    if (op === P.OP_LOOK) {
      const { input } = this.view(view).tick;
      input.yaw += words[payload];
      input.pitch += words[payload + 1];
    } else if (op === P.OP_POINTER) {
      this.view(view).tick.input.readPointer(words, payload);
    } else if (op === P.OP_SET) {
      const camera = this.handles.get((command.key / LIMITS.parameters) | 0);
      camera?.setParam(command.key & (LIMITS.parameters - 1), words, payload);
    } else if (op === P.OP_ASPECT) {
      this.view(view).tick.aspect = words[payload];
    } else if (op === P.OP_LENS) {
      const { lens } = this.view(view).tick;
      copyWords(words, payload, payload + lens.length, lens, 0);
    } else if (op === P.OP_CALL) {
      this.#call(command.json() as Call, view);
    } else {
      this.#commands[op](command);
    }
  }

  #call(call: Call, id: number): void {
    const handler = this.#calls[call.call] as Handler | undefined;
    if (handler) return handler(call, id);
    for (const view of id === P.EVERY_VIEW ? this.views : [this.view(id)]) this.#withTime(view).handle(call);
  }
}
