import type { Call } from '../../../../shared/calls.js';
import type { ManagerKind } from '../../../../shared/directing.js';
import { checkRecord } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { LiveCamera } from '../../core/live-camera.js';
import type { ViewState } from '../../core/view-state.js';
import { checkManager, MANAGER_KINDS } from './check-manager.js';
import type { LiveManager } from './live-manager.js';
import { checkNamed, readNamed } from './named.js';

type HandleClass = new (core: Core, call: Call<ManagerKind>, handles: readonly LiveCamera[]) => LiveManager;

/** Checks and starts selections and sequences for their features. */
export class Directing implements FeatureHooks {
  /** Each of those features puts the class of its handles here. */
  readonly classes = {} as Record<ManagerKind, HandleClass>;
  readonly events: FeatureHooks['events'];
  /** A `redefine` sets this. It brings the names in a game's options up to date. */
  adapt?: (kind: ManagerKind, options: unknown) => unknown;
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
    this.events = {
      ended: ({ watch, value }) => core.cameras.watches.get(watch!)?.acceptStruct(value!),
      retired({ handle }) {
        core.cameras.end(handle!);
        core.cameras.watches.delete(handle!);
      },
    };
    for (const kind of ['playSequence', 'select'] as const) {
      const { section } = MANAGER_KINDS[kind];
      for (const [name, definition] of Object.entries(checkRecord(core.config[section] ?? {}, section)))
        readNamed(core, kind, { name, definition });
    }
  }

  /** @param what The options, or a name. `extra` is what the game adds to a named one. */
  start(view: ViewState, kind: ManagerKind, what: unknown, extra: unknown = {}): LiveManager {
    const core = this.#core;
    const named: number[] = [];
    const ids = (value: unknown): number => named[named.push(core.targets.idOf(value)) - 1];
    const { call, types, naming } =
      typeof what === 'string'
        ? checkNamed(core, kind, what, extra, ids)
        : { ...checkManager(core, kind, this.adapt?.(kind, what) ?? what, ids), naming: undefined };
    checkLimit('watches', core.cameras.watches.size + 1, kind);
    if (view.alive) core.sender.send(call, view.id);
    const handles = call.cameras.map((each, i) => core.cameras.add(view, types[i], each, named));
    for (const handle of handles) handle.isTemplate = true;
    return Object.assign(new this.classes[kind](core, call, handles), { naming });
  }
}
