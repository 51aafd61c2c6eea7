import type { EngineConfig } from '../../../../shared/protocol.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { Stage } from '../../core/link/staging.js';
import type { Retyping } from '../../core/retype.js';
import { tellFiles } from '../../core/source.js';
import type { Version } from './lost-names.js';

/** The sections of the definitions that go by name, and the others. */
export const NAMED_SECTIONS = ['cameras', 'patches', 'sequences', 'selections'] as const;
export const WHOLE_SECTIONS = ['contexts', 'clocks', 'lens', 'blends'] as const;

/** All that a service has compiled, at one moment. */
export interface Compiled {
  readonly config: EngineConfig;
  readonly cameras: ReadonlyMap<string, KnownType>;
  readonly patches: ReadonlyMap<string, KnownType>;
}

/** A `redefine` that has been applied on this thread. */
export interface Redefinition {
  /** The id of its call, and the frame that carries that call. */
  readonly id: number;
  readonly frame: number;
  readonly before: Compiled;
  readonly after: Compiled;
  readonly retypings: readonly Retyping[];
}

export function compiledNow({ config, types, sender }: Core): Compiled {
  const patches = Object.entries((sender.features.patches ?? {}) as Record<string, KnownType>);
  return { config, cameras: new Map(types.byName), patches: new Map(patches) };
}

/** The oldest `redefine` that has been applied on this thread and not yet sent to the engine. */
export function firstWaiting({ hooks, frame }: Core): Redefinition | undefined {
  return hooks.find(Redefining).recent.find((each) => each.frame > frame);
}

/** Gives the service `redefine`, whose code is downloaded when it is first called. */
export class Redefining implements FeatureHooks {
  readonly serviceMethods: object;
  /** The newest, oldest first. It has at least those that the last frame carried or the next one will. */
  recent: Redefinition[] = [];
  /** The engine's settings, unless they are still those of the start. */
  settings: { readonly id: number; readonly stage: Stage } | undefined;
  /** The last version of each camera and patch that has been removed, in case it comes back. */
  readonly versions = { cameras: new Map<string, Version>(), patches: new Map<string, Version>() };

  constructor(core: Core) {
    let queue: Promise<unknown> = Promise.resolve();
    this.serviceMethods = {
      redefine(next: Definitions): Promise<void> {
        const work = queue.then(async () => (await import('./redefine.js')).redefine(core, next));
        queue = work.catch(() => {});
        return tellFiles(
          next,
          core.lifespan.guard(() => work),
        );
      },
    };
  }
}
