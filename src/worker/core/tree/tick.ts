import { Input } from '../../../../shared/pointer.js';
import { DEFAULT_ASPECT } from '../../../../shared/pose-fields.js';
import { Shakes } from '../../features/shake/impulses.js';
import type { Director } from './director.js';

export const NO_INPUT: Readonly<Input> = new Input();

/** One evaluation of one view. */
export class Tick {
  /** Counts evaluations. A camera reached twice sees the same count, and advances once. */
  count = 0;
  /** Seconds on each clock, and on the one that the picture runs by: the top context's, or its blend's. */
  gameDt = 0;
  realDt = 0;
  dt = 0;
  aspect = DEFAULT_ASPECT;
  readonly input: Input = new Input();
  readonly shakes: Shakes = new Shakes();
  /** The top context's Director, whose cameras get the input. */
  top: Director | null = null;
  /** Whether a target that the view's cameras read teleported in this frame. */
  teleported = false;
}
