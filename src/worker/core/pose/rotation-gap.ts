// Blends two rotations as a camera should: level all the way, and without changing its way round as the two ends move.

import { Quaternion, Vector3 } from '../math.js';
import { horizonOf } from './level.js';
import type { Pose } from './pose.js';

const TURN = 2 * Math.PI;
/** The yaw stops following when y² + w² of either end is under the first, and fades in over the second. */
const UPSIDE_DOWN = 0.03;
const UPSIDE_DOWN_FADE = 0.12;

const twist = new Quaternion();
const rest = new Quaternion();
const localFrom = new Quaternion();
const localTo = new Quaternion();
const up = new Vector3();
const otherUp = new Vector3();

/**
 * The way from one rotation to another, as a twist about up and a tilt: `to = twist × from × tilt`.
 *
 * Scaling the two apart keeps level cameras level, which a slerp does not, and passes through the vertical, which Euler
 * angles do not. The first `track` takes the short way; later ones keep to it as the ends move.
 */
export class RotationGap {
  /** The twist about up, in radians. It may pass a half turn. */
  yaw = 0;
  /** The tilt, as an axis times radians, in the frame of `from`. */
  readonly tilt: Vector3 = new Vector3();
  /** The share of the gap that `apply` covers. */
  weight = 1;
  /** What the last `track` found, from which the next keeps to the same way round. */
  measured = 0;
  readonly lastTilt: Quaternion = new Quaternion();

  /** Whether either end's horizon differs from the world's. */
  #tilted = false;
  /** If so, these are the source's horizon, and the shortest arc from its up to the target's. */
  readonly #base = new Quaternion();
  readonly #lean = new Quaternion();
  /** The horizon at the last `apply`. */
  readonly #horizon = new Quaternion();

  /** Measures from now on in these poses' horizons, so that the way between two level cameras is level. */
  between(source: Pose, target: Pose): this {
    this.#tilted =
      (source.givenExtras ?? target.givenExtras) !== null && (horizonOf(source).w !== 1 || horizonOf(target).w !== 1);
    if (!this.#tilted) return this;
    up.set(0, 1, 0).applyQuaternion(this.#base.copy(horizonOf(source)));
    this.#lean.setFromUnitVectors(up, otherUp.set(0, 1, 0).applyQuaternion(horizonOf(target)));
    return this;
  }

  /** Tilts a blended horizon to the up of the last `apply`. */
  align(horizon: Quaternion): void {
    if (!this.#tilted) return;
    up.set(0, 1, 0).applyQuaternion(horizon);
    horizon.premultiply(rest.setFromUnitVectors(up, otherUp.set(0, 1, 0).applyQuaternion(this.#horizon)));
  }

  /** Forgets the way round, so that the next `track` takes the short one. */
  reset(): this {
    this.yaw = this.measured = 0;
    this.lastTilt.identity();
    return this;
  }

  /** Takes over the way round that `other` has kept to. */
  copy(other: RotationGap): this {
    this.yaw = other.yaw;
    this.measured = other.measured;
    this.lastTilt.copy(other.lastTilt);
    return this;
  }

  /** Measures the gap anew. */
  track(from: Quaternion, to: Quaternion): this {
    if (this.#tilted) {
      from = localFrom.copy(this.#base).conjugate().multiply(from);
      to = localTo.multiplyQuaternions(this.#lean, this.#base).conjugate().multiply(to);
    }
    const measured = 2 * (Math.atan2(to.y, to.w) - Math.atan2(from.y, from.w));
    const change = measured - this.measured;
    // Upside down, a rotation has no twist to speak of. Any yaw gives a valid gap, so there it stops following.
    const upright = Math.min(from.y * from.y + from.w * from.w, to.y * to.y + to.w * to.w);
    const trust = Math.min(1, Math.max(0, (upright - UPSIDE_DOWN) / UPSIDE_DOWN_FADE));
    this.yaw += trust * (change - TURN * Math.round(change / TURN));
    this.measured = measured;

    this.#setTwist(-1);
    rest.copy(from).conjugate().multiply(twist).multiply(to);
    const last = this.lastTilt;
    const sign = rest.x * last.x + rest.y * last.y + rest.z * last.z + rest.w * last.w < 0 ? -1 : 1;
    last.x = rest.x * sign;
    last.y = rest.y * sign;
    last.z = rest.z * sign;
    last.w = rest.w * sign;
    const sine = Math.sqrt(last.x * last.x + last.y * last.y + last.z * last.z);
    const scale = sine > 1e-12 ? (2 * Math.atan2(sine, last.w)) / sine : 0;
    this.tilt.x = last.x * scale;
    this.tilt.y = last.y * scale;
    this.tilt.z = last.z * scale;
    return this;
  }

  /** Sets `out` to `from`, turned by `weight` of the gap. */
  apply(from: Quaternion, out: Quaternion): void {
    const { x, y, z } = this.tilt;
    const angle = Math.sqrt(x * x + y * y + z * z);
    const half = (angle * this.weight) / 2;
    const scale = angle > 0 ? Math.sin(half) / angle : 0;
    rest.x = x * scale;
    rest.y = y * scale;
    rest.z = z * scale;
    rest.w = Math.cos(half);
    this.#setTwist(1);
    if (this.#tilted) from = localFrom.copy(this.#base).conjugate().multiply(from);
    out.multiplyQuaternions(twist, from).multiply(rest);
    if (this.#tilted) out.premultiply(this.#leanOver());
  }

  /** Returns the source's horizon, leant `weight` of the way toward the target's up. */
  #leanOver(): Quaternion {
    const { x, y, z, w } = this.#lean;
    const sine = Math.sqrt(x * x + y * y + z * z);
    const half = Math.atan2(sine, w) * this.weight;
    const scale = sine > 0 ? Math.sin(half) / sine : 0;
    rest.x = x * scale;
    rest.y = y * scale;
    rest.z = z * scale;
    rest.w = Math.cos(half);
    return this.#horizon.multiplyQuaternions(rest, this.#base);
  }

  /** Sets `twist` to `weight` of the yaw for direction 1, or to the whole yaw undone for -1. */
  #setTwist(direction: 1 | -1): void {
    const half = (direction === 1 ? this.yaw * this.weight : -this.yaw) / 2;
    twist.y = Math.sin(half);
    twist.w = Math.cos(half);
  }
}
