import type { ViewPose } from './pose.js';

/** Screen units that the drawn pose may be from the last one that asked for a picture: half a pixel at 1080 lines. */
const DRIFT = 1e-3;

/** Checks the worker's word that a view is at rest against what this thread does to a pose: carry, snap and shift it. */
export class RestWatch {
  /** The last frame that is known to need a picture. */
  #busyUntil = 0;
  #period = 0;
  /** The last pose that asked for a picture: its position, its quaternion, and half the picture's height. */
  readonly #drawn = new Float64Array(8);

  /** @param period The number of the worker's period of rest, which is not 0. */
  holds(
    { position, quaternion, projection, orthoHeight, fov, near }: ViewPose,
    period: number,
    frame: number,
  ): boolean {
    const drawn = this.#drawn;
    const flat = projection === 'orthographic';
    const half = flat ? orthoHeight / 2 : Math.tan((fov * Math.PI) / 360);
    const moved = Math.abs(position.x - drawn[0]) + Math.abs(position.y - drawn[1]) + Math.abs(position.z - drawn[2]);
    const dot = quaternion.x * drawn[3] + quaternion.y * drawn[4] + quaternion.z * drawn[5] + quaternion.w * drawn[6];
    const turned = 2 * Math.sqrt(Math.abs(1 - dot * dot));
    const drift = (moved / (flat ? 1 : 10 * near) + Math.abs(half - drawn[7])) / half + turned / (flat ? 1 : half);
    if (period !== this.#period || drift > DRIFT) {
      this.#period = period;
      // The next frame too, since this may be a `read` after the one that the game drew.
      this.#busyUntil = frame + 1;
      drawn[0] = position.x;
      drawn[1] = position.y;
      drawn[2] = position.z;
      drawn[3] = quaternion.x;
      drawn[4] = quaternion.y;
      drawn[5] = quaternion.z;
      drawn[6] = quaternion.w;
      drawn[7] = half;
    }
    return frame > this.#busyUntil;
  }
}
