// Fits spheres into a picture, exactly: each of its four edges is a plane, which is pushed in until it touches one.

import type { Vec3 } from '../definition.js';
import { Triple } from '../triple.js';
import { LENS } from './records.js';

/** Everything here is in the camera's axes, in which z points back. */
export class Fit {
  /** Each is x, y, z and a radius. */
  spheres: Float64Array = new Float64Array(64);
  count = 0;
  /** The lens's half height, and the share of the screen to fill. */
  half = 0.5;
  fill = 0.5;
  /** Whether the eye may move across. If not, it stays at its x and y. */
  slides = true;
  readonly eye: Vec3 = new Triple();
  /** After `measure`: the least and the most x from which all is in view at the eye's z, then the same for y. */
  readonly room: Float64Array = new Float64Array(4);
  /** After `measure`: how much further back the eye must be. Above 0 if they do not fit, whatever the projection. */
  short = 0.5;

  measure(words: Float64Array, lens: number): void {
    const { spheres, eye, room } = this;
    const flat = words[lens + LENS.flat] !== 0;
    this.short = -Infinity;
    for (let axis = 0; axis < 2; axis++) {
      const half = this.half * (axis ? 1 : words[lens + LENS.aspect]);
      const high = (words[lens + LENS.shift + axis] + this.fill) * half;
      const low = (words[lens + LENS.shift + axis] - this.fill) * half;
      const highSlant = flat ? 1 : Math.sqrt(1 + high * high);
      const lowSlant = flat ? 1 : Math.sqrt(1 + low * low);
      let least = -Infinity;
      let most = Infinity;
      for (let i = 0; i < 4 * this.count; i += 4) {
        const depth = flat ? 1 : eye.z - spheres[i + 2];
        least = Math.max(least, spheres[i + axis] - high * depth + spheres[i + 3] * highSlant);
        most = Math.min(most, spheres[i + axis] - low * depth - spheres[i + 3] * lowSlant);
      }
      room[2 * axis] = least;
      room[2 * axis + 1] = most;
      const place = axis ? eye.y : eye.x;
      const short = this.slides
        ? (least - most) / (2 * this.fill * half)
        : Math.max((least - place) / Math.max(high, 1e-3 * half), (place - most) / Math.max(-low, 1e-3 * half));
      this.short = Math.max(this.short, short);
    }
  }
}
