// The geometry of a trip's end: where a camera must be to show a view, or to frame a box.

import type { Destination } from '../../core/authoring/trip.js';
import { UNSET, Vector3, type Quaternion } from '../../core/math.js';
import type { Lens } from '../../maths/framing/lens.js';
import { rotate, unrotate } from '../../maths/rotations.js';

/** A subject's nearest part stays at least this share of the distance ahead, however thin it is. */
const LEAST_FRONT = 0.05;
/** A lens shift can put the view's axis off the screen. This many screen units are still taken to lie beyond it. */
const LEAST_ROOM = 0.005;

/** A box with rounded corners, which a sphere is too. */
export interface Bounds {
  readonly center: Vector3;
  readonly halfSize: Vector3;
  readonly radius: number;
  /** The margin at each edge, in screen units. */
  readonly padding: number;
}

const corner = new Vector3();

export class Solver implements Destination {
  readonly eye: Vector3 = new Vector3();
  readonly pivot: Vector3 = new Vector3();
  readonly aside: Vector3 = new Vector3();
  distance: number = UNSET;
  halfHeight: number = UNSET;
  radius: number = UNSET;
  front: number = UNSET;

  /** Stands at `eye`, and hangs from `pivot` if that is ahead. */
  stand(eye: Vector3, pivot: Vector3, rotation: Quaternion): this {
    const { z } = unrotate(this.aside.subVectors(this.eye.copy(eye), this.pivot.copy(pivot)), rotation);
    this.distance = z > 1e-9 ? z : 0;
    this.halfHeight = this.radius = this.front = 0;
    if (this.distance > 0) return this;
    this.pivot.copy(eye);
    this.aside.set(0, 0, 0);
    return this;
  }

  /** Looks at the middle of the bounds, from as near as shows them all. Each edge of the picture is a plane to stay behind. */
  frame({ center, halfSize, radius, padding }: Bounds, lens: Lens, rotation: Quaternion): this {
    let needed = 0;
    let nearest = 0;
    for (let i = 0; i < 8; i++) {
      corner.set(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(halfSize);
      const { x, y, z } = unrotate(corner, rotation);
      nearest = Math.max(nearest, z + radius);
      for (let edge = 0; edge < 4; edge++) {
        const side = edge & 1 ? 1 : -1;
        const shift = edge < 2 ? lens.shiftX : lens.shiftY;
        const room = Math.max(1 - padding + side * shift, LEAST_ROOM) * (edge < 2 ? lens.aspect : 1);
        const out = side * (edge < 2 ? x : y);
        const slope = room * lens.half;
        const back = z + (out + radius * Math.sqrt(1 + slope * slope)) / slope;
        needed = Math.max(needed, lens.flat ? (out + radius) / room : back);
      }
    }
    this.radius = halfSize.length() + radius;
    this.halfHeight = lens.flat ? needed : 0;
    this.distance = lens.flat ? 2 * this.radius : Math.max(needed, nearest / (1 - LEAST_FRONT));
    this.front = this.distance > 0 ? 1 - nearest / this.distance : 0;
    this.aside.set(0, 0, 0);
    rotate(this.eye.set(0, 0, this.distance), rotation).add(this.pivot.copy(center));
    return this;
  }
}
