import type { ColliderCall } from '../../../../shared/colliders.js';
import type { CameraDefinition } from '../../../../shared/definition.js';
import { fail } from '../../../../shared/errors.js';
import { storeNumber, storeNumbers } from '../../../../shared/exact-json.js';
import type { LayerCall } from '../../../../shared/layers.js';
import { LIMITS } from '../../../../shared/limits.js';
import type { ProgramCall } from '../../../../shared/programs.js';
import type { ActivateCall, Call, ParamManifest, RestoreCall, RetypeCall } from '../../../../shared/protocol.js';
import * as R from '../../../../shared/records.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import { fromWords, isStruct, type Value } from '../../../../shared/values.js';
import { readJson } from '../../../../shared/words.js';
import type { Recorder, Recording } from './api.js';
import type { KnownType } from '../../core/camera-types.js';
import { captureState } from './capture-state.js';
import type { Core } from '../../core/core.js';
import {
  POINTER_PARTS,
  RECORDING_VERSION,
  toBase64,
  type RecordedCall,
  type RecordedFrame,
  type RecordingFile,
} from './recording-format.js';
import { snapshotOf } from './snapshot.js';

/** A call, or the way to make it. Geometry is encoded only at the end, when a pause does no harm. */
type Entry = RecordedCall | (() => RecordedCall);

/** Reads each frame's packet back into the calls that made it. */
export class Tape implements Recorder {
  readonly #core: Core;
  readonly #options: RecordingFile['options'];
  readonly #start: Entry[] = [];
  readonly #frames: (Omit<RecordedFrame, 'calls'> & { calls: Entry[] })[] = [];
  /** Restores since the last frame. */
  readonly #early: Entry[] = [];
  /** What a replay will have by now: the type under each name, and the colliders with their geometries. */
  readonly #types: Map<string, KnownType>;
  readonly #colliders = new Set<number>();
  readonly #geometries = new Set<number>();
  #file: Recording | undefined;

