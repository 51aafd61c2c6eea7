// How the `pan` node's camera sees the ground. Vectors that are indexed by axis are arrays.

import type { Vec2 } from '../../../../../shared/definition.js';
import { UNSET, type Quaternion } from '../../../core/math.js';

/** A ray near the horizon is taken to meet the ground no more than this many times further off than usual. */
export const FURTHEST = 10;

/** The camera's lens and axes. The node sets the fields for each frame. */
export class PanView {
  /** The axis across the ground. */
  normal = 1;
  perspective = true;
  /** Metres at zoom 1: half the view's height at the pivot, and the camera's distance from it. */
  height: number = UNSET;
  distance: number = UNSET;
  aspect: number = UNSET;
  /** One over the zoom shown. */
  scale: number = UNSET;
  /** Metres by which the ground that a drag holds is higher than the pivot. */
  raised: number = UNSET;
  /** The camera's axes in the world. */
  readonly right: Float64Array = new Float64Array(3);
  readonly up: Float64Array = new Float64Array(3);
  readonly back: Float64Array = new Float64Array(3);

  /** Sets the camera's axes. */
  turnTo({ x, y, z, w }: Quaternion): void {
    const { right, up, back } = this;
    right[0] = 1 - 2 * (y * y + z * z);
    right[1] = 2 * (x * y + z * w);
    right[2] = 2 * (x * z - y * w);
    up[0] = 2 * (y * x - z * w);
    up[1] = 1 - 2 * (z * z + x * x);
    up[2] = 2 * (y * z + x * w);
    back[0] = 2 * (z * x + y * w);
    back[1] = 2 * (z * y - x * w);
    back[2] = 1 - 2 * (x * x + y * y);
  }

  /**
   * Sets `out` to the way from the pivot to the ground under a point on the screen.
   *
   * - A `push` is measured at the middle of the screen, as if the view were flat, so that pushes add up.
   * - A `push` and the `cursor` land on the pivot's plane, at zoom 1.
   * - A point of a `drag` lands at the level of the ground that is held, at the zoom shown.
   */
  dropToGround(out: Float64Array, screen: Readonly<Vec2>, kind: 'push' | 'cursor' | 'drag'): void {
    const { normal, distance, right, up, back } = this;
    const x = screen.x * this.height * this.aspect;
    const y = screen.y * this.height;
    const side = back[normal] < -1e-6 ? -1 : 1;
    const steepness = Math.max(back[normal] * side, 1 / FURTHEST);
    const above = (right[normal] * x + up[normal] * y) * side;
    const spreads = kind !== 'push' && this.perspective && distance > 0;
    const stretch = spreads ? 1 / Math.max(1 - above / steepness / distance, 1 / FURTHEST) : 1;
    const further = spreads ? (stretch - 1) * distance : above / steepness;
    const scale = kind === 'drag' ? this.scale : 1;
    const raised = kind === 'drag' ? this.raised : 0;
    const nearer = spreads ? Math.min(raised / steepness, distance * scale * (1 - 1 / FURTHEST)) : raised / steepness;
    const size = spreads ? scale - nearer / distance : scale;
    for (let axis = 0; axis < 3; axis++) {
      const onPlane = (right[axis] * x + up[axis] * y) * stretch - back[axis] * further;
      out[axis] = axis === normal ? 0 : onPlane * size + back[axis] * nearer;
    }
  }
}
