import { CALLS, type Call } from '../../../../shared/calls.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import { checkList, checkRecord, describe, fail, isRecord, mismatch, own } from '../../../../shared/errors.js';
import { readNumber, readNumbers } from '../../../../shared/exact-json.js';
import { GAME_LENS, isGameLens } from '../../../../shared/game-lens.js';
import { LAYER_FEATURES } from '../../../../shared/layers.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import type { CameraHandle } from '../../core/api/handles.js';
import type { AddedView, CameraService, CameraView } from '../../api.js';
import type { Core } from '../../core/core.js';
import type { KnownType } from '../../core/camera-types.js';
import { definitionsOf } from '../../core/definitions.js';
import { MANAGER_KINDS } from '../directing/check-manager.js';
import { Directing } from '../directing/index.js';
import { managerOf, type LiveManager } from '../directing/live-manager.js';
import { reviseTo } from '../directing/revision.js';
import { loadNaming } from '../directing/stored-naming.js';
import { followDefinitions, redefine } from '../redefining/redefine.js';
import { withChanges } from './definition-changes.js';
import { Layers } from '../layers/index.js';
import type { LiveLayer } from '../layers/live-layer.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { checkStep, type Tracked } from '../../core/targets.js';
import type { ViewState } from '../../core/view-state.js';
import type { Service } from '../../core/service.js';
import type { ColliderBuild } from './collider-build.js';
import { POINTER_PARTS, type RecordedCall } from './recording-format.js';
import { ReplayColliders } from './replay-colliders.js';
import { restore, type FindTarget } from './restore.js';

/** Makes a recording's calls on a service, whose own checks then stand guard over the file. */
export class Player {
  /**
   * Whether the service has other definitions than were recorded. Recorded edits are then left out, and selections and
   * sequences that were started by name take the service's definitions.
   */
  edited = false;
  readonly #service: CameraService;
  readonly #core: Core;
  readonly #colliders: ReplayColliders;
  readonly #targets = new Map<number, Tracked>();
  readonly #moved = new WeakSet<Tracked>();
  readonly #views = new Map<number, ViewState>();
  readonly #layers = new Map<number, LiveLayer>();
  readonly #instances = new Map<number, CameraHandle>();
  /** By the instance of any rule or shot that each has had. */
  readonly #managers = new Map<number, LiveManager>();

  constructor(core: Core, colliders: ReplayColliders = new ReplayColliders(core)) {
    this.#service = core.views[0].owner as CameraService;
    this.#core = core;
    this.#views.set(0, core.views[0]);
    this.#colliders = colliders;
  }

