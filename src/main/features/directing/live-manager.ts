// The handle of a selection or a sequence.

import type { Call } from '../../../../shared/calls.js';
import type { ManagerKind, Steer } from '../../../../shared/directing.js';
import { describe, unknownName } from '../../../../shared/errors.js';
import { copyWords } from '../../../../shared/words.js';
import type { Core } from '../../core/core.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { noteGiven, type Naming } from './named.js';

const managers = new WeakMap<LiveCamera, LiveManager>();

/** The selection or sequence that a camera is a rule or a shot of. */
export function managerOf(camera: LiveCamera | undefined): LiveManager | undefined {
  return camera && managers.get(camera);
}

/** The main thread's side of a selection or a sequence. It lives until the worker says that it has ended. */
export abstract class LiveManager {
  handles: readonly LiveCamera[];
  /** @internal Its spec is kept up to date, so that only changes are sent. */
  call: Call<ManagerKind>;
  /** @internal The current rule or shot, then the time of a sequence. */
  readonly record: Float64Array = Float64Array.of(-1, 0);
  /** @internal Only if it was started by name. */
  naming: Naming | undefined;
  protected running = true;
  readonly #core: Core;

  constructor(core: Core, call: Call<ManagerKind>, handles: readonly LiveCamera[]) {
    this.#core = core;
    this.call = call;
    this.handles = handles;
    if (call.record) this.record.set(call.record);
    for (const handle of handles) managers.set(handle, this);
    if (handles[0].alive) core.cameras.watches.set(call.cameras[0].handle, this);
    else this.running = false;
  }

  get alive(): boolean {
    return this.running && this.#core.viewsById.get(this.handles[0].view)?.alive === true;
  }

  get current(): number {
    return this.record[0];
  }

  set(name: string, value: unknown): void {
    if (!this.alive) return;
    let found = false;
    for (let i = 0; i < this.handles.length; i++) {
      if (!this.handles[i].param(name) && !this.handles[i].type.former?.has(name)) continue;
      this.handles[i].set(name, value);
      found = true;
    }
    // A named one may gain or lose a camera with this parameter while the game's code stays as it is.
    if (this.naming) noteGiven(this.#core, this.naming, name, value, true);
    else if (!found) this.#unknown(name);
  }

  /**
   * @internal Takes other rules or shots. Results on their way still name it by its old first handle, which therefore
   * stays among the watches until it is retired.
   */
  revise(call: Call<ManagerKind>, handles: readonly LiveCamera[]): void {
    this.record[0] = handles.indexOf(this.handles[this.current]);
    for (const handle of this.handles) managers.delete(handle);
    for (const handle of handles) managers.set(handle, this);
    this.#core.cameras.watches.set(call.cameras[0].handle, this);
    this.call = call;
    this.handles = handles;
  }

  /** @internal */
  acceptWords(words: Float64Array, at: number): void {
    copyWords(words, at, at + 2, this.record, 0);
  }

  /** @internal It has ended. */
  acceptStruct(_outcome: unknown): void {
    this.running = false;
    this.#core.cameras.watches.delete(this.call.cameras[0].handle);
  }

  protected steer(...steer: Steer): void {
    if (!this.alive) return;
    this.#core.sender.send(
      { call: 'steer', handle: this.call.cameras[0].handle, steer },
      this.handles[0].view,
      steer[0],
    );
  }

  #unknown(name: string): never {
    const names = this.handles.flatMap(({ type }) => type.params.map((param) => param.name));
    return unknownName('set', `no camera here has a parameter ${describe(name)}`, name, new Set(names));
  }
}
