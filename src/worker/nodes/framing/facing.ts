// Turns the `lockOn` node's camera after its enemy. Angles are radians, with the yaw in x and the pitch in y.

import { UNSET, Vector3 } from '../../core/math.js';
import { damp } from '../../maths/smoothing/damping.js';

const TURN = 2 * Math.PI;

const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** The node sets the fields for each frame, and then calls `turn`. Most are its inputs of the same names. */
export class Facing {
  closeRange: number = UNSET;
  /** Metres that the camera stands behind the player. */
  back: number = UNSET;
  pitch: number = UNSET;
  minPitch: number = UNSET;
  maxPitch: number = UNSET;
  halfLife: number = UNSET;
  maxTurnRate: number = UNSET;
  easeIn: number = UNSET;
  /** The yaw's rate at the end of the last frame. `turn` updates it. */
  pace: number = UNSET;
  /** Whether the last goal faced an enemy, so that the way from it to the new goal is that enemy's motion. */
  locked = false;
  /** Whether that motion is a teleport, which the camera takes at once. */
  jumped = false;
  dt: number = UNSET;
  /** Radians from the new goal's yaw to the yaw shown: before this frame's damping, and after it. */
  #gap = UNSET;
  #dampedGap = UNSET;

  /**
   * @param shown The angles on screen. They are updated.
   * @param goal The angles that face the enemy. They are updated.
   * @param line From the player to the enemy, in the horizon's axes.
   */
  turn(shown: Vector3, goal: Vector3, line: Vector3): void {
    const level = Math.sqrt(line.x * line.x + line.z * line.z);
    // The higher the enemy, the less its bearing says about where to look.
    const close = Math.max(this.closeRange, Math.abs(line.y) / 2, 1e-6);
    const trust = Math.min(Math.max((level / close - 0.3) / 0.7, 0), 1);
    const yaw = level > 1e-6 ? Math.atan2(-line.x, -line.z) : goal.x;
    const rise = Math.atan2(line.y, level + this.back);
    const pitch = Math.min(Math.max(this.pitch + rise / 2, this.minPitch), this.maxPitch);

    move.x = this.locked ? yaw - goal.x - TURN * Math.round((yaw - goal.x) / TURN) : 0;
    move.y = this.locked ? pitch - goal.y : 0;
    if (this.jumped) {
      if (trust > 0) shown.x += move.x;
      shown.y += move.y;
      move.x = move.y = 0;
    }
    this.#gap = shown.x - yaw - TURN * Math.round((shown.x - yaw) / TURN);
    lag.x = this.#gap + move.x;
    lag.y = shown.y - pitch + move.y;
    halfLives.x = this.halfLife / trust;
    halfLives.y = this.halfLife;
    damp(lag, move, halfLives, this);
    this.#dampedGap = lag.x;
    this.#limitYaw(shown);
    shown.y = pitch + lag.y;
    goal.x = yaw;
    goal.y = pitch;
  }

  /** Makes the damped turn, which gains speed evenly up to its limit, and starts from rest when it reverses. */
  #limitYaw(shown: Vector3): void {
    const { dt, easeIn, maxTurnRate: rate } = this;
    const way = this.#dampedGap < this.#gap ? -1 : 1;
    const pace = Math.min(Math.max(this.pace * way, 0), rate);
    const gaining = rate > 0 ? Math.min(easeIn * (1 - pace / rate), dt) : 0;
    const top = gaining < dt || easeIn === 0 ? rate : pace + (rate * dt) / easeIn;
    const most = top * dt - ((top - pace) * gaining) / 2;
    const wanted = Math.abs(this.#dampedGap - this.#gap);
    shown.x += way * Math.min(wanted, most);
    if (dt > 1e-9) this.pace = way * (wanted < most ? wanted / dt : top);
  }
}
