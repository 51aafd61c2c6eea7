import type { EngineConfig } from '../../../../shared/protocol.js';
import type { KnownType } from '../../core/camera-types.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { Stage } from '../../core/link/staging.js';
import type { Retyping } from '../../core/retype.js';
import { tellFiles } from '../../core/source.js';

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
  frame: number;
  readonly before: Compiled;
  readonly after: Compiled;
  readonly retypings: readonly Retyping[];
}

/** Gives the service `redefine`, whose code is downloaded when it is first called. */
export class Redefining implements FeatureHooks {
  readonly serviceMethods: object;
  /** The newest, oldest first. It has at least those that the last frame carried or the next one will. */
  recent: Redefinition[] = [];
  /** The engine's settings, unless they are still those of the start. */
  settings: { readonly id: number; readonly stage: Stage } | undefined;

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
