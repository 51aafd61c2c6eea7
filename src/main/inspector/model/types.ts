// What the inspector knows of a service. Places are in the game's coordinates, after any `shiftOrigin`. Every name and
// message may come from a user's file, and is to be shown as text.

import type {
  BlendDefinition,
  CameraDefinition,
  LensDefinition,
  PatchDefinition,
  ValueType,
  Vec3,
} from '../../../../shared/definition.js';
import type { LayersInfo } from '../../../../shared/layers.js';
import type { TransportKind } from '../../../../shared/protocol.js';
import type { Value } from '../../../../shared/values.js';
import type { CameraPose } from '../../core/api/pose.js';

export type Triple = [x: number, y: number, z: number];
export type Pair = [x: number, y: number];

/** A way into a running service. It has no timer: call `update` once an animation frame while something is shown. */
export interface InspectorModel {
  /** False once it is closed, or the service has ended. Calls then do nothing, and answer with nothing. */
  readonly alive: boolean;
  readonly transport: TransportKind;
  /** Null until the first has arrived. Each is a new object. */
  readonly report: Report | null;
  /** The frame that `pins`, `pose` and `shapes` show. */
  readonly frame: number;
  /** The warnings and errors since it was opened: the last 100, oldest first. A new array whenever it changes. */
  readonly problems: readonly Problem[];
  /** Counts changes to the definitions, by `tune` or by the game. */
  readonly revision: number;

  /** Takes the newest values, and asks for a new report if one is due. Returns whether `frame` or `report` has changed. */
  update(): boolean;
  /** Resolves when the report, the values and the graphs are those of the last `submit`. */
  refresh(): Promise<Report | null>;

  /** Calls `listener` at the end of each `read` of any view, with one reused object. Returns the function that stops it. */
  onRead(listener: (read: ReadEvent) => void): () => void;

  /** The cameras that are defined now. */
  names(): string[];
  /** The same object until the camera is defined again. Null for an unknown name, and until a report has brought it. */
  graph(camera: string): Graph | null;
  /**
   * The values of a live camera or patch, all from one frame, by the `key` of each pin, parameter and variable.
   * An input has the value that its node sees, modifiers included. Null if the instance has ended.
   * @param instance An `Instance.id`.
   */
  pins(instance: number): ReadonlyMap<string, Value> | null;
  /** A live camera's own pose, before blends, patches and shake. */
  pose(instance: number): PlainPose | null;
  /** The pose that the game last read for a view, carried along if the frame was missed. It does not call `read`. The first view is 0. */
  shown(view?: number): PlainPose | null;
  /** What there is to draw for a view. */
  shapes(view?: number): Gizmo[];

  /** A copy of the definitions as they are now, tuning included: for `formatCameraFile`. */
  options(): Definitions;
  /**
   * Sets an input in a copy of the definition, and applies that live. Calls made while one is under way are merged.
   * Rejects with the cause, and changes nothing, if the value is refused or the input is not `tunable`.
   *
   * For an input that a parameter feeds, it sets the parameter's default, and the value in the live instances.
   * @param key The `key` of an input or of a parameter; or `enter` or `exit`, for a transition.
   * @param value Undefined takes it out of the definition, so that the node's own default applies.
   * @param asWritten Whether a place is given as a definition has it, before any `shiftOrigin`.
   */
  tune(camera: string, key: string, value: unknown, asWritten?: boolean): Promise<void>;
  close(): void;
}

export interface ReadEvent {
  readonly view: number;
  /** The object that `read` returns. It is late if its `frame` is below this one. */
  readonly pose: CameraPose;
  /** The last frame submitted. */
  readonly frame: number;
  /** The sum of `realDt` over the frames since the model was opened. */
  readonly time: number;
  /** The pivot of that pose. */
  readonly pivot: Vec3;
  /** What `shiftOrigin` has taken off so far. */
  readonly origin: Vec3;
}

export type TapRead = ReadEvent;

export interface Definitions {
  cameras: Record<string, CameraDefinition>;
  contexts?: string[];
  clocks?: Record<string, 'game' | 'real'>;
  blends?: BlendDefinition[];
  patches?: Record<string, PatchDefinition>;
  lens?: LensDefinition;
}

export interface Report {
  readonly frame: number;
  readonly views: readonly ViewReport[];
  /** Since the service started: the frames submitted, and those that were read before their pose had arrived. */
  readonly frames: number;
  readonly lateFrames: number;
  /** The engine's milliseconds a frame, lately. */
  readonly workerMs: number;
  readonly restarts: number;
}

export interface ViewReport extends Required<LayersInfo> {
  /** The first is 0. */
  readonly id: number;
  /** Bottom first. */
  readonly stack: readonly ContextReport[];
  /** The live cameras, oldest first, and then the patches. */
  readonly instances: readonly Instance[];
}

export interface ContextReport {
  readonly context: string;
  /** The camera that its tree is heading for. */
  readonly running: Instance | null;
  readonly tree: TreeReport | null;
  /** Why that camera runs. */
  readonly why: Reason<'call' | 'pop' | 'rule' | 'shot' | 'restored'> | null;
  /** How it came in. It stays after the blend has finished. */
  readonly transition: TransitionReport | null;
}

export interface Reason<Kind extends string> {
  readonly kind: Kind;
  /** A short sentence. */
  readonly text: string;
  /** The number of the rule or the shot, from 0. */
  readonly index?: number;
}

