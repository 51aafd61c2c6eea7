// Carries poses and points along when their target teleports.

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

  /** Takes the jump from where the target was, which is a position and a quaternion at `before[at]`, to where it is. */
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

  /** Makes it the same motion, as felt by another target that was at `before`. */
  carryTarget(id: number, before: Float64Array): void {
    this.target = id;
    this.carryPoint(rider.fromArray(before));
    this.to.copy(rider);
    this.from.fromArray(before);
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
    const up = adapted.#up.set(0, 1, 0);
    if (extras) up.applyQuaternion(extras.horizon);
    adapted.turn.copy(this.turn);
    twist.setFromAxisAngle(up, adapted.yaw * RADIANS);
    if (extras?.tilts) swing.copy(twist).conjugate().premultiply(this.turn);
    else swing.identity();
    adapted.from.copy(this.from);
    adapted.to.copy(this.to);
    if (!whole) adapted.turn.copy(swing);
    if (!whole && pose.turnsWithAnchor) adapted.turn.multiply(twist);
    return adapted;
  }

  /** Moves a point along. One that would overflow stays where it is, since NaN would stick. */
  carryPoint(point: Vector3): void {
    carried.subVectors(point, this.from).applyQuaternion(this.turn).add(this.to);
    if (Number.isFinite(carried.x + carried.y + carried.z)) point.copy(carried);
  }

  /** Moves a pose along, if it hangs from this target. */
  carryPose(pose: Pose): void {
    const teleport = this.on(pose);
    if (!teleport) return;
    for (let i = 0; i < pose.vectors.length; i++) teleport.carryPoint(pose.vectors[i]);
    pose.quaternion.premultiply(teleport.turn);
    pose.givenExtras?.shake.applyQuaternion(teleport.turn);
    pose.givenExtras?.horizon.premultiply(swing);
  }
}

/** The result of the last `on`. */
const adapted = new Teleport();
const carried = new Vector3();
const rider = new Vector3();
/** The last `on` split the turn into these: the twist about the pose's up, and the swing that tilts its horizon. */
const twist = new Quaternion();
const swing = new Quaternion();
