import type { Call } from '../../../../shared/calls.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { LiveCamera } from '../../core/live-camera.js';
import type { ViewState } from '../../core/view-state.js';
import { checkManager } from './check-manager.js';
import type { LiveManager } from './live-manager.js';

type HandleClass = new (core: Core, call: Call<ManagerKind>, handles: readonly LiveCamera[]) => LiveManager;

/** Checks and starts selections and sequences for their features. */
export class Directing implements FeatureHooks {
  /** Each of those features puts the class of its handles here. */
  readonly classes = {} as Record<ManagerKind, HandleClass>;
  readonly events: FeatureHooks['events'];
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
    this.events = {
      ended: ({ watch, value }) => core.cameras.watches.get(watch!)?.acceptStruct(value!),
      retired: ({ handle }) => core.cameras.end(handle!),
    };
  }

  start(view: ViewState, kind: ManagerKind, options: unknown): LiveManager {
    const core = this.#core;
    const named: number[] = [];
    const { call, types } = checkManager(
      core,
      kind,
      options,
      (value) => named[named.push(core.targets.idOf(value)) - 1],
    );
    checkLimit('watches', core.cameras.watches.size + 1, kind);
    if (view.alive) core.sender.send(call, view.id);
    const handles = call.cameras.map((each, i) => core.cameras.add(view, types[i], each, named));
    for (const handle of handles) handle.isTemplate = true;
    return new this.classes[kind](core, call, handles);
  }
}
