// Gives each view `select`, and makes the handles that it returns.

import { checkAmount, checkState, type SelectionSpec } from '../../../../shared/directing.js';
import { mismatch } from '../../../../shared/errors.js';
import type { Any } from '../../core/api/params.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import { Directing } from '../directing/index.js';
import { LiveManager } from '../directing/live-manager.js';
import type { SelectionHandle, SelectionMethods } from './api.js';

/** A game may give the same state or priority in every frame: only a change is sent. */
class LiveSelection extends LiveManager implements SelectionHandle {
  /** The most rules that it has had before an edit. The game's code may still name those. */
  #mostRules = 0;

  setState(state: unknown): void {
    const spec = this.call.spec as SelectionSpec;
    if (state === spec.state || !this.alive) return;
    this.steer('setState', checkState(state, 'setState'));
    spec.state = state as string | null;
  }

  setPriority(index: number, priority: number): void {
    const { rules } = this.call.spec as SelectionSpec;
    if (!this.alive || (index >= rules.length && index < this.#mostRules)) return;
    if (!Number.isInteger(index) || !rules[index]) mismatch('setPriority: rule', `0 to ${rules.length - 1}`, index);
    if (priority === rules[index].priority) return;
    this.steer('setPriority', index, checkAmount(priority, 'setPriority: priority', -Infinity));
    rules[index].priority = priority;
  }

  override revise(...change: Parameters<LiveManager['revise']>): void {
    this.#mostRules = Math.max(this.#mostRules, this.handles.length);
    super.revise(...change);
  }

  remove(): void {
    this.steer('remove');
    this.running = false;
  }
}

export class Selections implements FeatureHooks {
  readonly #directing: Directing;

  constructor(core: Core) {
    this.#directing = core.hooks.find(Directing);
    this.#directing.classes.select = LiveSelection;
  }

  viewMethods(view: ViewState): SelectionMethods<Any, string, string> {
    return {
      select: (what: unknown, extra?: unknown) => this.#directing.start(view, 'select', what, extra) as LiveSelection,
    };
  }
}
