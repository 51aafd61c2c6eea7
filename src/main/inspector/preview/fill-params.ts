// Finds the parameters that a game would pass to a camera, for a preview that has no game code to do so.

import type { ParamManifest } from '../../../../shared/protocol.js';
import { targetsIn, type Value } from '../../../../shared/values.js';
import type { Core } from '../../core/core.js';
import type { Tracked } from '../../core/targets.js';
import { isTarget } from '../common/pin-types.js';

export class ParamFiller {
  /** The targets that the user has picked, by the parameter's name. Null stands for no target. */
  readonly picked = new Map<string, Tracked | null>();
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** The tracked targets, each with the best name that can be found for it. */
  choices(view: number): [Tracked, string][] {
    const live = this.#liveParams(view);
    return this.#core.targets.all.map((target, i) => {
      const holder = live.find(([shape, value]) => shape.type === 'target' && value === target.id);
      const { name } = target.source as { name?: unknown };
      return [target, target.key || (typeof name === 'string' && name) || holder?.[0].name || `target ${i + 1}`];
    });
  }

  /** The first target of the game's newest camera that has one. */
  subject(view: number): Tracked | null {
    const targets = this.#liveParams(view).flatMap(([shape, value]) => this.#targetsIn(shape, value));
    return targets[0] ?? null;
  }

  /** The value for a parameter that nothing is written for, or undefined to leave it to its default. */
  valueFor(view: number, shape: ParamManifest): unknown {
    const { name, type, required } = shape;
    const namesakes = this.#liveParams(view).filter(([each]) => each.name === name && each.type === type);
    if (!isTarget(shape))
      return required ? (namesakes.find(([, value]) => value !== null)?.[1] ?? undefined) : undefined;

    const picked = this.picked.get(name);
    let found = namesakes.map((each) => this.#targetsIn(...each)).find((targets) => targets.length > 0);
    if (picked?.alive) found = [picked];
    else if (picked === null && !required) return undefined;
    // An optional target that the game leaves empty, such as an enemy to lock on to, stays so.
    if (!found && (required || namesakes.length === 0)) {
      const other = this.subject(view) ?? (required ? this.#core.targets.all[0] : null);
      found = other ? [other] : undefined;
    }
    return type === 'target' ? found?.[0] : found;
  }

  /** Each parameter of the game's cameras with its value: those of this view first, and the newest first. */
  #liveParams(view: number): [ParamManifest, Value | null][] {
    return [...this.#core.cameras.byHandle.values()]
      .toReversed()
      .toSorted((a, b) => Number(b.view === view) - Number(a.view === view))
      .flatMap(({ type, activation: { params } }) =>
        type.params.map((shape, i): [ParamManifest, Value | null] => [shape, params[i]]),
      );
  }

  #targetsIn(shape: ParamManifest, value: Value | null): Tracked[] {
    return value === null ? [] : targetsIn(shape, value).flatMap((id) => this.#core.targets.get(id) ?? []);
  }
}
