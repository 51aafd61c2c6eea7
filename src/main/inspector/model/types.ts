// The data that the inspector's model gives to the panel, the gizmos and the plots. Places are in the game's
// coordinates, after any `shiftOrigin`. Every name and message may come from a user's file, and must be shown as text.

import type { ValueType, Vec3 } from '../../../../shared/definition.js';
import type { LayersInfo } from '../../../../shared/protocol.js';
import type { Value } from '../../../../shared/values.js';
import type { CameraPose } from '../../core/api/pose.js';

export type { Definitions } from '../../core/definitions.js';

export type Triple = [x: number, y: number, z: number];
export type Pair = [x: number, y: number];

/** What the game got from one call of `read`. */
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

/** The state of every view, and the service's statistics, as of one frame. */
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

/** A sequence or a selection that the game has started by name. */
export interface Started {
  /** The number of its shot or its rule, from 0; -1 while there is none. */
  readonly current: number;
  /** Seconds into a sequence. */
  readonly time: number;
}

/** One context of a view's stack. */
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
  /**
   * The graph of the definition that it runs, which may be an older one if its name was defined again without `live`.
   */
  readonly graph: Graph;
  /** Each node's recent microseconds a frame, by `GraphNode.key`. A parent's time includes its children's. */
  readonly micros: ReadonlyMap<string, number>;
}

/** A camera's definition, as nodes with pins and the wires between them. */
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
  /** Whether it has `mute`, or is inside something that has. Its inputs then have no live values. */
  readonly muted: boolean;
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
  readonly doc?: string;
  /** What the definition feeds an input from. `default` if it says nothing. */
  readonly source?: 'literal' | 'default' | 'param' | 'variable' | 'wire';
  /** The key of that parameter, variable or output. */
  readonly from?: string;
  /** The value that the definition gives it. Undefined if the input has no value. For a parameter, prefer the live value. */
  readonly value?: Value;
}

/** A link from an output, a parameter or a variable to an input, or to the variable that a `set` step writes. */
export interface Wire {
  readonly from: string;
  readonly to: string;
  /** True for a `pivot` that the definition leaves out, and that the compiler has wired by itself. */
  readonly implicit: boolean;
}

export interface Problem {
  readonly type: 'warning' | 'error';
  readonly code: string;
  readonly message: string;
  readonly frame: number;
  readonly camera?: string;
}

/** A camera's transform and lens, as plain data. */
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

/** A shape to draw, with what it belongs to. */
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
  /** A dashed line from a rail to a look target, or to a control point. */
  | { readonly kind: 'sight'; readonly role: 'aim' | 'rail' | 'confine'; readonly from: Triple; readonly to: Triple }
  /** Always finite: an open side is drawn at a distance from the camera. */
  | { readonly kind: 'box'; readonly role: VolumeRole; readonly min: Triple; readonly max: Triple }
  | { readonly kind: 'sphere'; readonly role: VolumeRole; readonly center: Triple; readonly radius: number }
  /** On the screen, which runs from -1 to 1 with y up. The zones are half sizes about `center`. */
  | { readonly kind: 'zone'; readonly center: Pair; readonly dead: Pair | null; readonly soft: Pair | null };
