// The part of a view's public type that needs no feature. The generic calls are in view-api.ts.

import type { Inspection } from '../../../../shared/protocol.js';
import type { CameraPose } from './pose.js';

export interface CoreViewMethods {
  readonly alive: boolean;
  /** Adds a turn, in degrees. Positive yaw turns left, and positive pitch looks up. */
  look(yaw: number, pitch: number): void;
  /** Adds a move of the view, right and up, in screen units: 2 is the whole width or height. */
  pan(x: number, y: number): void;
  /** Multiplies the zoom. Above 1 magnifies. */
  zoom(factor: number): void;
  /** Places the cursor, from -1 to 1 with y up, until the next call. While `dragging`, it holds the ground. */
  setCursor(x: number, y: number, dragging?: boolean): void;
  /** The cursor has left the view. This ends a drag. */
  setCursor(none: null): void;
  /** Sets the aspect, which until then is that of the camera given to `applyPose`. A size of zero keeps the last one. */
  setViewport(width: number, height: number): void;
  /**
   * The pose of the frame just submitted. On the `shared` transport it waits for the worker, up to `maxWaitMs`, which is
   * 10 by default. A frame that has not arrived by then gets the last pose, carried along by its subject's move.
   */
  read(maxWaitMs?: number): CameraPose;
  /** The stack and its trees, as of the last `submit`. */
  inspect(): Promise<Inspection>;
}
