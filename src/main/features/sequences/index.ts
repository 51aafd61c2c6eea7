// Gives each view `playSequence`, and makes the handles that it returns.

import type { Call } from '../../../../shared/calls.js';
import {
  checkAmount,
  durationOf,
  readSequence,
  type ManagerKind,
  type Outcome,
  type SequenceSpec,
  type SpecReader,
} from '../../../../shared/directing.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import type { Any } from '../../core/api/params.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { LiveCamera } from '../../core/live-camera.js';
import type { ViewState } from '../../core/view-state.js';
import { Directing } from '../directing/index.js';
import { LiveManager, managerOf } from '../directing/live-manager.js';
import type { SequenceHandle, SequenceMethods } from './api.js';

const KEY_READER: SpecReader<unknown> = {
  value: (shape, value, path) => checkValue(shape, value, path, NO_TARGETS),
  transition: (value) => value,
};

export class LiveSequence extends LiveManager implements SequenceHandle {
  duration: number;
  readonly finished: Promise<Outcome>;
  #resolve!: (outcome: Outcome) => void;

  constructor(core: Core, call: Call<ManagerKind>, handles: readonly LiveCamera[]) {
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

  override revise(call: Call<ManagerKind>, handles: readonly LiveCamera[]): void {
    super.revise(call, handles);
    this.duration = durationOf((call.spec as SequenceSpec).shots);
  }

  override acceptStruct(outcome: unknown): void {
    super.acceptStruct(outcome);
    if (outcome === 'finished') this.record[1] = this.duration;
    this.#resolve(outcome as Outcome);
  }
}

export class Sequences implements FeatureHooks {
  readonly #directing: Directing;

  constructor(core: Core) {
    this.#directing = core.hooks.find(Directing);
    this.#directing.classes.playSequence = LiveSequence;
  }

  viewMethods(view: ViewState): SequenceMethods<Any, string, string> {
    return {
      playSequence: (what: unknown, extra?: unknown) =>
        this.#directing.start(view, 'playSequence', what, extra) as LiveSequence,
    };
  }

  /** A shot's keys must still fit its camera's parameters. */
  checkRetype(cameras: readonly LiveCamera[], type: KnownType): void {
    for (const sequence of cameras.map(managerOf)) {
      if (!(sequence instanceof LiveSequence && sequence.alive)) continue;
      const params = sequence.handles.map((handle) => (handle.type.name === type.name ? type : handle.type).params);
      const { shots } = sequence.call.spec as SequenceSpec;
      readSequence({ shots }, KEY_READER, `cameras.${type.name}: a playing sequence`, params);
    }
  }
}
