import type { CameraDefinition, Transition, Vec3 } from '../../../../shared/definition.js';
import type { CameraHandle, CameraReference, TargetHandle } from '../../core/api/handles.js';
import type { Any, CameraDefinitions, ParamValues } from '../../core/api/params.js';

type Point = Readonly<Vec3> | readonly [number, number, number];

/** A camera with its parameters. A required one may come from the `params` that all share instead. */
type Entry<Cameras extends CameraDefinitions> =
  | {
      [Name in keyof Cameras & string]: { camera: Name; params?: Partial<ParamValues<Cameras[Name]>> };
    }[keyof Cameras & string]
  | { camera: CameraReference; params?: Partial<ParamValues<CameraDefinition>> };

interface ProgramOptions {
  /** Parameters for each camera that has one of that name. */
  params?: Readonly<Record<string, unknown>>;
}

export interface SelectionOptions<
  Cameras extends CameraDefinitions = Any,
  Context extends string = string,
> extends ProgramOptions {
  rules: readonly (Entry<Cameras> & {
    transition?: Transition;
    /** The highest wins. 0 by default. */
    priority?: number;
    /** It holds only in these states. */
    when?: string | readonly string[];
    /** It holds only while the subject is inside. */
    volume?: { readonly min: Point; readonly max: Point } | { readonly center: Point; readonly radius: number };
  })[];
  /** The base by default. */
  context?: Context;
  /** For the rules that name none. */
  transition?: Transition;
  state?: string | null;
  /** What volumes and the clearest shot go by. */
  subject?: TargetHandle;
  /** Metres that the subject may stray from the current volume, and that a shot must be nearer by. 0.5 by default. */
  hysteresis?: number;
  /** Seconds that a choice lasts at least: 0 by default, or 1 with `clearest`. */
  minShotLength?: number;
  /** Seconds that a rule must stay best before it takes over. 0 by default. */
  delay?: number;
  /** Prefers the camera that sees most of a ball at the subject, and then the one nearest to `distance` from it. */
  clearest?: boolean | { distance?: number; offset?: Point; radius?: number };
}

export interface SequenceOptions<
  Cameras extends CameraDefinitions = Any,
  Context extends string = string,
> extends ProgramOptions {
  shots: readonly (Entry<Cameras> & {
    /** Seconds, from the start of its transition to the start of the next shot's. */
    duration: number;
    transition?: Transition;
    /** For each parameter: seconds into the shot, a value, and how that is reached from the key before. */
    keys?: Readonly<Record<string, readonly (readonly [number, unknown, ('linear' | 'smooth' | 'hold')?])[]>>;
  })[];
  /** Any but the base. It is popped at the end. */
  context: Context;
  loop?: boolean;
  /** The transition of that pop. */
  exit?: Transition;
}

interface ProgramHandle {
  readonly alive: boolean;
  /** One for each rule or shot. It stands for every instance that the rule or shot starts. */
  readonly handles: readonly CameraHandle[];
  /** The index of the running rule or shot, as of the last `read`; -1 until there is one. */
  readonly current: number;
  /** Changes a parameter on each camera that has it. */
  set(param: string, value: unknown): void;
}

export interface SelectionHandle extends ProgramHandle {
  setState(state: string | null): void;
  setPriority(rule: number, priority: number): void;
  /** Stops choosing. The running camera stays. */
  remove(): void;
}

export interface SequenceHandle extends ProgramHandle {
  /** Seconds, as of the last `read`. */
  readonly time: number;
  readonly duration: number;
  /** Resolves in a `read` or `settled`. It is `'interrupted'` if the game pops its context or starts a camera there. */
  readonly finished: Promise<'finished' | 'skipped' | 'interrupted'>;
  pause(): void;
  play(): void;
  /** Cuts to a moment. */
  seek(time: number): void;
  /** Ends it now, with its `exit`. */
  skip(): void;
}
