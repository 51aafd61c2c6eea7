// The player's zoom, as `pan` and `zoomBoom` keep it. Its state is a vector of logarithms of a magnification, with the
// goal in x and the lag in y. The zoom shown is their sum.

import type { Frame } from '../../core/authoring/define-node.js';
import type { Trip } from '../../core/authoring/trip.js';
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
  /** The zoom that the game asks for. Only `send` and `travel` read it. */
  asked: number = UNSET;

  /** Makes `asked` the goal, within the limits unless it is `free`. If it is `eased`, the zoom shown stays for now. */
  send(zoom: Vector3, eased: boolean, free: boolean): void {
    const allowed = free ? this.asked : Math.min(Math.max(this.asked, this.min), this.max);
    if (eased) zoom.y += zoom.x - allowed;
    zoom.x = allowed;
  }

  /** Takes the size of the view a trip's share of the way to that of `asked`, whatever the limits. */
  travel(zoom: Vector3, { share }: Trip): void {
    const size = Math.exp(-zoom.x - zoom.y) * (1 - share) + Math.exp(-this.asked) * share;
    zoom.y *= 1 - share;
    zoom.x = -Math.log(size) - zoom.y;
  }

  /**
   * Takes in the player's input, and damps the zoom for one frame. Returns whether it is still past a limit.
   * @param pastLimits Whether the game may have sent it past one. The player can then come back, but go no further.
   */
  step(zoom: Vector3, frame: Frame, pastLimits: boolean): boolean {
    const min = pastLimits ? Math.min(this.min, zoom.x) : this.min;
    const max = pastLimits ? Math.max(this.max, zoom.x) : this.max;
    const goal = Math.min(Math.max(zoom.x + Math.log(frame.input.zoom), min), max);
    lag.x = zoom.y;
    move.x = goal - zoom.x;
    halfLives.x = this.halfLife;
    damp(lag, move, halfLives, frame);
    zoom.x = goal;
    zoom.y = lag.x;
    return pastLimits && (goal < this.min || goal > this.max);
  }
}
