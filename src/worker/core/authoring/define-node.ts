// The interface that every node is written against, whether it is built in or a game's own.

import type { ImpulseSpec } from '../../../../shared/impulse.js';
import type { Input } from '../../../../shared/pointer.js';
import type { Vector3 } from '../math.js';
import type { Heading } from '../pose/angles.js';
import type { Pose } from '../pose/pose.js';
import type { BoundPins, Pins, ValuesOf } from './pin.js';
import type { Trip } from './trip.js';
import type { FeatureReference, World } from './world.js';

export interface LiveImpulse {
  readonly spec: ImpulseSpec;
  /** Seconds since it began, with those of the frame that it came in. */
  readonly age: number;
  /** The age at which it has ended at the edge of its radius. */
  readonly lifetime: number;
}

/** What a node knows of its view's shake. */
export interface Shaking {
  /** From `setShakeScale`. The view applies it to whatever shake the nodes ask for. */
  readonly scale: number;
  /** The scale, but at most 1. Multiply any other bob, lean or kick by it. A change then counts as a cut. */
  readonly comfort: number;
  /** Oldest first. */
  readonly impulses: readonly LiveImpulse[];
}

/** What a node knows of the frame, and what it shares with the other nodes of its camera. */
export interface Frame {
  /** Seconds; may be 0. */
  readonly dt: number;
  /** Width over height. */
  readonly aspect: number;
  /** What the player asked for in this frame. Nothing, unless the camera is in the top context. */
  readonly input: Readonly<Input>;
  /** The camera's pose after its last tick, or else its starting pose. */
  readonly lastPose: Pose;
  /** Whether this is the camera's first tick. */
  readonly first: boolean;
  /**
   * Whether one of the camera's targets has just teleported, or the camera has just resumed. A node that moves the pivot
   * at a stroke sets it for the nodes after it.
   */
  teleported: boolean;
  /** Whether an action is turning the heading. A node that steers it by itself should wait, as it does for input. */
  readonly turning: boolean;
  /** Whether an action of no duration cuts in this tick. A node that damps the heading then drops its lag. */
  cutting: boolean;
  /** Carries over between frames, and any node may write it. It starts as the heading on screen. */
  readonly heading: Heading;
  /** Carries over between frames, and any node may write it. It starts as the pivot on screen. */
  readonly freePivot: Vector3;
  /** How far the pivot trails its goal in this tick. A node that damps the pivot sets it, and `collisionPush` reads it. */
  readonly pivotLag: Vector3;
  /** The level part of the pivot's offset from what it follows, which `collisionPush` keeps out of walls too. */
  readonly pivotReach: Vector3;
  /** @internal The degrees that `lookInput` holds the pitch within. A later node that left them would be snapped back. */
  readonly pitchLimits: { min: number; max: number };
  /** @internal The moves that the game has asked for, oldest first. */
  readonly trips: readonly Trip[];
  /** The live impulses, and the shake scale. */
  readonly shaking: Shaking;
  /** The colliders. */
  readonly world: World;
}

/** Pins that a node has as many times as its definition asks. */
export interface Parts {
  /**
   * - `children`: the definition lists them, as `children: [{ ...inputs, nodes }]`.
   * - `channels`: each key that is no input of the node names a channel, and its value feeds the part's one input.
   */
  readonly kind: 'children' | 'channels';
  readonly inputs?: Pins;
  readonly state?: Pins;
}

interface PartKinds {
  children: {
    /** Runs the child's nodes on a copy of `pose`, and returns that copy, which stays the child's own. */
    evaluate(pose: Pose, frame: Frame): Pose;
  };
  channels: {
    /** Its place in `pose.extras.channels`. */
    readonly channel: number;
  };
}

/** One part, as a hook sees it. */
export type Part<Declared extends Parts> = PartKinds[Declared['kind']] &
  BoundPins<NonNullable<Declared['inputs']>, NonNullable<Declared['state']>>;

export type NodePins<Inputs extends Pins, Outputs extends Pins, State extends Pins, Each extends Parts> = BoundPins<
  Inputs,
  State
> & {
  readonly out: ValuesOf<Outputs>;
  readonly parts: readonly Part<Each>[];
};

export interface NodeType<
  Inputs extends Pins = Pins,
  Outputs extends Pins = Pins,
  State extends Pins = Pins,
  Each extends Parts = Parts,
> {
  /** `collisionWorld`, if the node uses `frame.world`. */
  readonly world?: FeatureReference;
  /** Other features that a worker with this node must hold, such as `shake`. */
  readonly features?: readonly FeatureReference[];
  /**
   * Says that it damps or measures the motion of its input `target`; with `'pivot'`, of what the pose hangs from if that
   * input is empty. If that moves on fixed steps, the node's `frame.dt` is the time of the steps that it has just taken.
   */
  readonly trails?: 'target' | 'pivot';
  readonly inputs?: Inputs;
  readonly outputs?: Outputs;
  /** All that the node remembers between frames. It lives in the camera's data block. */
  readonly state?: State;
  readonly parts?: Each;
  /** Runs once, on the starting pose, before any node's first `preTick`. */
  start?(this: void, pins: NodePins<Inputs, Outputs, State, Each>, pose: Pose, frame: Frame): void;
  /** Runs before any node's `tick`. */
  preTick?(this: void, pins: NodePins<Inputs, Outputs, State, Each>, pose: Pose, frame: Frame): void;
  tick(this: void, pins: NodePins<Inputs, Outputs, State, Each>, pose: Pose, frame: Frame): void;
  /** Runs after every node's `tick`. */
  postTick?(this: void, pins: NodePins<Inputs, Outputs, State, Each>, pose: Pose, frame: Frame): void;
}

// oxlint-disable-next-line typescript/no-explicit-any -- the one type that a node with any pins is assignable to
export type AnyNode = NodeType<any, any, any, any>;

/** Declares a node type, inferring the types that its hooks see from its pins. */
export function defineNode<
  Inputs extends Pins = {},
  Outputs extends Pins = {},
  State extends Pins = {},
  Each extends Parts = never,
>(node: NodeType<Inputs, Outputs, State, Each>): NodeType<Inputs, Outputs, State, Each> {
  return node;
}