export interface TransitionReport {
  /** `'cut'`, or the name of a transition. */
  readonly type: string;
  /** Seconds. */
  readonly duration: number;
  /** `first`: there was nothing on screen to blend from, or its context was buried. */
  readonly why: Reason<'caller' | 'pair' | 'exit' | 'enter' | 'default' | 'first' | 'restored'>;
}

export type TreeReport =
  /** A frozen pose has no instance. */
  | { readonly kind: 'leaf'; readonly instance: Instance | null }
  | { readonly kind: 'reference'; readonly context: string; readonly tree: TreeReport }
  | {
      readonly kind: 'blend';
      readonly transition: TransitionReport;
      /** The share of its time that has passed. */
      readonly progress: number;
      readonly source: TreeReport;
      readonly target: TreeReport;
    };

/** A live camera or patch. */
export interface Instance {
  /** The same from report to report. A live `define`, a restore or a restart may give it another. */
  readonly id: number;
  readonly kind: 'camera' | 'patch';
  readonly name: string;
  readonly context: string;
  /** Whether it ticked in the last frame. A buried one does not. */
  readonly awake: boolean;
  readonly faulted: boolean;
  /** Of the definition that it runs. That is `model.graph(name)`, unless the name was defined again without `live`. */
  readonly graph: Graph;
  /** Microseconds a frame, lately, by `GraphNode.key`. A parent's include its children's. Browsers' clocks are coarse. */
  readonly micros: ReadonlyMap<string, number>;
}

export interface Graph {
  readonly name: string;
  /** In the order written, `onStart` first. A parent is followed by each of its children, and that child's nodes. */
  readonly nodes: readonly GraphNode[];
  readonly params: readonly GraphPin[];
  readonly variables: readonly GraphPin[];
  readonly wires: readonly Wire[];
}

export interface GraphNode {
  /** Its place in the definition, such as `nodes[2].children[0].nodes[1]`. */
  readonly key: string;
  /** The node's type; `child` for one of a parent's children. */
  readonly type: string;
  readonly id?: string;
  /** The key of the parent or the child that holds it. */
  readonly parent?: string;
  readonly onStart: boolean;
  readonly inputs: readonly GraphPin[];
  readonly outputs: readonly GraphPin[];
}

export interface GraphPin {
  /** Unique in its graph: `nodes[1].offset`, `nodes[1].out.pivot`, `params.fov` or `variables.speed`. */
  readonly key: string;
  readonly name: string;
  readonly type: ValueType;
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** The node's own default; or that of the parameter or the variable. */
  readonly default?: unknown;
  /** The built default worker has none. */
  readonly doc?: string;
  /** What the definition feeds an input from. `default` if it says nothing. */
  readonly source?: 'literal' | 'default' | 'param' | 'variable' | 'wire';
  /** The key of that parameter, variable or output. */
  readonly from?: string;
  /** Whether `tune` takes it. Not so targets, outputs, variables, or inputs that a wire or a variable feeds. */
  readonly tunable: boolean;
  /** What a control for `tune` starts at. Undefined if the input has no value. For a parameter, prefer the live value. */
  readonly value?: Value;
}

/** From the key of an output, a parameter or a variable, to that of an input; or for a `set` step, of a variable. */
export interface Wire {
  readonly from: string;
  readonly to: string;
  /** A `pivot` that the definition leaves out. */
  readonly implicit: boolean;
}

export interface Problem {
  readonly type: 'warning' | 'error';
  readonly code: string;
  readonly message: string;
  readonly frame: number;
  readonly camera?: string;
}

export interface PlainPose {
  readonly position: Triple;
  readonly quaternion: [x: number, y: number, z: number, w: number];
  readonly projection: 'perspective' | 'orthographic';
  /** Vertical, in degrees. */
  readonly fov: number;
  readonly orthoHeight: number;
  readonly near: number;
  readonly far: number;
  readonly aspect: number;
}

export type Gizmo = GizmoShape & {
  /** The same from frame to frame, and unique in its view. */
  readonly key: string;
  /** The camera's name, with the node's type where there is one. */
  readonly label: string;
  /** The `Instance.id` that it belongs to; 0 for a rule's volume. */
  readonly instance: number;
  /** Whether its camera is the running one of the top context, or its rule is the chosen one. */
  readonly active: boolean;
};

export type VolumeRole = 'confine' | 'selection' | 'forceField';

export type GizmoShape =
  | { readonly kind: 'frustum'; readonly pose: PlainPose }
  | { readonly kind: 'point'; readonly role: 'pivot' | 'aim'; readonly position: Triple }
  /** A sphere goes from `from` towards `to`, and the camera is left at `stop`. */
  | {
      readonly kind: 'sweep';
      readonly from: Triple;
      readonly to: Triple;
      readonly stop: Triple;
      readonly radius: number;
      readonly blocked: boolean;
    }
  /** `points` is the same array for as long as the line stays as it is. */
  | {
      readonly kind: 'line';
      readonly role: 'rail' | VolumeRole;
      readonly points: readonly Triple[];
      readonly closed: boolean;
    }
  /** Always finite: an open side is drawn at a distance from the camera. */
  | { readonly kind: 'box'; readonly role: VolumeRole; readonly min: Triple; readonly max: Triple }
  | { readonly kind: 'sphere'; readonly role: VolumeRole; readonly center: Triple; readonly radius: number }
  /** On the screen, which runs from -1 to 1 with y up. The zones are half sizes about `center`. */
  | { readonly kind: 'zone'; readonly center: Pair; readonly dead: Pair | null; readonly soft: Pair | null };
