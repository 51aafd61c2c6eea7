import { checkKeys, checkRecord, isRecord, mismatch } from '../../../../shared/errors.js';
import { Tracked } from '../../core/targets.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import { Layers } from '../layers/index.js';
import type { ActionMethods } from './api.js';
import { tripMethods } from './trips.js';

/** Gives each view `moveTo`, `turnTo` and `resetPitch`, and a viewer's calls. */
export class Actions implements FeatureHooks {
  readonly #layers: Layers;
  readonly #origin: Core['origin'];

  constructor(core: Core) {
    this.#layers = core.hooks.find(Layers);
    this.#origin = core.origin;
  }

  viewMethods(view: ViewState): ActionMethods<string> {
    const layers = this.#layers;
    return {
      ...tripMethods(view, layers, this.#origin),
      moveTo: (point, options = {}) => layers.start(view, 'action', 'moveTo', options, { point }),
      turnTo: (goal, options = {}) => layers.start(view, 'action', 'turnTo', options, turnGoal(goal)),
      resetPitch(options = {}) {
        const { pitch = 0, ...rest } = checkRecord(options, 'resetPitch: options');
        return layers.start(view, 'action', 'resetPitch', rest, { pitch });
      },
    };
  }
}

/** Tells the forms of a `turnTo` apart. */
function turnGoal(goal: unknown): unknown {
  if (goal instanceof Tracked) return { target: goal };
  if (Array.isArray(goal))
    return goal.length === 2 ? { yaw: goal[0] ?? null, pitch: goal[1] ?? null } : { point: goal };
  if (!isRecord(goal) || 'position' in goal)
    mismatch('turnTo', '[yaw, pitch], a point, a handle from track(object), or { by: [yaw, pitch] }', goal);
  return 'x' in goal ? { point: goal } : checkKeys(goal, 'by' in goal ? ['by'] : ['yaw', 'pitch'], 'turnTo: goal');
}
