// A pose's lens in the form that the framing solvers need, and the mapping between a camera's axes and its screen.

import { RADIANS, UNSET, type Vector3 } from '../../core/math.js';
import { extrasOf } from '../../core/pose/extras.js';
import type { Pose } from '../../core/pose/pose.js';

export class Lens {
  /** Whether the view is orthographic. */
  flat = false;
  /** Half the picture's height: in metres if the view is flat, else at a depth of 1. */
  half: number = UNSET;
  /** Width over height. */
  aspect: number = UNSET;
  /** The lens shift, in screen units. */
  shiftX: number = UNSET;
  shiftY: number = UNSET;
  /** Metres to the near plane. */
  near: number = UNSET;

  /** Takes the lens of a pose, on a screen of the view's shape. */
  read(pose: Pose, view: { readonly aspect: number }): this {
    const extras = extrasOf(pose);
    this.flat = pose.projection === 'orthographic';
    this.half = this.flat ? pose.orthoHeight / 2 : Math.tan((pose.fov * RADIANS) / 2);
    this.aspect = view.aspect;
    this.shiftX = extras.shiftX;
    this.shiftY = extras.shiftY;
    this.near = pose.near;
    return this;
  }

  /**
   * Takes a point from the camera's axes to screen x and y, and depth. One behind the camera lands far off, on its own
   * side.
   */
  toScreen(point: Vector3): void {
    const half = this.half * (this.flat ? 1 : Math.max(-point.z, 1e-9));
    point.x = point.x / half / this.aspect - this.shiftX;
    point.y = point.y / half - this.shiftY;
    point.z = -point.z;
  }

  /** Takes a point from screen x and y, and a distance from the eye, to the camera's axes. */
  fromScreen(point: Vector3): void {
    const x = (point.x + this.shiftX) * this.half * this.aspect;
    const y = (point.y + this.shiftY) * this.half;
    const scale = this.flat ? 1 : point.z / Math.sqrt(x * x + y * y + 1);
    point.z = this.flat ? -Math.sqrt(Math.max(point.z * point.z - x * x - y * y, 1e-12)) : -scale;
    point.x = x * scale;
    point.y = y * scale;
  }
}
