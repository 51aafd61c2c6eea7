// The editor's preview. It runs in a view of its own, whose picture is shown in the place of the game's. So nothing of the
// game's is disturbed, and no snapshot or recording holds any of it.

import type { ManagerStart } from './directing.js';

/** The context in which a preview plays. */
export const PREVIEW_CONTEXT = '(preview)';

/** What the editor asks of a view's preview in one frame, in the order in which it is done. */
export interface PreviewSteps {
  /** A sequence to play, in the place of the one before. */
  start?: ManagerStart;
  /** Seconds to go to. A scrub plays the shots up to there, all within the frame. */
  seek?: number;
  scrub?: number;
  playing?: boolean;
  /** Seconds to add to the frame, in a game whose frames last no time. */
  advance?: number;
  /** Gives the picture back at once, or by the sequence's `exit`. */
  end?: 'cut' | 'exit';
}
