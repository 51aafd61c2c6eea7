import { LIMITS } from '../../../shared/limits.js';
import type { Call, EngineConfig, RetypeCall } from '../../../shared/protocol.js';
import * as R from '../../../shared/records.js';
import { readJson, Words } from '../../../shared/words.js';
import type { Catalog } from './authoring/catalog.js';
import { Library } from './compile/library.js';
import { Teleport } from './pose/teleport.js';
import { restore } from './state/restore.js';
import { saveState } from './state/save.js';
import type { Camera } from './tree/camera.js';
import { Runtime } from './runtime.js';
import { View } from './view.js';
import { Watches } from './watches.js';

const teleport = new Teleport();

/** Turns a stream of packets into results and events. It is the same on every transport, and reads no clock. */
export class Engine {
  readonly runtime: Runtime;
  /** The host appends packets here, whole or in parts. */
  readonly inbox: Words = new Words();
  /** Oldest first. */
  readonly views: View[] = [];
  /** What a handle names: a camera, a template or a patch. */
  readonly cameras = new Map<number, Camera>();
  readonly watches: Watches;
  /** Where the last packet that was evaluated ends in the stream of packets. */
  evaluated = 0;
  /** Seconds of the frame in hand. */
  #gameDt = 0.5;
  #realDt = 0.5;
  /** Where the last packet that removed geometry ends. */
  removedAt = 0;
  /** Whether whole packets wait in the inbox. */
  behind = false;

  constructor(catalog: Catalog, config: EngineConfig) {
    this.runtime = new Runtime(new Library(catalog, config), config);
    this.watches = new Watches(this.runtime);
    this.view(0);
  }

  /** Evaluates the whole packets in the inbox, in order. If `pause` says so between two, it stops and is `behind`. */
  advance(pause?: () => boolean): void {
    const { data, length } = this.inbox;
    let at = 0;
    this.behind = false;
    while (at < length) {
      const end = at + (data[at + R.PACKET_SIZE] | 0);
      if (end > length || (this.behind = at > 0 && pause !== undefined && pause())) break;
      this.#evaluate(data, at, end);
      at = end;
    }
    this.inbox.remove(0, at);
  }

  /** Writes the state after the last `advance`, and returns how many words that took. */
  writeResult(words: Float64Array): number {
    const views = this.views;
    // There are more only between a restore that adds views and the frame that removes others.
    const count = Math.min(views.length, LIMITS.views);
    words[R.RESULT_EVALUATED] = this.evaluated;
    words[R.RESULT_RECEIVED] = this.evaluated + (this.behind ? 0 : this.inbox.length);
    words[R.RESULT_FRAME] = this.runtime.frame;
    words[R.RESULT_EVENTS] = this.runtime.outbox.count;
    words[R.RESULT_VIEWS] = count;
    for (let i = 0; i < count; i++) views[i].write(words, R.RESULT_HEADER + i * R.VIEW_WORDS);
    const first = R.RESULT_HEADER + count * R.VIEW_WORDS;
    let at = this.watches.write(words, first);
    for (let i = 0; i < count; i++) at = views[i].programs.write(words, at);
    words[R.RESULT_WATCHES] = (at - first) / R.WATCH_WORDS;
    return (words[R.RESULT_SIZE] = at);
  }