  /**
   * The number by which the recording knows each target, camera and layer that it has named so far. A rule or a shot that
   * an edit has added gets a negative one.
   */
  recordedIds(): Map<Tracked | CameraHandle, number> {
    const layers = Array.from(this.#layers, ([id, { values }]) => [id, values] as const);
    const ids = new Map([...this.#targets, ...this.#instances, ...layers].map(([id, handle]) => [handle, id]));
    for (const [id, handle] of this.#core.cameras.byHandle) if (!ids.has(handle)) ids.set(handle, -id);
    return ids;
  }

  /** For an `edited` player that starts from a capture of this one: the calls that give it each manager's other numbers. */
  aliasCalls(): RecordedCall[] {
    const ids = this.recordedIds();
    return [...this.#managers].flatMap(([id, { alive, handles }]) =>
      this.edited && alive ? { call: 'revise', instance: ids.get(handles[0])!, instances: [id], options: {} } : [],
    );
  }

  /** The camera that the recording knows by this number, or the parameters of such a layer. */
  instance(id: number): LiveCamera | undefined {
    return this.#layers.get(id)?.values ?? (this.#instances.get(id) as LiveCamera | undefined);
  }

  /** Returns a promise if the call takes time. */
  play(call: RecordedCall | ColliderBuild): Promise<unknown> | void {
    switch (call.call) {
      case 'define':
        return this.#service.define(call.camera, call.definition as never, { live: call.live });
      case 'activate':
        return this.#activate(call);
      case 'select':
      case 'playSequence':
        return this.#startManager(call);
      case 'redefine':
        return this.#redefine(call);
      case 'revise':
        return this.#revise(call);
      case 'steer':
        return this.#steer(call);
      case 'addView':
        return this.#addView(call.view);
      case 'removeView':
        return (
          call.view === 0 ? fail('view', 'the first cannot be removed') : (this.#view(call) as AddedView)
        ).remove();
      case 'addLayer':
        return this.#addLayer(call);
      case 'removeLayer':
        return this.#layers.get(call.instance)?.remove();
      case 'pop':
        return this.#view(call).pop({
          ...call.options,
          transition: this.#transition(call.options?.transition),
        } as never);
      case 'set':
        return this.#set(call);
      case 'look':
        return this.#view(call).look(...(readNumbers(call.turn, 2, 'turn') as [number, number]));
      case 'point':
        return this.#viewState(call.view).pointer.replay(
          POINTER_PARTS.flatMap(([name, size]) => readNumbers(call[name], size, name)),
        );
      case 'setViewport':
        return this.#view(call).setViewport(call.aspect, 1);
      case 'gameLens': {
        const lens = Float64Array.from(readNumbers(call.lens, GAME_LENS.size, 'lens'));
        return isGameLens(lens) ? this.#viewState(call.view).lens.report(lens) : fail('lens', 'this is not a lens');
      }
      case 'move':
        return this.#move(this.#target(call.target), call.transform);
      case 'warp':
        return this.#target(call.target).warp();
      case 'release':
        return this.#target(call.target).release();
      case 'describeTarget':
        return this.#describe(call);
      case 'restore':
        return this.#restore(call);
      case 'buildCollider':
        return this.#colliders.build(call);
      case 'addCollider':
      case 'moveCollider':
      case 'removeCollider':
      case 'ownParts':
        return this.#colliders.call(call, (id) => this.#target(id).id);
      default:
        return this.#sendPlain(call);
    }
  }

  /** For a call that the table of calls can check by itself. */
  #sendPlain({ view = 0, ...call }: Call & { view?: number }): void {
    if (!own(CALLS, call.call)?.check) fail('call', `there is no call ${describe(call.call)}`);
    this.#core.sender.send(call, this.#viewState(view).id);
  }

  #view({ view }: { view: number }): CameraView {
    return this.#viewState(view).owner as CameraView;
  }

