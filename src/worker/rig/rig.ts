import { isStruct, type Value } from '../../../shared/values.js';
import { readJson } from '../../../shared/words.js';
import type { Frame } from '../authoring/define-node.js';
import { DataBlock } from '../block/data-block.js';
import type { CopyPlan, RigPlan, StepPlan } from '../compile/camera-type.js';
import type { Runtime } from '../engine/runtime.js';
import type { Pose } from '../pose/pose.js';
import { NodeInstance, type Hook } from './node-instance.js';

/** A step of a chain: a node's hook, or else a copy. */
interface Step {
  readonly node: NodeInstance | null;
  readonly hook: Hook | null;
  readonly copy: CopyPlan | null;
}

/** A node list with its data block. It turns a starting pose into a pose, and knows nothing of the tree. */
export class Rig {
  readonly block: DataBlock;
  /** The nodes that tick, which leaves out those of `onStart`. */
  readonly nodes: NodeInstance[] = [];
  /** The node whose hook is running; after a throw, the one that threw. */
  current: NodeInstance | null = null;
  readonly #plan: RigPlan;
  readonly #resets: Step[];
  /** The steps still to run once. */
  readonly #onStart: Step[];
  readonly #starts: Step[];
  readonly #tick: Step[];

  /** `params` and `variables` are in the order of the manifest, with null where none is given. */
  constructor(plan: RigPlan, runtime: Runtime, params: (Value | null)[], variables: (Value | null)[]) {
    const block = (this.block = new DataBlock(plan.layout, runtime.pool));
    this.#plan = plan;
    params.forEach((value, i) => {
      if (value === null) return;
      const { value: slot, isSet } = plan.params[i];
      block.write(slot.offset, slot.type, value);
      block.write(isSet.offset, 'boolean', true);
    });
    variables.forEach((value, i) => {
      if (value !== null) block.write(plan.variables[i].offset, plan.variables[i].type, value);
    });

    const chain = (plans: readonly StepPlan[]): { starts: Step[]; tick: Step[] } => {
      const steps = plans.map((step): Step => {
        if (step.kind === 'copy') return { node: null, hook: null, copy: step };
        const node = new NodeInstance(step, block, runtime);
        return { node, hook: node.tick, copy: null };
      });
      const hooks = (name: 'start' | 'preTick' | 'postTick'): Step[] =>
        steps.flatMap(({ node }) => (node?.plan.type[name] ? [{ node, hook: node.plan.type[name], copy: null }] : []));
      return { starts: hooks('start'), tick: [...hooks('preTick'), ...steps, ...hooks('postTick')] };
    };
    const once = chain(plan.onStart);
    const always = chain(plan.steps);
    this.#resets = chain(plan.resets).tick;
    this.#onStart = [...once.starts, ...once.tick];
    this.#starts = always.starts;
    this.#tick = always.tick;
    this.nodes = [...new Set(always.tick.flatMap(({ node }) => node ?? []))];
  }

  /** @param words Holds the value at `at`: plain words, or JSON text for a struct. */
  setParam(index: number, words: Float64Array, at: number): void {
    const { value, isSet } = this.#plan.params[index];
    const block = this.block;
    if (isStruct(value.type)) block.write(value.offset, value.type, readJson(words, at) as Value);
    else block.writeWords(value, words, at);
    if (block.memory.bytes[isSet.offset] !== 0) return;
    block.memory.bytes[isSet.offset] = 1;
    for (const node of this.nodes) node.bind();
    for (const { node } of this.#onStart) node?.bind();
  }

  /** Evaluates into `pose`, which begins as `start`. Throws what a node throws. */
  tick(start: Pose, pose: Pose, frame: Frame): void {
    this.#run(this.#resets, pose, frame);
    if (frame.first) this.begin(start, pose, frame);
    frame.late?.clear();
    frame.pivotLag.set(0, 0, 0);
    this.#run(this.#tick, pose.copy(start), frame);
  }

  /** Runs `onStart` and the `start` hooks, unless they have run. */
  begin(start: Pose, pose: Pose, frame: Frame): void {
    this.#runOnce(this.#onStart, pose.copy(start), frame);
    this.#runOnce(this.#starts, pose.copy(start), frame);
  }

  /** A first tick that throws is tried again on the next frame, so each step is dropped once it has succeeded. */
  #runOnce(steps: Step[], pose: Pose, frame: Frame): void {
    for (; steps.length > 0; steps.shift()) this.#run([steps[0]], pose, frame);
  }

  #run(steps: Step[], pose: Pose, frame: Frame): void {
    for (let i = 0; i < steps.length; i++) {
      const { node, hook, copy } = steps[i];
      if (node === null) this.block.copy(copy!.from, copy!.to);
      else (this.current = node).run(hook!, pose, frame);
    }
  }
}
