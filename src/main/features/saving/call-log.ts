// Reads a game's calls back out of its frames, for a recording or a rewind.

import { CALLS, type Call } from '../../../../shared/calls.js';
import { storeNumber, storeNumbers } from '../../../../shared/exact-json.js';
import { LIMITS } from '../../../../shared/limits.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import type { Activation, ParamManifest, RestorePlan } from '../../../../shared/protocol.js';
import * as P from '../../../../shared/packets.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import { fromWords, isStruct, type Value } from '../../../../shared/values.js';
import type { KnownType } from '../../core/camera-types.js';
import { ColliderBuild } from './collider-build.js';
import { colliderMove } from './collider-move.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { Entry, Frame } from './frame-blocks.js';
import { Collision } from '../collision/index.js';
import { storeNaming } from '../directing/stored-naming.js';
import { Layers } from '../layers/index.js';
import { compiledNow, firstWaiting, Redefining, type Compiled } from '../redefining/index.js';
import { changesBetween, optionsOf } from './definition-changes.js';
import type { ColliderCall, RecordedCall, RecordingFile } from './recording-format.js';

/** Reads each frame's packet back into the calls that made it. Any number of these may listen to one service. */
export abstract class CallLog implements FeatureHooks {
  protected readonly unplug: () => void;
  readonly #core: Core;
  /** The newest frame is not passed on yet, because the next may merge with it. */
  protected newest: Frame | undefined;
  /** Restores since the last frame. */
  readonly #early: Entry[] = [];
  /** What a replay will have by now: the type under each name, the patches, and the colliders. */
  #types: Map<string, KnownType>;
  #patches: ReadonlyMap<string, KnownType>;
  readonly #colliders = new Set<number>();

  constructor(core: Core) {
    this.#core = core;
    const { cameras, patches } = compiledInEngine(core);
    this.#types = new Map(cameras);
    this.#patches = patches;
    this.unplug = core.hooks.add(this);
  }

  /** Takes a frame that is complete. */
  protected abstract add(frame: Frame): void;

  protected flush(): void {
    if (this.newest) this.add(this.newest);
    this.newest = undefined;
  }

  /** The options of a replay that starts now. */
  protected startOptions(): RecordingFile['options'] {
    return optionsOf(compiledInEngine(this.#core));
  }

  /** The calls that would give a replay the present state of these features, as far as a snapshot leaves that out. */
  protected startCalls(features: readonly FeatureHooks[]): Entry[] {
    const calls: Entry[] = [];
    for (const call of features.flatMap((hooks) => hooks.stateCalls?.() ?? [])) this.#noteCall(0, call, calls);
    return calls;
  }

  submitted(words: Float64Array, at: number, merged: boolean): void {
    const { x, y, z } = this.#core.origin;
    const calls = this.#early.splice(0);
    if (merged) calls.unshift(...(this.newest?.calls.filter(isBetweenFrames) ?? []));
    else this.flush();
    const packet = new P.PacketReader().open(words, at);
    while (packet.next()) this.#noteCommand(packet, calls);
    const { frame, dt, realDt } = packet;
    this.newest = { frame, dt, realDt, origin: [x, y, z], calls };
  }

  /** Reads a packet of calls that has gone ahead of the next frame. */
  noteEarlyCalls(words: Float64Array, at: number): void {
    const packet = new P.PacketReader().open(words, at);
    while (packet.next()) this.#noteCommand(packet, this.#early);
  }

  noteRestore(snapshot: unknown, { viewIds, instances, targets }: RestorePlan, layers: number[]): void {
    for (const type of this.#core.types.byName.values()) this.#noteType(type, this.#early);
    const pairs = targets.map(({ stored, id }): [number, number] => [stored, id]);
    this.#early.push({
      call: 'restore',
      snapshot,
      views: viewIds,
      instances: instances.flat().flatMap(({ handle }) => handle || []),
      layers,
      targets: pairs,
    });
  }

  #noteCommand(command: P.PacketReader, calls: Entry[]): void {
    const { op, view, key } = command;
    if (op === P.OP_CALL) return this.#noteCall(view, command.json() as Call, calls);
    const numbers = command.copyNumbers();
    if (op === P.OP_TARGET) calls.push({ call: 'move', target: key, numbers });
    else if (op === P.OP_WARP) calls.push({ call: 'warp', target: key });
    else if (op === P.OP_LOOK) calls.push({ call: 'look', view, numbers });
    else if (op === P.OP_POINTER) calls.push({ call: 'point', view, numbers });
    else if (op === P.OP_ASPECT) calls.push({ call: 'setViewport', view, numbers });
    else if (op === P.OP_LENS) calls.push({ call: 'gameLens', view, numbers });
    else if (op === P.OP_COLLIDER)
      calls.push(colliderMove(key, numbers, this.#core.hooks.find(Collision).colliders!.turnOf(key)));
    else if (op === P.OP_SET) {
      const instance = Math.floor(key / LIMITS.parameters);
      const { cameras, hooks } = this.#core;
      const camera = cameras.byHandle.get(instance) ?? hooks.find(Layers).live.get(instance)?.values;
      const shape = camera?.type.params[key % LIMITS.parameters];
      if (!shape) return;
      const set = { call: 'set', instance, param: shape.name } as const;
      if (isStruct(shape.type)) calls.push({ ...set, value: command.json() });
      else if (['boolean', 'choice', 'target'].includes(shape.type))
        calls.push({ ...set, value: fromWords(shape, numbers) });
      else calls.push({ ...set, numbers });
    }
  }

  #noteCall(view: number, call: Call, calls: Entry[]): void {
    if (call.call === 'activate') {
      this.#noteActivation(view, call, calls);
    } else if (call.call === 'select' || call.call === 'playSequence' || call.call === 'revise') {
      this.#noteManager(view, call, calls);
    } else if (call.call === 'retype') {
      this.#noteRetype(call, calls);
    } else if (call.call === 'redefine') {
      this.#noteRedefine(call, calls);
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
    } else if (call.call === 'release' || call.call === 'describeTarget' || CALLS[call.call].check) {
      calls.push({ ...call, ...(view > 0 && { view }) } as RecordedCall);
    } else if ('collider' in call) {
      this.#noteCollider(call, calls);
    }
  }

  #noteActivation(view: number, call: Activation, calls: Entry[]): void {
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

  #noteManager(view: number, call: Call<ManagerKind | 'revise'>, calls: Entry[]): void {
    const { spec, cameras } = call;
    const options = { ...(spec as Record<string, object[]>), context: cameras[0].context } as Record<string, unknown>;
    const list = 'rules' in options ? 'rules' : 'shots';
    options[list] = cameras.map((each, i) => {
      const type = this.#typeOf(each);
      this.#noteType(type, calls);
      return { ...(options[list] as object[])[i], camera: type.name, params: byName(type.params, each.params) };
    });
    const instances = cameras.map(({ handle }) => handle);
    if (call.call === 'revise') calls.push({ call: 'revise', instance: call.handle, instances, options });
    else
      calls.push({
        call: call.call,
        view,
        instances,
        options,
        ...storeNaming(this.#core.cameras.byHandle.get(instances[0])),
      });
  }

  #layerCall(view: number, { handle, kind, name, settings, ...values }: Call<'addLayer'>): RecordedCall {
    const type = kind === 'patch' ? this.#patches.get(name)! : this.#core.hooks.find(Layers).manifestsOf(kind)[name];
    const [params, variables] = (['params', 'variables'] as const).map((key) => byName(type[key], values[key]));
    const own = { modifier: { node: name, inputs: params }, patch: { params, variables }, action: {} }[kind];
    const goal = kind === 'action' && { goal: params };
    return { call: 'addLayer', view, instance: handle, kind, name, options: { ...settings, ...own }, ...goal };
  }

