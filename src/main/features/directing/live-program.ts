import { describe, mismatch, unknownName } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import {
  checkAmount,
  checkState,
  durationOf,
  type Outcome,
  type ProgramCall,
  type SelectionSpec,
  type SequenceSpec,
  type Steer,
} from '../../../../shared/programs.js';
import { copyWords } from '../../../../shared/words.js';
import type { SelectionHandle, SequenceHandle } from './api.js';
import type { Core } from '../../core/core.js';
import { LiveCamera } from '../../core/live-camera.js';
import { checkProgram } from './check-program.js';

/** The main thread's side of a selection or a sequence. It lives until the worker says that it has ended. */
export abstract class LiveProgram {
  readonly handles: readonly LiveCamera[];
  /** @internal Its spec is kept up to date, so that only changes are sent. */
  readonly call: ProgramCall;
  /** @internal The current rule or shot, then the time of a sequence. */
  readonly record: Float64Array = Float64Array.of(-1, 0);
  protected running = true;
  readonly #core: Core;

  constructor(core: Core, call: ProgramCall, handles: readonly LiveCamera[]) {
    this.#core = core;
    this.call = call;
    this.handles = handles;
    if (call.record) this.record.set(call.record);
    for (const handle of handles) handle.program = this;
    if (handles[0].alive) core.watches.set(call.cameras[0].handle, this);
    else this.running = false;
  }

  get alive(): boolean {
    return this.running && this.#core.viewsById.get(this.handles[0].view)?.owner.alive === true;
  }

  get current(): number {
    return this.record[0];
  }

  set(name: string, value: unknown): void {
    if (!this.alive) return;
    let found = false;
    for (let i = 0; i < this.handles.length; i++) {
      if (!this.handles[i].has(name)) continue;
      this.handles[i].set(name, value);
      found = true;
    }
    if (!found) this.#unknown(name);
  }

  /** @internal */
  acceptWords(words: Float64Array, at: number): void {
    copyWords(words, at, at + 2, this.record, 0);
  }

  /** @internal It has ended. */
  acceptStruct(_outcome: unknown): void {
    this.running = false;
    this.#core.watches.delete(this.call.cameras[0].handle);
  }

  protected steer(...steer: Steer): void {
    if (!this.alive) return;
    const { log } = this.#core.link;
    log.checkRoom(steer[0]);
    log.call(this.handles[0].view, { call: 'steer', handle: this.call.cameras[0].handle, steer });
  }

  #unknown(name: string): never {
    const names = this.handles.flatMap(({ type }) => type.params.map((param) => param.name));
    return unknownName('set', `no camera here has a parameter ${describe(name)}`, name, new Set(names));
  }
}

/** A game may give the same state or priority in every frame: only a change is sent. */
class LiveSelection extends LiveProgram implements SelectionHandle {
  setState(state: unknown): void {
    const spec = this.call.spec as SelectionSpec;
    if (state === spec.state || !this.alive) return;
    this.steer('setState', checkState(state, 'setState'));
    spec.state = state as string | null;
  }

  setPriority(index: number, priority: number): void {
    const { rules } = this.call.spec as SelectionSpec;
    if (!this.alive) return;
    if (!Number.isInteger(index) || !rules[index]) mismatch('setPriority: rule', `0 to ${rules.length - 1}`, index);
    if (priority === rules[index].priority) return;
    this.steer('setPriority', index, checkAmount(priority, 'setPriority: priority', -Infinity));
    rules[index].priority = priority;
  }

  remove(): void {
    this.steer('remove');
    this.running = false;
  }
}

class LiveSequence extends LiveProgram implements SequenceHandle {
  readonly duration: number;
  readonly finished: Promise<Outcome>;
  #resolve!: (outcome: Outcome) => void;

  constructor(core: Core, call: ProgramCall, handles: readonly LiveCamera[]) {
    super(core, call, handles);
    this.duration = durationOf((call.spec as SequenceSpec).shots);
    const ended = new Promise<Outcome>((resolve) => (this.#resolve = resolve));
    if (!this.running) this.#resolve('interrupted');
    this.finished = core.lifespan.guard(() => ended);
    // A game that does not wait for it should not hear of a dispose.
    this.finished.catch(() => {});
  }

  get time(): number {
    return this.record[1];
  }

  pause(): void {
    this.steer('pause');
  }

  play(): void {
    this.steer('play');
  }

  seek(time: number): void {
    if (this.alive) this.steer('seek', checkAmount(time, 'seek'));
  }

  skip(): void {
    this.steer('skip');
  }

  override acceptStruct(outcome: unknown): void {
    super.acceptStruct(outcome);
    if (outcome === 'finished') this.record[1] = this.duration;
    this.#resolve(outcome as Outcome);
  }
}

export function programOf(core: Core, call: ProgramCall, handles: readonly LiveCamera[]): LiveProgram {
  return new (call.call === 'select' ? LiveSelection : LiveSequence)(core, call, handles);
}

export function startProgram(core: Core, view: number, kind: ProgramCall['call'], options: unknown): LiveProgram {
  const named: { id: number }[] = [];
  const { call, types } = checkProgram(core, kind, options, (value) => {
    const id = core.targets.idOf(value);
    named.push({ id });
    return id;
  });
  const alive = core.viewsById.get(view)?.owner.alive;
  checkLimit('watches', core.watches.size + 1, kind);
  if (alive) core.link.log.checkRoom(kind);
  const handles = call.cameras.map((each, i) => {
    each.handle = core.nextId();
    const handle = new LiveCamera(core, view, types[i], each, named);
    handle.standing = true;
    if (alive) core.cameras.set(each.handle, handle);
    else handle.end();
    return handle;
  });
  if (alive) core.link.log.call(view, call);
  return programOf(core, call, handles);
}
