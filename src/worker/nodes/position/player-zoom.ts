// The player's zoom, as `pan` and `zoomBoom` keep it. Its state is a vector of logarithms of a magnification, with the
// goal in x and the lag in y. The zoom shown is their sum.

import type { Frame } from '../../core/authoring/define-node.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';

const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** A node sets the fields for each frame. All but `halfLife` are logarithms of a magnification. */
export class PlayerZoom {
  min: number = UNSET;
  max: number = UNSET;
  halfLife: number = UNSET;
  /** The zoom that the game asks for. Only `send` reads it. */
  asked: number = UNSET;

  /** Makes `asked` the goal, within the limits. If it is `eased`, the zoom shown stays as it is for now. */
  send(zoom: Vector3, eased: boolean): void {
    const allowed = Math.min(Math.max(this.asked, this.min), this.max);
    if (eased) zoom.y += zoom.x - allowed;
    zoom.x = allowed;
  }

  /** Takes in the player's input, and damps the zoom for one frame. */
  step(zoom: Vector3, frame: Frame): void {
    const goal = Math.min(Math.max(zoom.x + Math.log(frame.input.zoom), this.min), this.max);
    lag.x = zoom.y;
    move.x = goal - zoom.x;
    halfLives.x = this.halfLife;
    damp(lag, move, halfLives, frame);
    zoom.x = goal;
    zoom.y = lag.x;
  }
}
