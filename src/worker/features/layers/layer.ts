// What a modifier, a patch and an action have in common.

import type { LayerStart } from '../../../../shared/layers.js';
import { TIME_EPSILON } from '../../core/math.js';

/** A weight that rises and then falls, along 3t² - 2t³. It depends on the age alone, so not on the frame rate. */
export class Fade {
  /** Seconds since the start. */
  age = 0;
  /** The age at which it starts to fall, from wherever it has got to. */
  end = Infinity;
  fadeIn = 0;
  fadeOut = 0;
  /** As of the last `weigh`. */
  weight = 0;

  get finished(): boolean {
    return this.age >= this.end + this.fadeOut - TIME_EPSILON;
  }

  /** Whether its weight will change with no word from the game. */
  get timed(): boolean {
    return this.age < this.fadeIn - TIME_EPSILON || this.end < Infinity;
  }

  exit(): void {
    this.end = Math.min(this.end, this.age);
  }

  /** Sets `weight` for the present age. */
  weigh(): void {
    const { age, end, fadeIn, fadeOut } = this;
    const risen = Math.min(age, end);
    const rise = risen >= fadeIn - TIME_EPSILON ? 1 : risen / fadeIn;
    const fall = age >= end + fadeOut - TIME_EPSILON ? 1 : age > end ? (age - end) / fadeOut : 0;
    this.weight = rise * rise * (3 - 2 * rise) * (1 - fall * fall * (3 - 2 * fall));
  }
}

/** How many numbers a layer can remember. This is part of the snapshot format. */
const STATE_WORDS = 4;

export abstract class Layer extends Fade {
  readonly call: LayerStart;
  /** All that it remembers beside its age and its end. */
  readonly state: Float64Array = new Float64Array(STATE_WORDS);

  constructor(call: LayerStart) {
    super();
    this.call = call;
  }

  /** Whether it will change the picture in the frames to come, with no word from the game. */
  get busy(): boolean {
    return this.timed;
  }
}
