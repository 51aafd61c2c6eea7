// The handles of live cameras.

import { describe, fail, own, unknownName } from '../../../shared/errors.js';
import { checkLimit, LIMITS } from '../../../shared/limits.js';
import type { Activation } from '../../../shared/protocol.js';
import { isStruct, targetsIn, toWords, VALUE_WORDS, widthOf } from '../../../shared/values.js';
import { copyWords } from '../../../shared/words.js';
import type { CameraHandle, Watch } from './api/handles.js';
import type { KnownType } from './camera-types.js';
import type { KeptValues } from './former-names.js';
import type { Lifespan } from './lifespan.js';
import type { Sender } from './link/sender.js';
import { ChangedParams, LiveParam } from './live-param.js';
import type { Targets } from './targets.js';
import { Watched } from './watch.js';

const checked = new Float64Array(VALUE_WORDS);

/** One service's live cameras, and what they share. */
export class Cameras {
  readonly byHandle = new Map<number, LiveCamera>();
  /** What takes each watch record of a result, by id. A feature may have such records too. */
  readonly watches = new Map<number, Pick<Watched, 'acceptWords' | 'acceptStruct'>>();
  readonly changedParams: ChangedParams = new ChangedParams();
  readonly sender: Sender;
  readonly targets: Targets;
  readonly lifespan: Lifespan;

  constructor(sender: Sender, targets: Targets, lifespan: Lifespan) {
    this.sender = sender;
    this.targets = targets;
    this.lifespan = lifespan;
  }

  /** Makes the handle of a camera that the engine is to start. In a view that is not `alive`, it is over at once. */
  add(view: { id: number; alive: boolean }, type: KnownType, call: Activation, held?: readonly number[]): LiveCamera {
    const camera = new LiveCamera(this, view.id, type, call, held);
    if (view.alive) this.byHandle.set(call.handle, camera);
    else camera.end();
    return camera;
  }

  end(handle: number): void {
    this.byHandle.get(handle)?.end();
    this.byHandle.delete(handle);
  }
}

/** The main thread's side of a camera instance. It lives from `activate` until `destroyed` is delivered. */
export class LiveCamera implements CameraHandle {
  /** @internal */
  type!: KnownType;
  /** @internal Whether it stands for a template, and so outlasts the instances that it names. */
  isTemplate = false;
  /** @internal The game's values for what an edit has removed from its type, in case that comes back. */
  kept: KeptValues | undefined;
  readonly #cameras: Cameras;
  readonly #view: number;
  readonly #id: number;
  #call!: Activation;
  #params = new Map<string, LiveParam>();
  readonly #watches = new Map<string, Watched>();
  /** The targets that its variables may hold. */
  readonly #held: number[];
  /** Whether it has a variable that can hold a target. */
  #remembers = false;
  #alive: boolean;

