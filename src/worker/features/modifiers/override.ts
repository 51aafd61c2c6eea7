// Feeds one input of one node from the modifiers that change it.

import { isStruct, type Value } from '../../../../shared/values.js';
import type { Pin } from '../../core/authoring/pin.js';
import type { DataBlock } from '../../core/block/data-block.js';
import type { InputSources, Slot } from '../../core/block/layout.js';
import type { InputOverride } from '../../core/rig/node-instance.js';
import type { Modifier } from './modifier.js';

/** Whether a change of this input can be eased: it is made of numbers, and there is a value to start from. */
export function eases(pin: Pin, base: Slot | undefined): boolean {
  const stepped = isStruct(pin.type) || pin.type === 'boolean' || pin.type === 'choice' || pin.type === 'target';
  return !stepped && (base !== undefined || pin.default !== undefined);
}

/**
 * The modifiers on one input of one node. The input reads its fallback slot, which is the instance's own, and which is
 * rewritten before each of the node's hooks: the value underneath may be on a wire.
 */
export class Override implements InputOverride {
  readonly input: number;
  readonly #pin: Pin;
  readonly #block: DataBlock;
  readonly #slot: Slot;
  readonly #fallback: Value;
  /** Lowest priority first, each with its value in words too. */
  readonly #modifiers: readonly Modifier[];
  readonly #words: Float64Array[];
  /** Those that had not been removed when it was made. */
  readonly #standing: readonly Modifier[];
  /** What easing starts from: a slot, or else these words. */
  #base: Slot | undefined;
  #start: Float64Array | null = null;
  #first = 0;

  constructor(input: number, pin: Pin, { fallback }: InputSources, block: DataBlock, modifiers: readonly Modifier[]) {
    this.input = input;
    this.#pin = pin;
    this.#block = block;
    this.#slot = fallback;
    this.#fallback = block.read(fallback.offset, fallback.type);
    this.#modifiers = modifiers;
    this.#standing = modifiers.filter(({ end }) => end === Infinity);
    this.#words = modifiers.map(({ call }) => this.#wordsOf(call.params[input]!));
  }

  bind(base: Slot | undefined): boolean {
    const modifiers = this.#modifiers;
    this.#base = base;
    this.#first = 0;
    this.#start = this.#wordsOf(this.#fallback);
    if (eases(this.#pin, base)) return true;

    // What cannot be eased changes at the call, both ways, and a `FadingStep` hides the step.
    const numeric = eases(this.#pin, this.#slot);
    const chosen = this.#standing.at(numeric ? 0 : -1);
    this.#write(chosen ? chosen.call.params[this.input]! : this.#fallback);
    this.#first = chosen ? modifiers.indexOf(chosen) : 0;
    this.#start = chosen && numeric ? this.#words[this.#first] : null;
    return chosen !== undefined;
  }

  apply(): void {
    const start = this.#start;
    if (!start) return;
    const floats = this.#block.memory.floats;
    const base = this.#base;
    const { offset, type } = this.#slot;
    for (let part = 0; part < start.length; part++) {
      let value = base ? floats[(base.offset >> 3) + (base.size === 8 ? 0 : part)] : start[part];
      for (let i = this.#first; i < this.#modifiers.length; i++) {
        const { weight } = this.#modifiers[i];
        const goal = this.#words[i][part];
        if (type === 'rotation' && weight > 0) value += 360 * Math.round((goal - value) / 360);
        value = weight === 1 ? goal : value * (1 - weight) + goal * weight;
      }
      floats[(offset >> 3) + part] = value;
    }
  }

  /** Gives the fallback slot its own value back. */
  release(): void {
    this.#write(this.#fallback);
  }

  #wordsOf(value: Value): Float64Array {
    return Float64Array.from(eases(this.#pin, this.#slot) ? ([value].flat() as number[]) : []);
  }

  #write(value: Value): void {
    this.#block.write(this.#slot.offset, this.#slot.type, value);
  }
}