  #evaluate(words: Float64Array, packet: number, end: number): void {
    const frame = words[packet + R.PACKET_FRAME] | 0;
    const first = packet + R.PACKET_HEADER;
    const { outbox } = this.runtime;
    outbox.packet = this.evaluated += end - packet;
    outbox.raised = 0;
    if (frame !== 0) this.runtime.frame = frame;
    this.#gameDt = words[packet + R.PACKET_DT];
    this.#realDt = words[packet + R.PACKET_REAL_DT];
    // Targets move first, wherever their commands stand in the packet.
    for (let at = first; at < end; at += words[at + R.COMMAND_SIZE] | 0) this.#moveTarget(words, at);
    for (let at = first; at < end; at += words[at + R.COMMAND_SIZE] | 0) this.#command(words, at);
    if (frame !== 0) for (let i = 0; i < this.views.length; i++) this.#timed(this.views[i]).evaluate();
    this.watches.sendChangedStructs();
  }

  #timed(view: View): View {
    view.tick.gameDt = this.#gameDt;
    view.tick.realDt = this.#realDt;
    return view;
  }

  #moveTarget(words: Float64Array, at: number): void {
    const op = words[at + R.COMMAND_OP];
    const id = words[at + R.COMMAND_KEY] | 0;
    const targets = this.runtime.targets;
    if (op === R.OP_TARGET) targets.place(id, words, at + R.COMMAND_HEADER);
    const warped = op === R.OP_WARP && targets.get(id);
    if (!warped) return;
    warped.warpedAt = this.runtime.frame;
    for (const view of this.views) view.carry(teleport.measure(warped.before, 0, warped));
  }

  #command(words: Float64Array, at: number): void {
    const op = words[at + R.COMMAND_OP];
    const id = words[at + R.COMMAND_VIEW] | 0;
    const payload = at + R.COMMAND_HEADER;
    if (op === R.OP_LOOK) {
      const { input } = this.view(id).tick;
      input.yaw += words[payload];
      input.pitch += words[payload + 1];
    } else if (op === R.OP_POINTER) {
      this.view(id).tick.input.readPointer(words, payload);
    } else if (op === R.OP_SET) {
      const key = words[at + R.COMMAND_KEY];
      const camera = this.cameras.get((key / LIMITS.parameters) | 0);
      camera?.setParam(key & (LIMITS.parameters - 1), words, payload);
    } else if (op === R.OP_COLLIDER) {
      this.runtime.world!.move(words[at + R.COMMAND_KEY] | 0, words, payload);
    } else if (op === R.OP_ASPECT) {
      this.view(id).tick.aspect = words[payload];
    } else if (op === R.OP_CALL) {
      const call = readJson(words, payload) as Call;
      // These may name a view that has been removed, or an `inspect` one that is not there yet.
      if (call.call === 'inspect') this.#inspect(id, call.ticket);
      else this.#call(this.view(call.call === 'watch' ? 0 : id), call);
    }
  }

  /** A view comes to be when it is first named. None is named after its removal. */
  view(id: number): View {
    const views = this.views;
    for (let i = 0; i < views.length; i++) if (views[i].id === id) return views[i];
    const view = new View(id, this.runtime, this.#onDestroy);
    if (views.length > 0) view.tick.shakes.scale = views[0].tick.shakes.scale;
    views.push(view);
    return view;
  }

  readonly #onDestroy = (camera: Camera): void => {
    if (camera.template) return;
    this.cameras.delete(camera.handle);
    this.watches.drop(camera);
  };

  #inspect(id: number, ticket: number): void {
    const view = this.views.find((each) => each.id === id) ?? new View(id, this.runtime, this.#onDestroy);
    this.runtime.emit({ type: 'answer', ticket, answer: { ...view.stack.inspect(), ...view.layers.inspect() } });
  }

  /** Learns the handles of cameras that did not come by an `activate` call. */
  noteCameras(): void {
    for (const { stack, programs, layers } of this.views) {
      for (const camera of [...stack.cameras, ...programs.templates, ...layers.cameras])
        this.cameras.set(camera.handle, camera);
    }
  }

  #retype(call: RetypeCall): void {
    const type = this.runtime.library.cameras.get(call.type)!;
    for (const { stack, programs, tick } of this.views) {
      for (const camera of [...stack.cameras, ...programs.templates]) {
        const values = call.cameras.find(({ handle }) => handle === camera.handle);
        if (!values) continue;
        camera.retype(type, values, tick);
        stack.reportSkipped(camera);
      }
      for (const program of programs.list) if (!program.outcome && !program.displaced) program.retyped();
    }
    this.watches.rebind();
  }

  #call(view: View, call: Exclude<Call, { call: 'inspect' }>): void {
    switch (call.call) {
      case 'select':
      case 'playSequence':
        view.programs.begin(this.#timed(view).tick);
        view.programs.start(call);
        this.noteCameras();
        break;
      case 'steer':
        view.programs.steer(call.handle, call.steer);
        break;
      case 'activate':
        view.programs.begin(this.#timed(view).tick);
        this.cameras.set(call.handle, view.stack.activate(call));
        break;
      case 'pop':
        view.programs.begin(this.#timed(view).tick);
        view.stack.pop(call.context, call.transition);
        break;
      case 'addLayer': {
        view.programs.begin(this.#timed(view).tick);
        const layer = view.layers.add(call);
        if (layer?.kind === 'patch') this.cameras.set(call.handle, layer.camera);
        break;
      }
      case 'removeLayer':
        for (const each of this.views) each.layers.remove(call.handle);
        break;
      case 'watch': {
        // The camera may have ended before the main thread heard of it.
        const camera = this.cameras.get(call.handle);
        if (camera) this.watches.add(call.watch, camera, call.name);
        break;
      }
      case 'impulse':
        for (const each of this.views) each.tick.shakes.add(call.options);
        break;
      case 'setShakeScale':
        for (const each of this.views) each.tick.shakes.scale = call.scale;
        break;
      case 'release':
        this.runtime.targets.release(call.target);
        break;
      case 'retype':
        this.#retype(call);
        break;
      case 'dropType':
        this.runtime.library.cameras.delete(call.type);
        break;
      case 'addCollider':
      case 'moveCollider':
      case 'removeCollider':
      case 'ownParts':
        this.runtime.world?.call(call);
        if (call.call === 'removeCollider' && call.geometries.length > 0) this.removedAt = this.evaluated;
        break;
      case 'restore':
        restore(
          call,
          call.viewIds.map((each) => this.view(each)),
          this.runtime,
        );
        this.noteCameras();
        break;
      case 'save':
        this.runtime.emit({ type: 'answer', ticket: call.ticket, answer: saveState(this.views, this.runtime) });
        break;
      case 'removeView':
        view.end();
        this.views.splice(this.views.indexOf(view), 1);
        this.runtime.emit({ type: 'viewRemoved', view: view.id });
        break;
      case 'addView':
        break;
    }
  }
}