  #viewState(view: number): ViewState {
    return this.#views.get(view) ?? fail('view', `there is no view ${describe(view)}`);
  }

  /** It gets the id that it had in the game. A restore may have added it already. */
  #addView(view: number): void {
    if (this.#views.has(readNumber(view, 'view'))) return;
    if (view !== (view | 0) || view < 0) mismatch('view', 'a whole number, 0 or more', view);
    (this.#service as unknown as Service).addViewAs(view);
    this.#views.set(view, this.#core.views.at(-1)!);
  }

  /** A target comes to be when it is first named. */
  #target(id: number): Tracked {
    if (!this.#targets.has(readNumber(id, 'target'))) {
      const body = { position: { x: NaN, y: NaN, z: NaN }, quaternion: { x: 0, y: 0, z: 0, w: 1 } };
      const target = this.#core.targets.track(body);
      // One that the recorded engine had no place for was reported there, or had been released.
      target.warned = true;
      this.#targets.set(id, target);
    }
    return this.#targets.get(id)!;
  }

  #describe({ target: id, step, platform, seat }: Call<'describeTarget'>): void {
    const target = this.#target(id);
    checkStep(step, 'step');
    target.step = step;
    const place = seat === null ? null : readNumbers(seat, TRANSFORM_WORDS, 'seat');
    this.#core.targets.describe(target, platform === 0 ? null : this.#target(platform), place);
  }

  #move(target: Tracked, transform: unknown): void {
    // The game may have sent it for longer than a camera here uses it.
    if (!this.#moved.has(target)) this.#core.targets.use(target.id);
    this.#moved.add(target);
    const { source } = target;
    if (!source || checkList(transform, 'transform')[0] === 'NaN') return;
    const [x, y, z, qx, qy, qz, w] = readNumbers(transform, TRANSFORM_WORDS, 'transform');
    Object.assign(source.position, { x, y, z });
    Object.assign(source.quaternion!, { x: qx, y: qy, z: qz, w });
  }

  #set({ instance, param, value }: RecordedCall & { call: 'set' }): void {
    const set = (handle: LiveCamera | undefined): void => {
      const shape = handle?.type.params.find(({ name }) => name === param);
      if (shape || !this.edited) handle?.set(param, this.#value(shape, value));
    };
    set(this.instance(instance));
    const manager = this.edited && this.#managers.get(instance);
    if (!manager || !manager.naming) return;
    // The game's `set` would also have reached the rules or shots that have been added since.
    const ids = this.recordedIds();
    for (const handle of manager.handles) if (ids.get(handle)! < 0) set(handle);
  }

  #activate(call: RecordedCall & { call: 'activate' }): void {
    const type = this.#core.types.find(call.camera, 'activate');
    const options = checkRecord(call.options, 'options');
    const given = {
      ...options,
      params: this.#values(type.params, options.params, 'params'),
      variables: this.#values(type.variables, options.variables, 'variables'),
      transition: this.#transition(options.transition),
    };
    for (const [instance, handle] of this.#instances) if (!handle.alive) this.#instances.delete(instance);
    this.#instances.set(call.instance, this.#view(call).activate(type.name, given as never));
  }

  #startManager(call: RecordedCall & { call: 'select' | 'playSequence' }): void {
    const instances = checkList(call.instances, 'instances') as number[];
    const options = this.#managerOptions(call.call, call.options);
    const manager = this.#core.hooks.find(Directing).start(this.#viewState(call.view), call.call, options);
    manager.naming = loadNaming(call);
    this.#noteManager(manager, instances);
    if (this.edited) followDefinitions(this.#core);
  }

  #redefine({ changes, values }: RecordedCall & { call: 'redefine' }): Promise<void> | void {
    if (this.edited) return;
    const recorded = checkList(values, 'values').flatMap((each) => {
      const { instance, params } = checkRecord(each, 'values');
      const camera = this.instance(instance as number);
      return camera ? [[camera, (type: KnownType) => this.#values(type.params, params, 'params')] as const] : [];
    });
    return redefine(this.#core, withChanges(definitionsOf(this.#core), changes), new Map(recorded));
  }

  #revise(call: RecordedCall & { call: 'revise' }): void {
    const instances = checkList(call.instances, 'instances') as number[];
    const manager = this.#managers.get(call.instance);
    if (!manager?.alive) return;
    if (this.edited) return instances.forEach((id) => this.#managers.set(id, manager));
    const kept = instances.map((id) => this.instance(id));
    reviseTo(this.#core, manager, this.#managerOptions(manager.call.call, call.options), kept);
    this.#noteManager(manager, instances);
  }

  #noteManager(manager: LiveManager, instances: number[]): void {
    for (const [id, each] of this.#managers) if (!each.alive) this.#managers.delete(id);
    manager.handles.forEach((handle, i) => {
      this.#instances.set(instances[i], handle);
      this.#managers.set(instances[i], manager);
    });
  }

  #managerOptions(kind: ManagerKind, stored: unknown): object {
    const options = { ...checkRecord(stored, 'options') };
    const { list } = MANAGER_KINDS[kind];
    for (const key of ['transition', 'exit']) if (key in options) options[key] = this.#transition(options[key]);
    if ('subject' in options) options.subject = this.#value({ type: 'target' }, options.subject);
    options[list] = checkList(options[list], list).map((each) => {
      const entry = checkRecord(each, list);
      const params = this.#values(this.#core.types.find(entry.camera, list).params, entry.params, 'params');
      return { ...entry, params, transition: this.#transition(entry.transition) };
    });
    return options;
  }

  #steer({ instance, steer }: RecordedCall & { call: 'steer' }): void {
    const [verb, ...values] = checkList(steer, 'steer') as [string, ...unknown[]];
    const manager = this.#managers.get(instance);
    if (!manager) return;
    const verbs =
      manager.call.call === 'select' ? ['setState', 'setPriority', 'remove'] : ['pause', 'play', 'seek', 'skip'];
    if (!verbs.includes(verb)) fail('steer', `there is no call ${describe(verb)}`);
    (manager as unknown as Record<string, (...values: unknown[]) => void>)[verb](...values);
  }

  #addLayer({ view, instance, kind, name, goal, ...call }: RecordedCall & { call: 'addLayer' }): void {
    if (!own(LAYER_FEATURES, kind)) fail('kind', `there is no layer ${describe(kind)}`);
    const layers = this.#core.hooks.find(Layers);
    const types = layers.manifestsOf(kind);
    const { params = [], variables = [] } = own(types, name) ?? {};
    const options = { ...checkRecord(call.options, 'options') };
    for (const key of ['inputs', 'params', 'variables'].filter((each) => each in options))
      options[key] = this.#values(key === 'variables' ? variables : params, options[key], key);
    for (const [id, layer] of this.#layers) if (!layer.values.alive) this.#layers.delete(id);
    const aim = kind === 'action' ? this.#values(params, goal, 'goal') : undefined;
    this.#layers.set(instance, layers.start(this.#viewState(view), kind, name, options, aim));
  }

  async #restore(call: RecordedCall & { call: 'restore' }): Promise<void> {
    const ids = new Map(checkList(call.targets, 'targets') as [unknown, number][]);
    const views = (checkList(call.views, 'views') as number[]).map(
      (view) => (this.#addView(view), this.#viewState(view)),
    );
    const find: FindTarget = ({ id }) => (ids.has(id) ? this.#target(ids.get(id)!) : null);
    const names = checkList(call.layers ?? [], 'layers') as number[];
    const cameras = await restore(this.#core, call.snapshot, { keepOrigin: true }, find, views, (layers) =>
      layers.forEach((layer, i) => this.#layers.set(names[i], layer)),
    );
    const instances = checkList(call.instances, 'instances') as number[];
    cameras.forEach(({ handle }, i) => {
      const manager = managerOf(handle as LiveCamera);
      this.#instances.set(instances[i], handle);
      if (manager) this.#managers.set(instances[i], manager);
    });
    if (this.edited) followDefinitions(this.#core);
  }

  #values(shapes: readonly ParamManifest[], stored: unknown, path: string): object {
    const shapeOf = (name: string): ParamManifest | undefined => shapes.find((each) => each.name === name);
    const entries = Object.entries(checkRecord(stored, path));
    return Object.fromEntries(entries.map(([name, value]) => [name, this.#value(shapeOf(name), value)]));
  }

  /** Puts handles where a value has the numbers of targets. */
  #value(shape: Pick<ParamManifest, 'type'> | { type: 'transition' } | undefined, value: unknown): unknown {
    if (shape?.type === 'transition') return this.#transition(value);
    if (shape?.type === 'target') return value === 0 ? null : this.#target(value as number);
    if (shape?.type !== 'targets') return shape?.type === 'string' || shape?.type === 'choice' ? value : signed(value);
    return checkList(value, 'targets').map((each) => {
      const member = checkRecord(each, 'targets');
      return { ...member, target: this.#target(member.target as number) };
    });
  }

  #transition(stored: unknown): unknown {
    if (!isRecord(stored)) return stored;
    const inputs = own(this.#core.types.transitions, stored.type) ?? {};
    return Object.fromEntries(
      Object.entries(stored).map(([name, value]) => [name, this.#value(own(inputs, name), value)]),
    );
  }
}

function signed(value: unknown): unknown {
  return value === '-0' ? -0 : Array.isArray(value) ? value.map((part: unknown) => (part === '-0' ? -0 : part)) : value;
}