  /** A live `define` later in the same frame may have given the camera another. */
  #typeOf({ handle, type: id }: Pick<Activation, 'handle' | 'type'>): KnownType {
    const { types, cameras } = this.#core;
    return (types.replaced.find(({ type }) => type.id === id) ?? cameras.byHandle.get(handle)!).type;
  }

  #noteRetype({ type: id, cameras }: Call<'retype'>, calls: Entry[]): void {
    const type = this.#typeOf({ handle: 0, type: id });
    const definition = structuredClone(type.definition);
    this.#types.set(type.name, type);
    calls.push({ call: 'define', camera: type.name, definition, live: true });
    // The call took in this frame's `set` calls.
    for (const { handle, params } of cameras) {
      type.params.forEach(({ name, type: kind }, i) => {
        const value = params[i];
        if (value === null) return;
        calls.push({ call: 'set', instance: handle, param: name, value: isStruct(kind) ? value : storeValue(value) });
      });
    }
  }

  #noteRedefine({ id }: Call<'redefine'>, calls: Entry[]): void {
    const { before, after, retypings } = this.#core.hooks.find(Redefining).recent.find((each) => each.id === id)!;
    for (const type of before.cameras.values()) this.#noteType(type, calls);
    this.#types = new Map(after.cameras);
    this.#patches = after.patches;
    const values = retypings.map(({ type, call }) => ({
      instance: call.handle,
      params: byName(type.params, call.params),
    }));
    calls.push({ call: 'redefine', ...structuredClone({ changes: changesBetween(before, after), values }) });
  }

  #noteType(type: KnownType, calls: Entry[]): void {
    if (this.#types.get(type.name) === type) return;
    this.#types.set(type.name, type);
    calls.push({ call: 'define', camera: type.name, definition: structuredClone(type.definition) });
  }

  #noteCollider(call: ColliderCall, calls: Entry[]): void {
    const { collider } = call;
    if (call.call === 'removeCollider') this.#colliders.delete(collider);
    if (call.call === 'addCollider') {
      const contents = this.#core.hooks.find(Collision).colliders!.contentsOf(collider);
      if (!contents || this.#colliders.has(collider)) return;
      this.#colliders.add(collider);
      calls.push(new ColliderBuild(contents.data, contents.geometries));
    }
    calls.push(call);
  }
}

/** While a `redefine` waits for its frame, the engine still has what came before. */
function compiledInEngine(core: Core): Compiled {
  return firstWaiting(core)?.before ?? compiledNow(core);
}

function byName(shapes: ParamManifest[], values: (Value | null)[]): object {
  return Object.fromEntries(shapes.flatMap(({ name }, i) => (values[i] === null ? [] : [[name, values[i]]])));
}

function storeValue(value: Value): unknown {
  return typeof value === 'number' ? storeNumber(value) : Array.isArray(value) ? storeNumbers(value) : value;
}

function defined(options: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/** A frame that can merge has no calls of its own, but may follow a restore. */
function isBetweenFrames(entry: Entry): boolean {
  return entry.call === 'restore' || entry.call === 'define';
}
