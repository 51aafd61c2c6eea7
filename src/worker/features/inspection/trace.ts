// Keeps every frame's pose for a rewind, which sends many frames at once and would otherwise see only the last.

import { TRACE_FRAME, TRACE_HIDDEN, TRACE_VIEW, TRACE_WORDS } from '../../../../shared/records.js';
import { Words } from '../../../../shared/words.js';
import type { EngineAccess } from '../../core/feature.js';
import type { View } from '../../core/view.js';
import { hiddenIn } from './hidden.js';

/** It does nothing in a frame until it is first asked to. */
export class Trace {
  readonly #engine: EngineAccess;
  readonly #words = new Words(0);
  readonly #followed = new WeakSet<View>();
  #on = false;
  #used = false;

  constructor(engine: EngineAccess) {
    this.#engine = engine;
  }

  take(on: boolean): Float64Array {
    const kept = this.#words.data.slice(0, this.#words.length);
    this.#words.length = 0;
    this.#on = on;
    this.#used = true;
    for (const view of this.#engine.views) this.follow(view);
    return kept;
  }

  follow(view: View): void {
    if (!this.#used || this.#followed.has(view)) return;
    this.#followed.add(view);
    view.enable({ afterTree: () => this.#on && this.#keep(view) });
  }

  #keep(view: View): void {
    const at = this.#words.extend(TRACE_WORDS);
    const { data } = this.#words;
    data[at + TRACE_FRAME] = view.runtime.frame;
    data[at + TRACE_HIDDEN] = hiddenIn(view);
    view.write(data, at + TRACE_VIEW);
  }
}
