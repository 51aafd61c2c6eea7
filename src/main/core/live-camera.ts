import { describe, fail, own, unknownName } from '../../../shared/errors.js';
import { checkLimit, LIMITS } from '../../../shared/limits.js';
import type { ActivateCall, ParamManifest } from '../../../shared/protocol.js';
import { OP_SET } from '../../../shared/records.js';
import {
  checkValue,
  fromWords,
  isStruct,
  targetsIn,
  toWords,
  VALUE_WORDS,
  widthOf,
  type Value,
} from '../../../shared/values.js';
import { copyWords } from '../../../shared/words.js';
import type { CameraHandle, Watch } from './api/handles.js';
import type { KnownType } from './camera-types.js';
import type { Core } from './core.js';
import type { LiveProgram } from '../features/directing/live-program.js';
import type { FrameLog } from './link/frame-log.js';
import { Watched } from './watch.js';

const checked = new Float64Array(VALUE_WORDS);

/** One parameter of a live camera, and the value last given to `set`. */
export class LiveParam {
  readonly shape: ParamManifest;
  readonly words: Float64Array = new Float64Array(VALUE_WORDS);
  struct: Value | null = null;
  /** The ids of the targets that it holds. */
  targets: number[];
  /** Whether it waits for the next `submit`. */
  queued = false;
  changed = false;
  /** Negative once a live `define` has replaced it: no camera has that key. */
  key: number;
  readonly #first: Value | null;
  readonly #view: number;

  constructor(shape: ParamManifest, value: Value | null, view: number, key: number) {
    this.shape = shape;
    this.#first = value;
    this.targets = value === null ? [] : targetsIn(shape, value);
    this.#view = view;
    this.key = key;
  }

  /** Null if it has never been given one. */
  get value(): Value | null {
    return this.changed ? (this.struct ?? fromWords(this.shape, this.words)) : this.#first;
  }

  write(log: FrameLog): void {
    this.queued = false;
    if (this.struct !== null) return log.jsonCommand(OP_SET, this.#view, this.key, this.struct);
    const width = widthOf(this.shape.type);
    const at = log.command(OP_SET, this.#view, this.key, width);
    copyWords(this.words, 0, width, log.words.data, at);
  }
}

/** The main thread's side of a camera instance. It lives from `activate` until `destroyed` is delivered. */
export class LiveCamera implements CameraHandle {
  /** @internal */
  type!: KnownType;
  /** @internal Whether it stands for a rule or a shot, and so outlasts the instances that it names. */
  standing = false;
  /** @internal */
  program: LiveProgram | null = null;
  readonly #core: Core;
  readonly #view: number;
  readonly #id: number;
  #call!: ActivateCall;
  #params = new Map<string, LiveParam>();
  readonly #watches = new Map<string, Watched>();
  /** The targets that its variables may hold. */
  readonly #held: number[];
  #remembers = false;
  #alive: boolean;

  /** @param also Targets to keep in use while it lives: a restored camera's state and blends may hold any. */
  constructor(core: Core, view: number, type: KnownType, call: ActivateCall, also: readonly { id: number }[] = []) {
    this.#core = core;
    this.#view = view;
    this.#id = call.handle;
    this.#alive = !core.lifespan.ended;
    this.#held = call.variables.flatMap((value, i) => (value === null ? [] : targetsIn(type.variables[i], value)));
    this.#held.push(...also.map(({ id }) => id));
    for (const id of this.#held) core.targets.use(id);
    this.setType(type, call);
  }

  /** @internal `call` has its values, in the order of that type. */
  setType(type: KnownType, call: ActivateCall): void {
    const { targets, watches } = this.#core;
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
  has(param: string): boolean {
    return this.#params.has(param);
  }

  /** @internal The call that would start it again, with its newest parameters. */
  get activation(): ActivateCall {
    return { ...this.#call, params: Array.from(this.#params.values(), ({ value }) => value), program: undefined };
  }

  set(name: string, value: unknown): void {
    if (!this.#alive) return;
    const param = this.#params.get(name) ?? this.#unknown('set', 'parameter', name, this.#params.keys());
    const { shape, words } = param;
    if (value === null && shape.required) fail(`set("${name}") on "${this.type.name}"`, 'this parameter is required');
    const { targets, changedParams, origin, link } = this.#core;
    if (!isStruct(shape.type) && toWords(shape, value, checked, targets.idOf)) {
      const retargeted = shape.type === 'target' && param.targets[0] !== checked[0];
      if (shape.type === 'point') origin.addTo(checked, 0);
      for (let i = widthOf(shape.type); i-- > 0;) if (checked[i] !== words[i] || !param.changed) link.log.stir();
      copyWords(checked, 0, VALUE_WORDS, words, 0);
      if (retargeted) this.#retarget(param, [words[0]]);
    } else {
      // This throws for a plain value, which is here only because it does not fit.
      const struct = origin.convert(
        shape,
        checkValue(shape, value, `set("${name}") on "${this.type.name}"`, targets.idOf),
      );
      link.log.stir();
      this.#retarget(param, targetsIn(shape, (param.struct = struct)));
    }
    if (!param.queued) changedParams.add(param);
  }

  watch<T>(name: string): Watch<T> {
    let watched = this.#watches.get(name);
    if (!watched) {
      const core = this.#core;
      const watchable = this.type.watchable;
      const shape = own(watchable, name);
      if (!this.#alive) return new Watched(0, shape ?? { type: 'number' }, core.targets) as Watch<T>;
      if (!shape) this.#unknown('watch', 'variable or "id.output"', name, Object.keys(watchable));
      checkLimit('watches', core.watches.size + 1, 'watch');
      core.link.log.checkRoom('watch');
      watched = new Watched(core.nextId(), shape, core.targets);
      this.#watches.set(name, watched);
      core.watches.set(watched.id, watched);
      core.link.log.call(this.#view, { call: 'watch', handle: this.#id, watch: watched.id, name });
    }
    return watched as Watch<T>;
  }

  /** @internal */
  end(): void {
    this.#alive = false;
    for (const id of this.#targets()) this.#core.targets.unuse(id);
    for (const { id } of this.#watches.values()) this.#core.watches.delete(id);
  }

  #targets(): number[] {
    return [...this.#held, ...[...this.#params.values()].flatMap((param) => param.targets)];
  }

  #retarget(param: LiveParam, ids: number[]): void {
    for (const id of ids) this.#core.targets.use(id);
    for (const id of param.targets) {
      // A `set` step may have copied the old target into a variable, which goes on reading it.
      if (this.#remembers && !this.#held.includes(id)) this.#held.push(id);
      else this.#core.targets.unuse(id);
    }
    param.targets = ids;
  }

  #unknown(call: string, kind: string, name: unknown, known: Iterable<string>): never {
    return unknownName(call, `camera "${this.type.name}" has no ${kind} ${describe(name)}`, name, known);
  }
}

/** The parameters set since the last `submit`. The list keeps its storage, which emptying an array would give up. */
export class ChangedParams {
  readonly #params: (LiveParam | null)[] = [];
  #count = 0;

  add(param: LiveParam): void {
    param.queued = param.changed = true;
    this.#params[this.#count++] = param;
  }

  write(log: FrameLog): void {
    for (let i = 0; i < this.#count; i++) {
      this.#params[i]!.write(log);
      this.#params[i] = null;
    }
    this.#count = 0;
  }
}
