import { DEGREES, Quaternion, RADIANS, Vector3 } from '../math.js';
import type { Pose } from './pose.js';

/** A target's jump, as the rigid motion that carries along whatever hangs from it. */
export class Teleport {
  /** The target's id. */
  target = 0;
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
  readonly turn: Quaternion = new Quaternion();

  readonly #up = new Vector3(0, 1, 0);

  /** The turn's twist about up, in degrees. */
  get yaw(): number {
    const { turn } = this;
    const { w } = turn;
    const y = turn.x * this.#up.x + turn.y * this.#up.y + turn.z * this.#up.z;
    return y * y + w * w < 1e-12 ? 0 : 2 * Math.atan(y / w) * DEGREES;
  }

  /** @param before Where the target was, as a position and a quaternion at `before[at]`. */
  measure(before: Float64Array, at: number, target: { id: number; position: Vector3; quaternion: Quaternion }): this {
    this.target = target.id;
    this.from.fromArray(before, at);
    this.to.copy(target.position);
    this.turn
      .fromArray(before, at + 3)
      .conjugate()
      .premultiply(target.quaternion);
    return this;
  }

  /**
   * This teleport as it applies to `pose`: null if the pose does not hang from it, with no turn if the pose does not
   * turn, and with only the twist about up if the player steers it, since a heading stays level. A horizon that tilts
   * adds the rest of the turn.
   */
  on(pose: Pose): Teleport | null {
    if (pose.anchor !== this.target) return null;
    const extras = pose.givenExtras;
    const whole = pose.turnsWithAnchor && !pose.steered;
    if (whole && !extras) return this;
    const up = level.#up.set(0, 1, 0);
    if (extras) up.applyQuaternion(extras.horizon);
    level.turn.copy(this.turn);
    twist.setFromAxisAngle(up, level.yaw * RADIANS);
    if (extras?.tilts) swing.copy(twist).conjugate().premultiply(this.turn);
    else swing.identity();
    level.from.copy(this.from);
    level.to.copy(this.to);
    if (!whole) level.turn.copy(swing);
    if (!whole && pose.turnsWithAnchor) level.turn.multiply(twist);
    return level;
  }

  /** A point that would overflow stays where it is: NaN would stick. */
  carryPoint(point: Vector3): void {
    carried.subVectors(point, this.from).applyQuaternion(this.turn).add(this.to);
    if (Number.isFinite(carried.x + carried.y + carried.z)) point.copy(carried);
  }

  carryPose(pose: Pose): void {
    const teleport = this.on(pose);
    if (!teleport) return;
    for (let i = 0; i < pose.vectors.length; i++) teleport.carryPoint(pose.vectors[i]);
    pose.quaternion.premultiply(teleport.turn);
    pose.givenExtras?.shake.applyQuaternion(teleport.turn);
    pose.givenExtras?.horizon.premultiply(swing);
  }
}

const level = new Teleport();
const carried = new Vector3();
/** The last turn that `on` split: about the pose's up, and then what tilts its horizon. */
const twist = new Quaternion();
const swing = new Quaternion();
