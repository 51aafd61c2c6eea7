// Keeps what a camera sees of a plane within a box, for the `confine` node. Vectors that are indexed by axis are arrays.

import { UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import { clampToBox } from '../../../maths/framing/clamp.js';
import { Lens } from '../../../maths/framing/lens.js';
import { rotate } from '../../../maths/rotations.js';

/** A corner that sees the horizon is taken to dip by this much. */
const LEAST_DIP = 0.01;

/** Pixels that snapping may move the camera by, with a little to spare. */
const SNAP = 0.501;

const vector = new Vector3();

/** The patch of a plane that a camera sees. The node sets the fields for each frame, and then calls `clamp`. */
export class Footprint {
  readonly lens: Lens = new Lens();
  /** The axis that is left free, and the plane's place along it. */
  normal = 1;
  level: number = UNSET;
  /** The box's corners, which may be infinite. */
  readonly min: Float64Array = new Float64Array(3);
  readonly max: Float64Array = new Float64Array(3);
  softEdge: number = UNSET;
  /** The metres that the camera is snapped to, or 0. */
  pixel: number = UNSET;

  readonly #eye = new Float64Array(3);
  /** The camera's axes in the world. */
  readonly #right = new Float64Array(3);
  readonly #up = new Float64Array(3);
  /** The ray through one corner of the picture: where it starts from the eye, and which way it runs. */
  readonly #rayStart = new Float64Array(3);
  readonly #rayWay = new Float64Array(3);
  /** From the eye to where each corner of the picture meets the plane. */
  readonly #corners = [0, 1, 2, 3].map(() => new Float64Array(3));
  /** Along each axis, the most that a corner moves when the eye moves by 1 to its right and by 1 up. */
  readonly #sway = new Float64Array(3);
  /** The bounds on the eye that keep the footprint in the box. */
  readonly #least = new Float64Array(3);
  readonly #most = new Float64Array(3);
  readonly #bounds = { min: new Vector3(), max: new Vector3(), softEdge: UNSET };

  /**
   * Moves the eye by the least that keeps the footprint in the box.
   *
   * @param excess As for `clampToBox`.
   */
  clamp(eye: Vector3, rotation: Quaternion, excess: Vector3): void {
    eye.toArray(this.#eye);
    rotate(vector.set(1, 0, 0), rotation).toArray(this.#right);
    rotate(vector.set(0, 1, 0), rotation).toArray(this.#up);
    this.#sway[0] = this.#sway[1] = this.#sway[2] = 0;
    for (let corner = 0; corner < 4; corner++) {
      this.#aimRay(corner, rotation);
      this.#meetPlane(this.#corners[corner]);
    }
    for (let axis = 0; axis < 3; axis++) this.#boundEye(axis);
    this.#least[this.normal] = -Infinity;
    this.#most[this.normal] = Infinity;

    const bounds = this.#bounds;
    bounds.min.fromArray(this.#least);
    bounds.max.fromArray(this.#most);
    bounds.softEdge = this.softEdge;
    clampToBox(eye, bounds, excess);
  }

  /** A flat view's rays start apart and run parallel. A perspective view's start at the eye and spread. */
  #aimRay(corner: number, rotation: Quaternion): void {
    const { flat, half, aspect, shiftX, shiftY } = this.lens;
    const x = ((corner & 1 ? 1 : -1) + shiftX) * half * aspect;
    const y = ((corner & 2 ? 1 : -1) + shiftY) * half;
    vector.x = flat ? x : 0;
    vector.y = flat ? y : 0;
    vector.z = 0;
    rotate(vector, rotation).toArray(this.#rayStart);
    vector.x = flat ? 0 : x;
    vector.y = flat ? 0 : y;
    vector.z = -1;
    rotate(vector, rotation).toArray(this.#rayWay);
  }

  /** Follows the ray to the plane, and raises the sway to this corner's. */
  #meetPlane(out: Float64Array): void {
    const { normal } = this;
    const start = this.#rayStart;
    const right = this.#right;
    const up = this.#up;
    const above = this.#eye[normal] - this.level;
    const side = above < 0 ? -1 : 1;
    const dip = Math.max(-side * this.#rayWay[normal], LEAST_DIP);
    for (let axis = 0; axis < 3; axis++) {
      const run = (side * this.#rayWay[axis]) / dip;
      out[axis] = start[axis] + run * (above + start[normal]);
      const moved = Math.abs(right[axis] + run * right[normal]) + Math.abs(up[axis] + run * up[normal]);
      this.#sway[axis] = Math.max(this.#sway[axis], moved);
    }
  }

  /**
   * Of the two corners on each side, the inner one is held to the box. Under perspective or a yaw the outer one could only
   * be held by never showing the box's own corners.
   */
  #boundEye(axis: number): void {
    const { lens, pixel } = this;
    const a = this.#corners[0][axis];
    const b = this.#corners[1][axis];
    const c = this.#corners[2][axis];
    const d = this.#corners[3][axis];
    const one = Math.max(Math.min(a, b), Math.min(c, d));
    const other = Math.min(Math.max(a, b), Math.max(c, d));

    // Snapping keeps an upright picture of whole pixels inside an edge on the grid. Any other it may move out.
    const sway = this.#sway[axis];
    const high = (2 * lens.half) / pixel;
    const wide = high * lens.aspect;
    const fraction = lens.flat ? Math.abs(Math.round(high) - high) + Math.abs(Math.round(wide) - wide) : 1;
    for (let end = 0; end < 2; end++) {
      const edge = end === 0 ? this.min[axis] : this.max[axis];
      const exact = fraction + Math.abs(sway - 1) + Math.abs(Math.round(edge / pixel) - edge / pixel) < 1e-6;
      const spare = exact ? 0 : SNAP * pixel * sway;
      if (end === 0) this.#least[axis] = edge - Math.min(one, other) + spare;
      else this.#most[axis] = edge - Math.max(one, other) - spare;
    }
  }
}