  static async start(core: Core): Promise<Recorder> {
    if (core.recorder) fail('record', 'a recording is already running; stop it first');
    const tape = (core.recorder = new Tape(core));
    try {
      const capture = await captureState(core);
      const { views, targets } = capture.state;
      const instances = views.flatMap(({ cameras }) =>
        cameras.flatMap((each) => ('template' in each ? [] : each.handle)),
      );
      tape.#start.push({
        call: 'restore',
        snapshot: snapshotOf(capture, core),
        views: capture.state.viewIds,
        instances,
        layers: views.flatMap(({ layers = [] }) => layers.map(({ handle }) => handle)),
        targets: targets.map(({ id }) => [id, id]),
      });
    } catch (error) {
      core.recorder = null;
      throw error;
    }
    return { stop: () => tape.stop() };
  }

  private constructor(core: Core) {
    const { contexts, realTime = [], patches, blends, lens } = core.config;
    this.#core = core;
    this.#types = new Map(core.types.byName);
    const cameras = Object.fromEntries(Array.from(this.#types, ([name, type]) => [name, type.definition]));
    this.#options = {
      contexts,
      clocks: Object.fromEntries(realTime.map((name) => [name, 'real'])),
      cameras,
      ...(patches !== undefined && { patches }),
      blends,
      lens,
    };
    if (core.shakeScale !== 1) this.#start.push({ call: 'setShakeScale', scale: core.shakeScale });
    for (const call of core.colliders?.placingCalls() ?? []) this.#noteCollider(call, this.#start);
  }

  /** @param merged Whether the packet has taken in the one before it. */
  noteFrame(words: Float64Array, packet: number, merged: boolean): void {
    const { x, y, z, shifted } = this.#core.origin;
    const calls = this.#early.splice(0);
    if (merged) calls.unshift(...(this.#frames.pop()?.calls.filter(isBetweenFrames) ?? []));
    for (let at = packet + R.PACKET_HEADER; at < packet + words[packet]; at += words[at]) {
      const payload = words.subarray(at + R.COMMAND_HEADER, at + words[at + R.COMMAND_SIZE]);
      this.#noteCommand(
        words[at + R.COMMAND_OP],
        words[at + R.COMMAND_VIEW],
        words[at + R.COMMAND_KEY],
        payload,
        calls,
      );
    }
    const [frame, dt, realDt] = [R.PACKET_FRAME, R.PACKET_DT, R.PACKET_REAL_DT].map((field) => words[packet + field]);
    this.#frames.push({ frame, dt, realDt, ...(shifted && { origin: [x, y, z] }), calls });
  }

  noteRestore(snapshot: unknown, { viewIds, instances, layers, targets }: RestoreCall): void {
    for (const type of this.#core.types.byName.values()) this.#noteType(type, this.#early);
    const pairs = targets.map(({ stored, id }): [number, number] => [stored, id]);
    this.#early.push({
      call: 'restore',
      snapshot,
      views: viewIds,
      instances: instances.flat().flatMap(({ handle }) => handle || []),
      layers: layers.flat(),
      targets: pairs,
    });
  }

  stop(): Recording {
    if (this.#core.recorder === this) this.#core.recorder = null;
    const make = (entries: Entry[]): RecordedCall[] =>
      entries.map((entry) => (typeof entry === 'function' ? entry() : entry));
    const frames = this.#frames.splice(0).map((frame) => ({ ...frame, calls: make(frame.calls) }));
    const file: RecordingFile = {
      format: 'dollygrip-recording',
      version: RECORDING_VERSION,
      options: structuredClone(this.#options),
      start: make(this.#start.splice(0)),
      frameCount: frames.length,
      frames,
    };
    return (this.#file ??= file);
  }

  #noteCommand(op: number, view: number, key: number, payload: Float64Array, calls: Entry[]): void {
    if (op === R.OP_CALL) this.#noteCall(view, readJson(payload, 0) as Call, calls);
    else if (op === R.OP_TARGET) calls.push({ call: 'move', target: key, transform: storeNumbers(payload) });
    else if (op === R.OP_WARP) calls.push({ call: 'warp', target: key });
    else if (op === R.OP_LOOK) calls.push({ call: 'look', view, turn: storeNumbers(payload) });
    else if (op === R.OP_POINTER) calls.push(pointCall(view, storeNumbers(payload)));
    else if (op === R.OP_ASPECT) calls.push({ call: 'setViewport', view, aspect: payload[0] });
    else if (op === R.OP_COLLIDER) calls.push({ call: 'moveCollider', collider: key, matrix: Array.from(payload) });
    else if (op === R.OP_SET) {
      const instance = Math.floor(key / LIMITS.parameters);
      const { cameras, layers } = this.#core;
      const shape = (cameras.get(instance) ?? layers.get(instance)?.values)?.type.params[key % LIMITS.parameters];
      if (!shape) return;
      calls.push({
        call: 'set',
        instance,
        param: shape.name,
        value: isStruct(shape.type) ? readJson(payload, 0) : storeValue(fromWords(shape, payload)),
      });
    }
  }

  #noteCall(view: number, call: Call, calls: Entry[]): void {
    if (call.call === 'activate') {
      this.#noteActivation(view, call, calls);
    } else if (call.call === 'select' || call.call === 'playSequence') {
      this.#noteProgram(view, call, calls);
    } else if (call.call === 'retype') {
      this.#noteRetype(call, calls);
    } else if (call.call === 'steer') {
      calls.push({ call: 'steer', instance: call.handle, steer: call.steer });
    } else if (call.call === 'addLayer') {
      calls.push(this.#layerCall(view, call));
    } else if (call.call === 'removeLayer') {
      calls.push({ call: 'removeLayer', instance: call.handle });
    } else if (call.call === 'pop') {
      calls.push({
        call: 'pop',
        view,
        options: defined({ context: call.context, transition: call.transition && definitionOf(call.transition) }),
      });
    } else if (call.call === 'addView' || call.call === 'removeView') {
      calls.push({ call: call.call, view });
    } else if (call.call === 'release' || call.call === 'impulse' || call.call === 'setShakeScale') {
      calls.push(call);
    } else if ('collider' in call) {
      this.#noteCollider(call, calls);
    }
  }

  #noteActivation(view: number, call: ActivateCall, calls: Entry[]): void {
    const { handle, context, lifetime, freezeSource, transition } = call;
    const type = this.#typeOf(call);
    this.#noteType(type, calls);
    const params = byName(type.params, call.params);
    const variables = byName(type.variables, call.variables);
    const options = defined({
      params,
      variables,
      context,
      lifetime,
      freezeSource,
      transition: transition && definitionOf(transition),
    });
    calls.push({ call: 'activate', view, instance: handle, camera: type.name, options });
  }

  #noteProgram(view: number, { call, spec, cameras }: ProgramCall, calls: Entry[]): void {
    const options = { ...(spec as Record<string, object[]>), context: cameras[0].context } as Record<string, unknown>;
    const list = call === 'select' ? 'rules' : 'shots';
    options[list] = cameras.map((each, i) => {
      const type = this.#typeOf(each);
      this.#noteType(type, calls);
      return { ...(options[list] as object[])[i], camera: type.name, params: byName(type.params, each.params) };
    });
    calls.push({ call, view, instances: cameras.map(({ handle }) => handle), options });
  }

  #layerCall(view: number, { handle, kind, name, settings, ...values }: LayerCall): RecordedCall {
    const type = this.#core.types.layers[kind][name];
    const [params, variables] = (['params', 'variables'] as const).map((key) => byName(type[key], values[key]));
    const own = { modifier: { node: name, inputs: params }, patch: { params, variables }, action: {} }[kind];
    const goal = kind === 'action' && { goal: params };
    return { call: 'addLayer', view, instance: handle, kind, name, options: { ...settings, ...own }, ...goal };
  }

  /** A live `define` later in the same frame may have given the camera another. */
  #typeOf({ handle, type: id }: Pick<ActivateCall, 'handle' | 'type'>): KnownType {
    const { types, cameras } = this.#core;
    return (types.replaced.find(({ type }) => type.id === id) ?? cameras.get(handle)!).type;
  }

  #noteRetype({ type: id, cameras }: RetypeCall, calls: Entry[]): void {
    const type = this.#typeOf({ handle: 0, type: id });
    const definition = structuredClone(type.definition) as CameraDefinition;
    this.#types.set(type.name, type);
    calls.push({ call: 'define', camera: type.name, definition, live: true });
    // The call took in this frame's `set` calls. And a replay starts by a restore, to which defaults are given values.
    for (const { handle, params } of cameras) {
      type.params.forEach(({ name, type: kind }, i) => {
        const value = (params[i] ?? definition.params![name].default ?? null) as Value | null;
        if (value === null) return;
        calls.push({ call: 'set', instance: handle, param: name, value: isStruct(kind) ? value : storeValue(value) });
      });
    }
  }

  #noteType(type: KnownType, calls: Entry[]): void {
    if (this.#types.get(type.name) === type) return;
    this.#types.set(type.name, type);
    calls.push({ call: 'define', camera: type.name, definition: structuredClone(type.definition) });
  }

  #noteCollider(call: ColliderCall, calls: Entry[]): void {
    const { collider } = call;
    if (call.call === 'removeCollider') for (const id of call.geometries) this.#geometries.delete(id);
    if (call.call === 'addCollider') {
      const contents = this.#core.colliders!.contentsOf(collider);
      if (!contents || this.#colliders.has(collider)) return;
      this.#colliders.add(collider);
      const missing = contents.geometries.filter(([id]) => !this.#geometries.has(id) && this.#geometries.add(id));
      calls.push(() => ({
        call: 'buildCollider',
        collider,
        geometries: missing.map(([id, data]) => [
          id,
          'positions' in data
            ? { positions: toBase64(data.positions), index: data.index && toBase64(data.index) }
            : { ...data },
        ]),
        parts: toBase64(contents.data.parts),
        matrices: toBase64(contents.data.matrices),
      }));
    }
    calls.push(call);
  }
}

function byName(shapes: ParamManifest[], values: (Value | null)[]): object {
  return Object.fromEntries(shapes.flatMap(({ name }, i) => (values[i] === null ? [] : [[name, values[i]]])));
}

function pointCall(view: number, record: unknown[]): RecordedCall {
  const parts = Object.fromEntries(POINTER_PARTS.map(([name, size]) => [name, record.splice(0, size)]));
  return { call: 'point', view, ...parts } as RecordedCall;
}

function storeValue(value: Value): unknown {
  return typeof value === 'number' ? storeNumber(value) : Array.isArray(value) ? storeNumbers(value) : value;
}

function defined(options: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** A frame that can merge has no calls of its own, but may follow a restore. */
function isBetweenFrames(entry: Entry): boolean {
  return typeof entry !== 'function' && (entry.call === 'restore' || entry.call === 'define');
}
