import { Quaternion, Vector3 } from '../math.js';

const TURN = 2 * Math.PI;
const twist = new Quaternion();
const rest = new Quaternion();

/**
 * The way from one rotation to another, as a twist about up and a tilt: `to = twist × from × tilt`.
 *
 * Scaling the two apart keeps level cameras level, which a slerp does not, and passes through the vertical, which Euler
 * angles do not. The first `track` takes the short way; later ones keep to it as the ends move.
 */
export class RotationGap {
  /** Radians about up. May pass a half turn. */
  yaw = 0;
  /** Axis × radians, in the frame of `from`. */
  readonly tilt: Vector3 = new Vector3();
  /** The share of the gap that `apply` covers. */
  weight = 1;
  /** What the last `track` found, from which the next keeps to the same way round. */
  measured = 0;
  readonly lastTilt: Quaternion = new Quaternion();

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

  track(from: Quaternion, to: Quaternion): this {
    const measured = 2 * (Math.atan2(to.y, to.w) - Math.atan2(from.y, from.w));
    const change = measured - this.measured;
    // Upside down, a rotation has no twist to speak of. Any yaw gives a valid gap, so there it stops following.
    const upright = Math.min(from.y * from.y + from.w * from.w, to.y * to.y + to.w * to.w);
    const trust = Math.min(1, Math.max(0, (upright - 0.03) / 0.12));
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
    out.multiplyQuaternions(twist, from).multiply(rest);
  }

  /** Forward by `weight`, or the whole way back. */
  #setTwist(direction: 1 | -1): void {
    const half = (direction === 1 ? this.yaw * this.weight : -this.yaw) / 2;
    twist.y = Math.sin(half);
    twist.w = Math.cos(half);
  }
}
