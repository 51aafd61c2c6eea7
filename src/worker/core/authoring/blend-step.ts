// What a transition sees of the blend that it runs in, and of a transition that it wraps.

import type { Heading } from '../pose/angles.js';
import type { Pose } from '../pose/pose.js';
import type { World } from './world.js';

/** One frame of a blend. */
export interface BlendStep {
  /** The live poses at the two ends. Do not write to them. */
  readonly source: Pose;
  readonly target: Pose;
  /** Progress, from 0 to 1. */
  readonly t: number;
  /** Seconds so far, this frame's `dt` included. */
  readonly elapsed: number;
  /** Seconds. A transition may change it. */
  duration: number;
  /** The target's share of the result. It is `t` until a transition sets it. */
  weight: number;
  /** Whether a wrapping transition is only asking about another moment. Changes to the state are then undone. */
  readonly previewing: boolean;
  readonly dt: number;
  readonly aspect: number;
  /** The turn that the player asked for in this frame. */
  readonly input: Readonly<Heading>;
  /** Whether this is the blend's first frame. */
  readonly first: boolean;
  /** Whether a target in the view teleported in this frame. */
  readonly teleported: boolean;
  /** The last pose on screen before the blend began, and the one before that. The same after a cut or a teleport. */
  readonly last: Pose;
  readonly previous: Pose;
  /** The seconds and the player's input between `previous` and `last`. */
  readonly lastDt: number;
  readonly lastInput: Readonly<Heading>;
  /** The colliders. */
  readonly world: World;
  /** Sets every field of `pose` to the blend of source and target at `weight`. */
  mix(pose: Pose): void;
}

/** The question and the answer of a `preview`. Make one outside the hook, and reuse it. */
export interface BlendMoment {
  /** Seconds from the start of the blend. */
  elapsed: number;
  /** The target's share of the result at that time. */
  weight: number;
}

/** What a `transition` input reads as. */
export interface WrappedTransition {
  /** Sets `pose` and `step.weight` as the wrapped transition would. Call it once a frame. */
  blend(pose: Pose, step: BlendStep): void;
  /** Sets `pose` and `moment.weight` as `blend` would at `moment.elapsed`, if both cameras stood still. It changes no state. */
  preview(pose: Pose, step: BlendStep, moment: BlendMoment): void;
}
