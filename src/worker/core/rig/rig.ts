import { isStruct, type Value } from '../../../../shared/values.js';
import { readJson } from '../../../../shared/words.js';
import type { Frame } from '../authoring/define-node.js';
import { DataBlock } from '../block/data-block.js';
import type { CopyPlan, PartPlan, RigPlan, StepPlan } from '../compile/camera-type.js';
import type { Runtime } from '../runtime.js';
import { Pose } from '../pose/pose.js';
import { NodeInstance, type Hook } from './node-instance.js';

/** A step of a chain: a node's hook, or else a copy. */
interface Step {
  readonly node: NodeInstance | null;
  readonly hook: Hook | null;
  readonly copy: CopyPlan | null;
}

function hooksOf(nodes: readonly NodeInstance[], name: 'start' | 'preTick' | 'postTick'): Step[] {
  return nodes.flatMap((node) => (node.plan.type[name] ? [{ node, hook: node.plan.type[name], copy: null }] : []));
}

/** A node list with its data block. It turns a starting pose into a pose, and knows nothing of the tree. */
export class Rig {
  readonly block: DataBlock;
  /** The nodes that tick, with their parts and children, which leaves out those of `onStart`. */
  readonly nodes: NodeInstance[] = [];
  readonly startNodes: NodeInstance[] = [];
  /** The node whose hook is running; after a throw, the one that threw. */
  current: NodeInstance | null = null;
  /** How many of the steps that run once have done so. A first tick that throws is tried again from there. */
  startsDone = 0;
  readonly #plan: RigPlan;
  readonly #resets: Step[];
  /** The steps that run once. */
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

    this.#resets = this.#chain(plan.resets, runtime, []);
    const once = this.#chain(plan.onStart, runtime, this.startNodes);
    this.#tick = this.#chain(plan.steps, runtime, this.nodes);
    this.#onStart = [...hooksOf(this.startNodes, 'start'), ...once];
    this.#starts = hooksOf(this.nodes, 'start');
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
    for (const node of this.startNodes) node.bind();
  }

  /** Evaluates into `pose`, which begins as `start`. Throws what a node throws. */
  tick(start: Pose, pose: Pose, frame: Frame): void {
    this.#run(this.#resets, pose, frame);
    if (frame.first) this.begin(start, pose, frame);
    frame.pitchLimits.min = -Infinity;
    frame.pitchLimits.max = Infinity;
    frame.pivotReach.copy(frame.pivotLag.set(0, 0, 0));
    this.#run(this.#tick, pose.copy(start), frame);
  }

  /** Runs `onStart` and the `start` hooks, unless they have run. */
  begin(start: Pose, pose: Pose, frame: Frame): void {
    this.#runOnce(this.#onStart, 0, pose.copy(start), frame);
    this.#runOnce(this.#starts, this.#onStart.length, pose.copy(start), frame);
  }

  /** The steps of one list. Every instance that it makes, however deep, is added to `all`. */
  #chain(plans: readonly StepPlan[], runtime: Runtime, all: NodeInstance[]): Step[] {
    const steps = plans.map((step): Step => {
      if (step.kind === 'copy') return { node: null, hook: null, copy: step };
      const place = all.length;
      const parts = step.parts.map((part) => this.#part(part, runtime, all));
      const node = new NodeInstance(step, this.block, runtime, parts);
      all.splice(place, 0, node);
      return { node, hook: node.tick, copy: null };
    });
    const nodes = steps.flatMap(({ node }) => node ?? []);
    return [...hooksOf(nodes, 'preTick'), ...steps, ...hooksOf(nodes, 'postTick')];
  }

  #part(plan: PartPlan, runtime: Runtime, all: NodeInstance[]): NodeInstance {
    const part = new NodeInstance(plan, this.block, runtime);
    all.push(part);
    if (plan.channel >= 0) {
      part.pins.channel = plan.channel;
      return part;
    }
    const steps = this.#chain(plan.steps, runtime, all);
    const own = new Pose();
    part.pins.evaluate = (pose: Pose, frame: Frame): Pose => {
      const parent = this.current;
      this.#run(steps, own.copy(pose), frame);
      this.current = parent;
      own.quaternion.normalize();
      return own;
    };
    return part;
  }

  /** @param before How many steps that run once come before these. */
  #runOnce(steps: Step[], before: number, pose: Pose, frame: Frame): void {
    for (; this.startsDone < before + steps.length; this.startsDone++)
      this.#run([steps[this.startsDone - before]], pose, frame);
  }

  #run(steps: Step[], pose: Pose, frame: Frame): void {
    for (let i = 0; i < steps.length; i++) {
      const { node, hook, copy } = steps[i];
      if (node === null) this.block.copy(copy!.from, copy!.to);
      else (this.current = node).run(hook!, pose, frame);
    }
  }
}
