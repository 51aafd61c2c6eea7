// Binds a transition type to a data block for the length of one blend, and runs or previews it.

import { checkLimit } from '../../../../shared/limits.js';
import type { BlendSpec } from '../../../../shared/transition-spec.js';
import type { Value } from '../../../../shared/values.js';
import type { BlendMoment, BlendStep, WrappedTransition } from '../authoring/blend-step.js';
import type { TransitionType } from '../authoring/define-transition.js';
import type { BoundPins, Pins } from '../authoring/pin.js';
import { DataBlock } from '../block/data-block.js';
import type { Runtime } from '../runtime.js';
import type { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import { PinGroup } from '../rig/pin-group.js';
import type { Step } from './step.js';

/** Runs a transition on a step for another moment. Those that it wraps see that step too, and so undo their own changes. */
function previewWith(transition: WrappedTransition, pose: Pose, step: BlendStep, moment: BlendMoment): void {
  const other = (step as Step).at(moment);
  transition.blend(pose, other);
  moment.weight = other.weight;
}

/** What a `transition` input wraps when it has neither a value nor a default, and what a failed transition becomes. */
export const LINEAR: WrappedTransition = {
  blend(pose, step) {
    step.weight = step.t;
    step.mix(pose);
  },
  preview: (pose, step, moment) => previewWith(LINEAR, pose, step, moment),
};

/** A running transition with its data block, and those that it wraps. */
export class TransitionInstance implements WrappedTransition {
  readonly block: DataBlock;
  readonly wrapped: TransitionInstance[] = [];
  started = false;
  readonly #type: TransitionType;
  readonly #inputs: PinGroup;
  readonly #state: PinGroup;
  /** The block's contents before the present preview. They are made for the first one. */
  #kept: { readonly ints: Int32Array; readonly structs: Value[] } | null = null;

  constructor(spec: BlendSpec, runtime: Runtime, depth = 1) {
    checkLimit('nesting', depth, `transitions.${spec.type}`);
    const plan = runtime.library.transitions.get(spec.type)!;
    const wrapped = Object.entries(plan.type.inputs ?? {}).map(([name, pin]) => {
      const inner = (spec.inputs[name] as BlendSpec | undefined) ?? plan.wrapped.get(name);
      return pin.type === 'transition' && inner ? new TransitionInstance(inner, runtime, depth + 1) : undefined;
    });
    const block = (this.block = new DataBlock(plan.layout, runtime.pool));
    this.#type = plan.type;
    this.#inputs = new PinGroup(plan.type.inputs, block, runtime.targets, plan.inputs);
    this.#state = new PinGroup(plan.type.state, block, runtime.targets, plan.state);
    this.wrapped = wrapped.filter((inner) => inner !== undefined);

    const given: Record<string, boolean> = {};
    Object.entries(plan.type.inputs ?? {}).forEach(([name, pin], i) => {
      given[name] = spec.inputs[name] !== undefined;
      if (pin.type === 'transition') this.#inputs.objects[i] = wrapped[i] ?? LINEAR;
      else if (given[name]) block.write(plan.inputs[i].offset, plan.inputs[i].type, spec.inputs[name] as Value);
    });
    Object.assign(this.#inputs.values, { given, state: this.#state.values });
  }

  blend(pose: Pose, step: BlendStep): void {
    if (step.previewing) this.#runAndUndo(pose, step);
    else this.#run(pose, step);
  }

  preview(pose: Pose, step: BlendStep, moment: BlendMoment): void {
    previewWith(this, pose, step, moment);
  }

  carry(teleport: Teleport): void {
    this.#state.carry('target', teleport);
    for (const inner of this.wrapped) inner.carry(teleport);
  }

  release(): void {
    this.block.release();
    for (const inner of this.wrapped) inner.release();
  }

  #run(pose: Pose, step: BlendStep): void {
    const { start, weight, blend } = this.#type;
    const pins = this.#inputs.values as BoundPins<Pins, Pins>;
    this.#inputs.load();
    this.#state.load();
    if (!this.started) {
      this.started = true;
      start?.(pins, step);
    }
    if (weight) step.weight = weight(step.t, pins);
    else step.weight = step.t;
    step.mix(pose);
    if (blend) blend(pins, pose, step);
    this.#state.store();
  }

  #runAndUndo(pose: Pose, step: BlendStep): void {
    const { memory, structs } = this.block;
    const { started } = this;
    const kept = (this.#kept ??= { ints: new Int32Array(memory.ints.length), structs: [...structs] });
    kept.ints.set(memory.ints);
    for (let i = 0; i < structs.length; i++) kept.structs[i] = structs[i];
    try {
      this.#run(pose, step);
    } finally {
      memory.ints.set(kept.ints);
      for (let i = 0; i < structs.length; i++) structs[i] = kept.structs[i];
      this.started = started;
    }
  }
}
