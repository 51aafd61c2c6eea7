// Fits spheres into a picture, exactly: each of its four edges is a plane, which is pushed in until it touches one.
// `frameGroup` and `lockOn` use it.

import { UNSET, Vector3 } from '../../core/math.js';
import type { Lens } from './lens.js';

class FitSphere {
  readonly center: Vector3 = new Vector3();
  radius: number = UNSET;
}

/** The places along one axis from which every sphere is in view. There are none if `least` is past `most`. */
export class Span {
  least: number = UNSET;
  most: number = UNSET;
}

/** Everything here is in the camera's axes, in which z points back. */
export class Fit {
  /** Only the first `count` spheres are in use. */
  readonly spheres: FitSphere[] = [];
  count = 0;
  /** The half height to try, in place of the lens's own. */
  half: number = UNSET;
  /** The share of the screen to fill. */
  fill: number = UNSET;
  /** Whether the eye may move across. If not, it stays at its x and y. */
  slides = true;
  readonly eye: Vector3 = new Vector3();
  /** After `measure`: where the eye may be in x and in y, at its present z. */
  readonly across: Span = new Span();
  readonly upward: Span = new Span();
  /** After `measure`: how much further back the eye must be. It is above 0 if they do not fit, whatever the projection. */
  short: number = UNSET;

  /** Sets `count`. It allocates only for more spheres than it has ever held. */
  resize(count: number): void {
    while (this.spheres.length < count) this.spheres.push(new FitSphere());
    this.count = count;
  }

  measure(lens: Lens): void {
    this.short = -Infinity;
    this.#measureAxis(lens, false, this.across);
    this.#measureAxis(lens, true, this.upward);
  }

  #measureAxis(lens: Lens, vertical: boolean, span: Span): void {
    const { spheres, eye, fill } = this;
    const half = this.half * (vertical ? 1 : lens.aspect);
    const shift = vertical ? lens.shiftY : lens.shiftX;
    const high = (shift + fill) * half;
    const low = (shift - fill) * half;
    const highSlant = lens.flat ? 1 : Math.sqrt(1 + high * high);
    const lowSlant = lens.flat ? 1 : Math.sqrt(1 + low * low);
    let least = -Infinity;
    let most = Infinity;
    for (let i = 0; i < this.count; i++) {
      const { center, radius } = spheres[i];
      const along = vertical ? center.y : center.x;
      const depth = lens.flat ? 1 : eye.z - center.z;
      least = Math.max(least, along - high * depth + radius * highSlant);
      most = Math.min(most, along - low * depth - radius * lowSlant);
    }
    span.least = least;
    span.most = most;
    const place = vertical ? eye.y : eye.x;
    const short = this.slides
      ? (least - most) / (2 * fill * half)
      : Math.max((least - place) / Math.max(high, 1e-3 * half), (place - most) / Math.max(-low, 1e-3 * half));
    this.short = Math.max(this.short, short);
  }
}
