// Definitions are plain data: everything here survives JSON.stringify.

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

export interface Quat extends Vec3 {
  w: number;
}

/** Types whose values are bytes in a data block. */
export type PlainType = 'number' | 'boolean' | 'choice' | 'vec2' | 'vec3' | 'point' | 'rotation' | 'target';

/** Types whose values are immutable JSON in a block's struct slots. */
export type StructType = 'string' | 'curve' | 'path' | 'targets';

export type ValueType = PlainType | StructType;

/** `[x, y]` points with x rising, joined by straight lines and level beyond the ends. */
export type Curve = readonly (readonly [number, number])[];

/** How a path runs through or past its points. */
export interface PathShape {
  /** `catmullRom` by default. */
  readonly kind?: 'catmullRom' | 'linear' | 'bezier' | 'hermite' | 'bSpline' | 'nurbs';
  /** `catmullRom`: 0 is uniform, 0.5 centripetal (the default) and 1 chordal. */
  readonly alpha?: number;
  /** `hermite`: one for each point. */
  readonly tangents?: readonly (readonly [number, number, number])[];
  /** `bSpline` and `nurbs`: 3 by default, or less if the points are too few. */
  readonly degree?: number;
  /** `nurbs`: one for each point. */
  readonly weights?: readonly number[];
  /** An open `nurbs`: as many as points + degree + 1. */
  readonly knots?: readonly number[];
}

export interface Path extends PathShape {
  readonly points: readonly (readonly [number, number, number])[];
  readonly closed: boolean;
}

export interface ParamDefinition {
  readonly type: ValueType;
  readonly default?: unknown;
  /** `activate` must be given a value. */
  readonly required?: boolean;
  /** The values of a `choice`. */
  readonly options?: readonly string[];
}

export interface VariableDefinition extends ParamDefinition {
  /** Goes back to its first value at the start of every tick. */
  readonly resetEachFrame?: boolean;
}

/** Each input is a literal, `{ param, default? }`, `{ variable }` or `{ from: 'id.output' }`. */
export interface NodeDefinition {
  readonly node: string;
  readonly id?: string;
  /** `true` turns the node off. It is `unknown` because a game's own input or channel may have this name. */
  readonly mute?: unknown;
  readonly [input: string]: unknown;
}

/** Copies an earlier node's output into a variable. */
export interface SetStep {
  readonly set: string;
  readonly from: string;
  readonly mute?: boolean;
}

export interface TransitionDefinition {
  readonly type: string;
  /** Seconds. */
  readonly duration?: number;
  readonly [input: string]: unknown;
}

export type Transition = TransitionDefinition | 'cut';

export interface CameraDefinition {
  readonly params?: Readonly<Record<string, ParamDefinition>>;
  readonly variables?: Readonly<Record<string, VariableDefinition>>;
  /** Runs once, before the first tick. */
  readonly onStart?: readonly (NodeDefinition | SetStep)[];
  readonly nodes: readonly (NodeDefinition | SetStep)[];
  readonly enter?: Transition;
  readonly exit?: Transition;
  readonly tags?: readonly string[];
  /** The world's units in a metre; 1. It multiplies the lengths that the definition leaves out, clip planes included. */
  readonly scale?: number;
}

/** Nodes that run on a context's result. `addPatch` may override the timing. */
export interface PatchDefinition extends Omit<CameraDefinition, 'enter' | 'exit' | 'tags' | 'scale'> {
  /** Seconds; 0.2 by default. */
  readonly fadeIn?: number;
  readonly fadeOut?: number;
  /** Seconds from its start until it starts to fade out. By default it stays. */
  readonly duration?: number;
  /** Fades out when its context gets another camera. */
  readonly endOnCameraChange?: boolean;
  /** Fades out once an output, a parameter or a variable is true, or is above or below a number. */
  readonly until?: ({ readonly from: string } | { readonly param: string } | { readonly variable: string }) & {
    readonly above?: number;
    readonly below?: number;
  };
}

export interface BlendDefinition<Name extends string = string> {
  readonly from: Name;
  readonly to: Name;
  readonly transition: Transition;
}

export interface LensDefinition {
  /** Vertical, in degrees. */
  readonly fov?: number;
  readonly near?: number;
  readonly far?: number;
}

type Triple = readonly [number, number, number] | Readonly<Vec3>;

/** What a shot and a rule have in common. */
interface EntryDefinition<Camera extends string> {
  readonly camera: Camera;
  readonly params?: Readonly<Record<string, unknown>>;
  readonly transition?: Transition;
}

/** Seconds into the shot, a value, and how that is reached from the key before. */
export type KeyDefinition = readonly [number, unknown, ('linear' | 'smooth' | 'hold')?];

export interface ShotDefinition<Camera extends string = string> extends EntryDefinition<Camera> {
  /** Seconds, from the start of its transition to the start of the next shot's. */
  readonly duration: number;
  /** By parameter. */
  readonly keys?: Readonly<Record<string, readonly KeyDefinition[]>>;
}

/** The options of `playSequence`, kept under a name. The game adds the targets when it plays it. */
export interface SequenceDefinition<Camera extends string = string, Context extends string = string> {
  readonly context: Context;
  readonly shots: readonly ShotDefinition<Camera>[];
  readonly params?: Readonly<Record<string, unknown>>;
  readonly loop?: boolean;
  readonly exit?: Transition;
}

export type VolumeDefinition =
  | { readonly min: Triple; readonly max: Triple }
  | { readonly center: Triple; readonly radius: number };

export interface RuleDefinition<Camera extends string = string> extends EntryDefinition<Camera> {
  readonly priority?: number;
  readonly when?: string | readonly string[];
  readonly volume?: VolumeDefinition;
}

/** The options of `select`, kept under a name. The game adds the subject and other targets when it starts it. */
export interface SelectionDefinition<Camera extends string = string, Context extends string = string> {
  readonly rules: readonly RuleDefinition<Camera>[];
  readonly context?: Context;
  readonly params?: Readonly<Record<string, unknown>>;
  readonly transition?: Transition;
  readonly state?: string | null;
  readonly hysteresis?: number;
  readonly minShotLength?: number;
  readonly delay?: number;
  readonly clearest?: boolean | { readonly distance?: number; readonly offset?: Triple; readonly radius?: number };
}
