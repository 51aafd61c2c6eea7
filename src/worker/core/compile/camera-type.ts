// What a camera's definition is compiled into. Every instance of the type shares it.

import type { CameraManifest } from '../../../../shared/protocol.js';
import type { TransitionSpec } from '../../../../shared/transition-spec.js';
import type { NodeType } from '../authoring/define-node.js';
import type { InputSources, Layout, Param, Slot } from '../block/layout.js';

export interface NodePlan {
  readonly kind: 'node';
  readonly type: NodeType;
  /** The type's name, and where the node stands in its definition: for messages. */
  readonly name: string;
  readonly path: string;
  /** Its id, or else `#` and its number. Its slots' names begin with this. */
  readonly owner: string;
  /** These three follow the order of the type's pins. */
  readonly inputs: readonly InputSources[];
  readonly outputs: readonly Slot[];
  readonly state: readonly Slot[];
  /** Where the last sight of each target input is kept, by input. */
  readonly anchors: readonly (Slot | undefined)[];
  /** By input: for a list of targets, the same for each of its first members. */
  readonly members: readonly (readonly Slot[])[];
  readonly parts: readonly PartPlan[];
}

/** A part is laid out as a node with no hooks, so that parameters, teleports and snapshots reach it as they do any other. */
export interface PartPlan extends NodePlan {
  /** A channel's place, or -1. */
  readonly channel: number;
  /** A child's nodes. */
  readonly steps: readonly StepPlan[];
}

/** A copy whose two shapes are known to connect. */
export interface CopyPlan {
  readonly kind: 'copy';
  readonly from: Slot;
  readonly to: Slot;
}

export type StepPlan = NodePlan | CopyPlan;

/** A compiled node list. It knows nothing of the tree. */
export interface RigPlan {
  readonly layout: Layout;
  readonly onStart: readonly StepPlan[];
  readonly steps: readonly StepPlan[];
  /** In the order of the manifest. */
  readonly params: readonly Param[];
  /** In the order of the manifest: where each variable's first value goes. */
  readonly variables: readonly Slot[];
  /** Puts back the variables that reset each frame. */
  readonly resets: readonly CopyPlan[];
  /** The slots of `SHARED_STATE`. */
  readonly shared: readonly Slot[];
  readonly watchable: ReadonlyMap<string, Slot>;
}

export interface CameraType extends RigPlan {
  readonly manifest: CameraManifest;
  readonly enter: TransitionSpec | undefined;
  readonly exit: TransitionSpec | undefined;
  readonly tags: readonly string[];
  readonly scale: number;
  /** Why each skipped `set` step was skipped. The first activation reports and empties it. */
  readonly skipped: string[];
  /** The muted nodes and children, which are in none of the steps. */
  readonly muted: readonly NodePlan[];
  /** The outputs of those, and of the nodes inside them. Nothing writes these. */
  readonly mutedOutputs: ReadonlySet<Slot>;
}

/** Every node in the order written, the children's too. */
export function nodesIn(steps: readonly StepPlan[]): NodePlan[] {
  return steps.flatMap((step) =>
    step.kind === 'node' ? [step, ...step.parts.flatMap((part) => nodesIn(part.steps))] : [],
  );
}

/** The type of each node, in the order in which those without an id are numbered. */
export function nodeNames({ onStart, steps }: RigPlan): string[] {
  return nodesIn([...onStart, ...steps]).map(({ name }) => name);
}
