import type { Call } from '../../../../shared/calls.js';
import type { WireEvent } from '../../../../shared/protocol.js';
import type { Core } from '../../core/core.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';
import type { CollisionMethods, CollisionViewMethods, Occluder } from './api.js';
import type { Colliders } from './colliders.js';

const NONE: readonly Occluder[] = Object.freeze([]);

/** Adds colliders, and keeps each view's occluders. Most of its code is downloaded by the first `addCollider`. */
export class Collision implements FeatureHooks {
  /** Null until then. */
  colliders: Colliders | null = null;
  readonly serviceMethods: CollisionMethods;
  readonly events: FeatureHooks['events'];
  readonly #occluders = new WeakMap<ViewState, readonly Occluder[]>();

  constructor(core: Core) {
    this.serviceMethods = {
      addCollider: (source: unknown, options = {}) =>
        core.lifespan.guard(async () => {
          core.sender.require('collision', 'addCollider');
          if (!this.colliders) {
            const held = core.origin.hold(source, options);
            const { Colliders } = await import('./colliders.js');
            source = held();
            this.colliders ??= new Colliders(core);
          }
          return this.colliders.add(source, options);
        }),
    };
    this.events = {
      occluders: ({ view, value }: WireEvent) =>
        this.#occluders.set(core.viewsById.get(view!)!, this.colliders?.occludersOf(value as number[]) ?? NONE),
    };
  }

  viewMethods(view: ViewState): CollisionViewMethods {
    const occluders = this.#occluders;
    return {
      get occluders() {
        return (view.alive && occluders.get(view)) || NONE;
      },
    };
  }

  stateCalls(): Call[] {
    return this.colliders?.placingCalls() ?? [];
  }

  end(): void {
    this.colliders?.removeAll();
  }
}
