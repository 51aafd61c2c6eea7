// The interface that every transition is written against, whether it is built in or a game's own.

import type { Pose } from '../pose/pose.js';
import type { BlendStep } from './blend-step.js';
import type { BoundPins, Pins } from './pin.js';
import type { FeatureReference } from './world.js';

export interface TransitionType<Inputs extends Pins = Pins, State extends Pins = Pins> {
  /** `collisionWorld`, if the transition uses `step.world`. */
  readonly world?: FeatureReference;
  /** Other features that a worker with this transition must hold. */
  readonly features?: readonly FeatureReference[];
  readonly inputs?: Inputs;
  readonly state?: State;
  /** Runs on the first frame, when both ends have been evaluated. */
  start?(this: void, pins: BoundPins<Inputs, State>, step: BlendStep): void;
  /** A timing curve: the target's share at progress `t`. */
  weight?(this: void, t: number, pins: BoundPins<Inputs, State>): number;
  /** Writes the blended pose. It arrives mixed by `weight`, or else linearly. */
  blend?(this: void, pins: BoundPins<Inputs, State>, pose: Pose, step: BlendStep): void;
}

// oxlint-disable-next-line typescript/no-explicit-any -- the one type that a transition with any pins is assignable to
export type AnyTransition = TransitionType<any, any>;

/** Declares a transition type, with either a `weight` or a whole `blend`. */
export function defineTransition<Inputs extends Pins = {}, State extends Pins = {}>(
  transition: TransitionType<Inputs, State>,
): TransitionType<Inputs, State> {
  return transition;
}
