// What all the cameras and blends of a view share during one frame.

import { defaultGameLens } from '../../../../shared/game-lens.js';
import { Input } from '../../../../shared/pointer.js';
import { DEFAULT_ASPECT } from '../../../../shared/pose-fields.js';
import type { Shaking } from '../authoring/define-node.js';
import type { Context } from './context.js';

export const NO_INPUT: Readonly<Input> = new Input();
export const NO_SHAKING: Shaking = { scale: 1, comfort: 1, impulses: [] };

/** One evaluation of one view. */
export class Tick {
  /** Counts evaluations. A camera that is reached twice sees the same count, and advances once. */
  count = 0;
  /** Seconds on each clock, and on the one that the picture runs by: the top context's, or its blend's. */
  gameDt = 0;
  realDt = 0;
  dt = 0;
  aspect = DEFAULT_ASPECT;
  /** The `GAME_LENS` record of the camera that draws the view. */
  readonly lens: Float64Array = defaultGameLens();
  readonly input: Input = new Input();
  /** What nodes see as `frame.shaking`. A feature provides it. */
  shaking: Shaking = NO_SHAKING;
  /** The top context, whose cameras get the input. */
  top: Context | null = null;
  /** Whether a target that the view's cameras read has teleported in this frame. */
  teleported = false;
  /** Whether something is under way that ends by the clock, so that the view is not at rest while time passes. */
  timed = false;

  /** Clears what held for this frame only. */
  end(): void {
    this.count++;
    this.input.clear();
    this.teleported = this.timed = false;
  }
}
