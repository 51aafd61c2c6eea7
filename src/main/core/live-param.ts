// The parameters of live cameras, on their way from `set` to the next frame.

import { OP_SET } from '../../../shared/packets.js';
import type { ParamManifest } from '../../../shared/protocol.js';
import { fromWords, targetsIn, VALUE_WORDS, widthOf, type Value } from '../../../shared/values.js';
import type { FrameLog } from './link/frame-log.js';

/** One parameter of a live camera, and the value last given to `set`. */
export class LiveParam {
  readonly shape: ParamManifest;
  readonly words: Float64Array = new Float64Array(VALUE_WORDS);
  struct: Value | null = null;
  /** The ids of the targets that it holds. */
  targets: number[];
  /** Whether it waits for the next `submit`. */
  queued = false;
  /** Whether `set` has ever been called on it. */
  changed = false;
  /** The key of its `OP_SET`. It is negative once a live `define` has replaced it, so that no camera has it. */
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
    log.wordsCommand(OP_SET, this.#view, this.key, this.words, widthOf(this.shape.type));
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
