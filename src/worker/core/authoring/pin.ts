// How a node or a transition declares its inputs, outputs and state, and the types that its hooks then see.

import type { Curve, Path, TransitionDefinition, Vec2 } from '../../../../shared/definition.js';
import type { SlotType } from '../block/layout.js';
import type { Target } from '../targets.js';
import type { Quaternion, Vector3 } from '../math.js';
import type { Angles } from '../pose/angles.js';
import type { WrappedTransition } from './blend-step.js';

export type PinType = Exclude<SlotType, 'anchor'> | 'transition' | 'records';

export interface PinOptions {
  /** Bounds on a number or on each part of a vector. They hold for literals and parameters, but not for wires. */
  readonly min?: number;
  readonly max?: number;
  /** The input, of the same type, that this one may not be above. It holds for literals and defaults. */
  readonly atMost?: string;
  /** Its default is in metres, or metres a second, and is multiplied by the camera's `scale`. */
  readonly inMetres?: boolean;
  /** A definition must give this input. */
  readonly required?: boolean;
  /**
   * For state that is a point, direction, quaternion or heading: the target input whose teleports carry it along.
   * In a transition, `'target'` means the pose that it is blending to.
   */
  readonly hangsFrom?: string;
  /** For a node's input: the boolean in its state that turns true when the game sets the input's parameter, to any value. */
  readonly onSet?: string;
}

/** One input, output or piece of state. This one declaration gives its type, its checks and its place in the block. */
export interface Pin<Type extends PinType = PinType> extends PinOptions {
  readonly type: Type;
  /** With none, the pin reads as zero; for an input, `given` tells whether it has a value. */
  readonly default?: unknown;
  readonly doc?: string;
  readonly options?: readonly string[];
}

export type Pins = Readonly<Record<string, Pin>>;

/** One member of a `targets` pin. */
export interface WeightedTarget {
  /** The target's id, which outlasts its release. */
  readonly id?: number;
  /** It is null once the target has been released. */
  readonly target: Target | null;
  /** Where it is. After its release this is where the input last saw it, if it is among the first 16, and else null. */
  readonly place?: Vector3 | null;
  readonly weight: number;
}

interface PinValues {
  number: number;
  heading: number;
  boolean: boolean;
  choice: string;
  vec2: Vec2;
  vec3: Vector3;
  point: Vector3;
  direction: Vector3;
  rotation: Angles;
  quaternion: Quaternion;
  target: Target | null;
  string: string;
  curve: Curve;
  path: Path;
  targets: readonly WeightedTarget[];
  records: { target: number }[];
  transition: WrappedTransition;
}

/** The values of pins as a tick sees them. */
export type ValuesOf<P extends Pins> = {
  -readonly [Name in keyof P]: P[Name] extends { type: 'choice'; options: readonly (infer Option)[] }
    ? Option
    : PinValues[P[Name]['type']];
};

/** The first argument of every hook. Its vectors are copies, so a hook may use an input as scratch. */
export type BoundPins<Inputs extends Pins, State extends Pins> = Readonly<ValuesOf<Inputs>> & {
  /** Whether each input has a value other than the type's own default. */
  readonly given: { readonly [Name in keyof Inputs]: boolean };
  readonly state: ValuesOf<State>;
};

type Triple = readonly [number, number, number];

type PinOf<Type extends PinType, Default> = (fallback?: Default, doc?: string, options?: PinOptions) => Pin<Type>;

function pinOf<Type extends PinType, Default>(type: Type): PinOf<Type, Default> {
  return (fallback, doc, options) => ({ ...options, type, default: fallback, doc });
}

/** Declares pins. Each helper takes a default, a line of documentation, and options. */
export const pin = {
  number: pinOf<'number', number>('number'),
  boolean: pinOf<'boolean', boolean>('boolean'),
  vec2: pinOf<'vec2', readonly [number, number]>('vec2'),
  vec3: pinOf<'vec3', Triple | number>('vec3'),
  /** A place in the world. */
  point: pinOf<'point', Triple>('point'),
  /** Yaw, pitch and roll, in degrees. */
  rotation: pinOf<'rotation', Triple>('rotation'),
  string: pinOf<'string', string>('string'),
  curve: pinOf<'curve', Curve>('curve'),
  path: pinOf<'path', readonly Triple[]>('path'),
  /** State only: a vector that a teleport turns but does not move. */
  direction: pinOf<'direction', Triple>('direction'),
  /** State only: a yaw in degrees, which a teleport turns. */
  heading: pinOf<'heading', number>('heading'),
  /** State only. It starts as no rotation. */
  quaternion: pinOf<'quaternion', undefined>('quaternion'),
  /** A transition's input only: another transition, to wrap. Without a default it is `linear`. */
  transition: pinOf<'transition', TransitionDefinition>('transition'),
  target: (doc?: string, options?: PinOptions): Pin<'target'> => ({ ...options, type: 'target', doc }),
  targets: (doc?: string, options?: PinOptions): Pin<'targets'> => ({ ...options, type: 'targets', doc }),
  /**
   * A node's state only: a list of any length, of flat records of finite numbers, each with a target's id in `target`. A hook
   * may change it in place, but must first replace it with a copy if it is frozen, as it is at first and once saved.
   */
  records: (doc?: string): Pin<'records'> => ({ type: 'records', doc }),
  /** The first option is the default. */
  choice: <const Options extends readonly [string, ...string[]]>(
    options: Options,
    doc?: string,
  ): Pin<'choice'> & { readonly options: Options } => ({ type: 'choice', options, default: options[0], doc }),
};