  /** @param also Targets to keep in use while it lives: a restored camera's state and blends may hold any. */
  constructor(cameras: Cameras, view: number, type: KnownType, call: Activation, also: readonly number[] = []) {
    this.#cameras = cameras;
    this.#view = view;
    this.#id = call.handle;
    this.#alive = !cameras.lifespan.ended;
    this.#held = call.variables.flatMap((value, i) => (value === null ? [] : targetsIn(type.variables[i], value)));
    this.#held.push(...also);
    for (const id of this.#held) cameras.targets.use(id);
    this.kept = type.former?.keptIn(call);
    this.setType(type, call);
  }

  /** @internal `call` has its values, in the order of that type. */
  setType(type: KnownType, call: Activation): void {
    const { targets, watches } = this.#cameras;
    const old = this.#params;
    const keys = this.#id * LIMITS.parameters;
    this.#params = new Map(
      type.params.map((shape, i) => [shape.name, new LiveParam(shape, call.params[i], this.#view, keys + i)]),
    );
    for (const param of this.#params.values()) for (const id of param.targets) targets.use(id);
    for (const param of old.values()) {
      param.key = -1;
      this.#retarget(param, []);
    }
    for (const [name, { id }] of this.#watches) {
      if (JSON.stringify(type.watchable[name]) === JSON.stringify(this.type.watchable[name])) continue;
      this.#watches.delete(name);
      watches.delete(id);
    }
    this.type = type;
    this.#call = call;
    this.#remembers = type.variables.some((variable) => variable.type === 'target' || variable.type === 'targets');
  }

  get alive(): boolean {
    return this.#alive;
  }

  /** @internal */
  get view(): number {
    return this.#view;
  }

  /** @internal */
  param(name: string): LiveParam | undefined {
    return this.#params.get(name);
  }

  /** @internal The call that would start it again, with its newest parameters. */
  get activation(): Activation {
    return { ...this.#call, params: Array.from(this.#params.values(), ({ value }) => value) };
  }

  set(name: string, value: unknown): void {
    if (!this.#alive) return;
    const param = this.#params.get(name);
    if (!param && this.type.former?.has(name)) return this.type.former.set(this, name, value);
    if (!param) this.#unknown('set', 'parameter', name, this.#params.keys());
    const { shape, words } = param;
    if (value === null && shape.required) fail(`set("${name}") on "${this.type.name}"`, 'this parameter is required');
    const { targets, changedParams, sender } = this.#cameras;
    const { origin } = targets;
    if (!isStruct(shape.type) && toWords(shape, value, checked, targets.idOf)) {
      const retargeted = shape.type === 'target' && param.targets[0] !== checked[0];
      if (shape.type === 'point') origin.addTo(checked, 0);
      for (let i = widthOf(shape.type); i-- > 0;)
        if (checked[i] !== words[i] || !param.changed) sender.log.noteChange();
      copyWords(checked, 0, VALUE_WORDS, words, 0);
      if (retargeted) this.#retarget(param, [words[0]]);
    } else {
      // This throws for a plain value, which is here only because it does not fit.
      const struct = origin.convert(
        shape,
        sender.checkValue(shape, value, `set("${name}") on "${this.type.name}"`, targets.idOf),
      );
      sender.log.noteChange();
      this.#retarget(param, targetsIn(shape, (param.struct = struct)));
    }
    if (!param.queued) changedParams.add(param);
  }

  watch<T>(name: string): Watch<T> {
    let watched = this.#watches.get(name);
    if (!watched) {
      const { sender, targets, watches } = this.#cameras;
      const watchable = this.type.watchable;
      const shape = own(watchable, name);
      if (!this.#alive) return new Watched(0, shape ?? { type: 'number' }, targets) as Watch<T>;
      if (!shape) this.#unknown('watch', 'variable or "id.output"', name, Object.keys(watchable));
      checkLimit('watches', watches.size + 1, 'watch');
      watched = new Watched(sender.nextId(), shape, targets);
      sender.send({ call: 'watch', handle: this.#id, watch: watched.id, name }, this.#view);
      this.#watches.set(name, watched);
      watches.set(watched.id, watched);
    }
    return watched as Watch<T>;
  }

  /** @internal */
  end(): void {
    this.#alive = false;
    for (const id of this.#targets()) this.#cameras.targets.unuse(id);
    for (const { id } of this.#watches.values()) this.#cameras.watches.delete(id);
  }

  #targets(): number[] {
    return [...this.#held, ...[...this.#params.values()].flatMap((param) => param.targets)];
  }

  #retarget(param: LiveParam, ids: number[]): void {
    for (const id of ids) this.#cameras.targets.use(id);
    for (const id of param.targets) {
      // A `set` step may have copied the old target into a variable, which goes on reading it.
      if (this.#remembers && !this.#held.includes(id)) this.#held.push(id);
      else this.#cameras.targets.unuse(id);
    }
    param.targets = ids;
  }

  #unknown(call: string, kind: string, name: unknown, known: Iterable<string>): never {
    return unknownName(call, `camera "${this.type.name}" has no ${kind} ${describe(name)}`, name, known);
  }
}
