// Rotations for the steps that both threads run. Each thread has its own copy of three.js's classes, so these use neither.

import type { Vec3 } from './definition.js';
import { turnBy } from './triple.js';

const RADIANS = Math.PI / 180;

/** The Y or the Z axis of a rotation. */
export function axisOf(out: Vec3, turn: Turn, axis: 'y' | 'z'): Vec3 {
  out.x = 0;
  out.y = axis === 'y' ? 1 : 0;
  out.z = 1 - out.y;
  return turnBy(out, turn);
}

/** Yaw, pitch and roll in degrees, in Euler order YXZ. Straight up or down, the yaw takes it all and there is no roll. */
export function anglesOf(out: Vec3, { x, y, z, w }: Turn): Vec3 {
  const backX = 2 * (x * z + w * y);
  const backZ = 1 - 2 * (x * x + y * y);
  const level = Math.sqrt(backX * backX + backZ * backZ);
  const vertical = level < 1e-7;
  out.x = Math.atan2(vertical ? 2 * (w * y - x * z) : backX, vertical ? 1 - 2 * (y * y + z * z) : backZ) / RADIANS;
  out.y = Math.atan2(2 * (w * x - y * z), level) / RADIANS;
  out.z = vertical ? 0 : Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)) / RADIANS;
  return out;
}

/** Takes each angle the short way round. */
export function wrap(out: Vec3): Vec3 {
  out.x -= 360 * Math.round(out.x / 360);
  out.y -= 360 * Math.round(out.y / 360);
  out.z -= 360 * Math.round(out.z / 360);
  return out;
}

/** A quaternion. */
export class Turn {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  load(words: Float64Array, at: number): this {
    this.x = words[at];
    this.y = words[at + 1];
    this.z = words[at + 2];
    this.w = words[at + 3];
    return this;
  }

  store(words: Float64Array, at: number): void {
    words[at] = this.x;
    words[at + 1] = this.y;
    words[at + 2] = this.z;
    words[at + 3] = this.w;
  }

  invert(): this {
    this.w = -this.w;
    return this;
  }

  /** Becomes `a` after `b`, of unit length. Either may be this one. */
  product(a: Turn, b: Turn): this {
    const x = a.x * b.w + a.w * b.x + a.y * b.z - a.z * b.y;
    const y = a.y * b.w + a.w * b.y + a.z * b.x - a.x * b.z;
    const z = a.z * b.w + a.w * b.z + a.x * b.y - a.y * b.x;
    const w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
    const length = Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x / length;
    this.y = y / length;
    this.z = z / length;
    this.w = w / length;
    return this;
  }

  fromAngles({ x, y, z }: Vec3): this {
    const cy = Math.cos((x * RADIANS) / 2);
    const sy = Math.sin((x * RADIANS) / 2);
    const cp = Math.cos((y * RADIANS) / 2);
    const sp = Math.sin((y * RADIANS) / 2);
    const cr = Math.cos((z * RADIANS) / 2);
    const sr = Math.sin((z * RADIANS) / 2);
    this.x = cy * sp * cr + sy * cp * sr;
    this.y = sy * cp * cr - cy * sp * sr;
    this.z = cy * cp * sr - sy * sp * cr;
    this.w = cy * cp * cr + sy * sp * sr;
    return this;
  }

  /** From an axis times radians. */
  fromVector({ x, y, z }: Vec3): this {
    const angle = Math.sqrt(x * x + y * y + z * z);
    const scale = angle > 0 ? Math.sin(angle / 2) / angle : 0;
    this.x = x * scale;
    this.y = y * scale;
    this.z = z * scale;
    this.w = Math.cos(angle / 2);
    return this;
  }
}
