// How a feature plugs into the main thread's core. The core calls these hooks, and never imports a feature.

import type { Call } from '../../../shared/calls.js';
import type { WireEvent } from '../../../shared/protocol.js';
import type { KnownType } from './camera-types.js';
import type { GameEvent } from './events.js';
import type { FrameLog } from './link/frame-log.js';
import type { LiveCamera } from './live-camera.js';
import type { ViewState } from './view-state.js';

/** These run in every frame, so they must not allocate. A feature adds them only once the game uses it. */
interface FrameHooks {
  /** Reads the game's objects. That runs the game's getters, so it comes before the frame's packet is begun. */
  sample?(): void;
  /** Adds commands to the frame's packet. */
  write?(log: FrameLog): void;
  /** @param merged Whether the packet, which is at `words[at]`, has taken in the one before it. */
  submitted?(words: Float64Array, at: number, merged: boolean): void;
  afterRead?(view: ViewState): void;
}

export interface FeatureHooks extends FrameHooks {
  /** Methods and getters to put on the service, and on each view. */
  readonly serviceMethods?: object;
  viewMethods?(view: ViewState): object;
  /** Handlers for the engine's events that are the feature's own. The game's listeners do not hear those. */
  readonly events?: { readonly [Type in WireEvent['type']]?: (event: WireEvent) => void };
  /** Comes before the game's listeners hear an event. */
  heard?(event: GameEvent): void;
  /** Throws if these cameras cannot take that type in a live `define`. */
  checkRetype?(cameras: readonly LiveCamera[], type: KnownType): void;
  /** The calls that would bring a new service to its present state, as far as a snapshot leaves that out. */
  stateCalls?(): Call[];
  /** The service has ended. */
  end?(): void;
}

/** The hooks that are plugged into one service. Each list is replaced when it changes, so a hook may add or remove one. */
export class Hooks {
  all: readonly FeatureHooks[] = [];
  /** Those that have a hook for every frame. */
  inFrame: readonly FrameHooks[] = [];

  /** Returns the function that removes them. */
  add(hooks: FeatureHooks): () => void {
    this.#set([...this.all, hooks]);
    return () => this.#set(this.all.filter((each) => each !== hooks));
  }

  /** Another feature's hooks, by their class. */
  find<Found extends FeatureHooks>(type: abstract new (...args: never[]) => Found): Found {
    return this.all.find((hooks) => hooks instanceof type) as Found;
  }

  #set(all: FeatureHooks[]): void {
    this.all = all;
    this.inFrame = all.filter((hooks) => ['sample', 'write', 'submitted', 'afterRead'].some((name) => name in hooks));
  }
}

/** Puts a feature's methods and getters on the service or on a view. */
export function addMethods(target: object, methods: object = {}): void {
  for (const [name, method] of Object.entries(Object.getOwnPropertyDescriptors(methods)))
    Object.defineProperty(target, name, { ...method, enumerable: false });
}
