import { checkLimit } from '../../../shared/limits.js';
import type { BlendSpec } from '../../../shared/transition-spec.js';
import type { Value } from '../../../shared/values.js';
import type { BlendStep, TransitionType, WrappedTransition } from '../authoring/define-transition.js';
import type { BoundPins, Pins } from '../authoring/pin.js';
import { DataBlock } from '../block/data-block.js';
import type { Runtime } from '../engine/runtime.js';
import type { Pose } from '../pose/pose.js';
import type { Teleport } from '../pose/teleport.js';
import { PinGroup } from '../rig/pin-group.js';

/** What a `transition` input wraps when it has neither a value nor a default, and what a failed transition becomes. */
export const LINEAR: WrappedTransition = {
  foreseeable: true,
  blend(pose, step) {
    step.weight = step.t;
    step.mix(pose);
  },
};

/** A running transition with its data block, and those that it wraps. */
export class TransitionInstance implements WrappedTransition {
  /** Whether it, and all that it wraps, can be asked for moments to come. */
  readonly foreseeable: boolean;
  readonly block: DataBlock;
  readonly wrapped: TransitionInstance[] = [];
  started = false;
  readonly #type: TransitionType;
  readonly #inputs: PinGroup;
  readonly #state: PinGroup;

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
    this.foreseeable = (plan.type.foreseeable ?? !plan.type.blend) && this.wrapped.every((inner) => inner.foreseeable);

    const given: Record<string, boolean> = {};
    Object.entries(plan.type.inputs ?? {}).forEach(([name, pin], i) => {
      given[name] = spec.inputs[name] !== undefined;
      if (pin.type === 'transition') this.#inputs.objects[i] = wrapped[i] ?? LINEAR;
      else if (given[name]) block.write(plan.inputs[i].offset, pin.type, spec.inputs[name] as Value);
    });
    Object.assign(this.#inputs.values, { given, state: this.#state.values });
  }

  blend(pose: Pose, step: BlendStep): void {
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
    if (!step.foreseen) this.#state.store();
  }

  carry(teleport: Teleport): void {
    this.#state.carry('target', teleport);
    for (const inner of this.wrapped) inner.carry(teleport);
  }

  release(): void {
    this.block.release();
    for (const inner of this.wrapped) inner.release();
  }
}
