// Keeps a rectangular view inside a polygon, for the `confine` node.

import { UNSET } from '../../../core/math.js';

/** Metres of rounding to allow. */
const SLACK = 1e-9;
/** A corner gives a line for its side, and four more if it is concave. */
const LINES_PER_CORNER = 5;
/** How often the search for the largest rectangle that fits halves its range. */
const SHRINK_STEPS = 16;

/**
 * Finds the nearest place at which an upright rectangle, with a margin, lies inside a polygon.
 *
 * The places that fit are bounded by each side moved inward, and by a box round each concave corner. So the nearest is the
 * point itself, its foot on one of those lines, or a crossing of two. All lengths are measured from the point.
 */
export class PolygonFit {
  /** Two numbers for each corner, in either winding. `reserve` makes room for them. */
  corners: Float64Array = new Float64Array(0);
  /** The rectangle's half size, and the margin. `solve` reduces them if they fit nowhere. */
  halfU: number = UNSET;
  halfV: number = UNSET;
  margin: number = UNSET;
  /** After `solve`: the way from the point to the nearest place that fits. */
  u: number = UNSET;
  v: number = UNSET;
  #count = 0;
  /** The lines that bound the places that fit. Each is a unit normal and a distance. */
  #lines = new Float64Array(0);
  /** The share of the rectangle's size that is being tried. */
  #scale: number = UNSET;
  /** The place being tried. */
  #tryU: number = UNSET;
  #tryV: number = UNSET;
  /** The squared distance to the nearest place found so far. */
  #best: number = UNSET;

  reserve(count: number): void {
    this.#count = count;
    if (this.corners.length >= count * 2) return;
    this.corners = new Float64Array(count * 2);
    this.#lines = new Float64Array(count * LINES_PER_CORNER * 3);
  }

  solve(): void {
    this.#capToBounds();
    this.u = this.v = 0;
    this.#scale = 1;
    if (this.#search()) return;
    // The largest rectangle of this shape that does fit is centred in the room.
    let fits = 0;
    for (let step = 0, change = 0.5; step < SHRINK_STEPS; step++, change /= 2) {
      this.#scale = fits + change;
      if (this.#search()) fits += change;
    }
    this.#scale = fits;
    this.#search();
    this.margin *= fits;
  }

  /** Shrinks the rectangle and the margin to the polygon's bounding box. */
  #capToBounds(): void {
    const corners = this.corners;
    for (let axis = 0; axis < 2; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = axis; at < this.#count * 2; at += 2) {
        low = Math.min(low, corners[at]);
        high = Math.max(high, corners[at]);
      }
      const room = (high - low) / 2;
      if (axis === 0) this.halfU = Math.min(this.halfU, room);
      else this.halfV = Math.min(this.halfV, room);
      this.margin = Math.min(this.margin, room - (axis === 0 ? this.halfU : this.halfV));
    }
  }

  /** Tries the point, its foot on each line, and each crossing of two. Returns whether any of them fits. */
  #search(): boolean {
    this.#best = Infinity;
    this.#tryU = this.#tryV = 0;
    this.#consider();
    if (this.#best === 0) return true;
    const lines = this.#lines;
    const end = this.#findLines();
    for (let i = 0; i < end; i += 3) {
      this.#tryU = lines[i] * lines[i + 2];
      this.#tryV = lines[i + 1] * lines[i + 2];
      this.#consider();
    }
    for (let i = 0; i < end; i += 3) {
      for (let j = 0; j < i && lines[i + 2] * lines[i + 2] < this.#best; j += 3) {
        const cross = lines[i] * lines[j + 1] - lines[i + 1] * lines[j];
        if (Math.abs(cross) < SLACK) continue;
        this.#tryU = (lines[i + 2] * lines[j + 1] - lines[j + 2] * lines[i + 1]) / cross;
        this.#tryV = (lines[j + 2] * lines[i] - lines[i + 2] * lines[j]) / cross;
        this.#consider();
      }
    }
    return this.#best < Infinity;
  }

  /** Fills in the lines, and returns how many numbers it wrote. */
  #findLines(): number {
    const { corners } = this;
    const lines = this.#lines;
    const size = this.#count * 2;
    const halfU = this.halfU * this.#scale;
    const halfV = this.halfV * this.#scale;
    const margin = this.margin * this.#scale;
    let area = 0;
    for (let a = size - 2, b = 0; b < size; a = b, b += 2)
      area += corners[a] * corners[b + 1] - corners[b] * corners[a + 1];
    const winding = area < 0 ? -1 : 1;

    let end = 0;
    for (let a = size - 2, b = 0; b < size; a = b, b += 2) {
      const du = corners[b] - corners[a];
      const dv = corners[b + 1] - corners[a + 1];
      const length = Math.sqrt(du * du + dv * dv);
      if (length > 0) {
        const nu = (lines[end++] = (-dv * winding) / length);
        const nv = (lines[end++] = (du * winding) / length);
        lines[end++] = nu * corners[b] + nv * corners[b + 1] + Math.abs(nu) * halfU + Math.abs(nv) * halfV + margin;
      }
      const c = (b + 2) % size;
      if ((du * (corners[c + 1] - corners[b + 1]) - dv * (corners[c] - corners[b])) * winding > 0) continue;
      for (let side = 0; side < 4; side++) {
        const axis = side & 1;
        lines[end++] = 1 - axis;
        lines[end++] = axis;
        lines[end++] = corners[b + axis] + (side < 2 ? 1 : -1) * ((axis === 0 ? halfU : halfV) + margin);
      }
    }
    return end;
  }

  /** Keeps the place being tried if it is the nearest yet, is inside, and no side cuts the rectangle there. */
  #consider(): void {
    const u = this.#tryU;
    const v = this.#tryV;
    if (!(u * u + v * v < this.#best)) return;
    const { corners } = this;
    const size = this.#count * 2;
    const halfU = this.halfU * this.#scale;
    const halfV = this.halfV * this.#scale;
    const margin = this.margin * this.#scale;
    let inside = false;
    let onSide = false;
    for (let a = size - 2, b = 0; b < size; a = b, b += 2) {
      const au = corners[a] - u;
      const av = corners[a + 1] - v;
      const bu = corners[b] - u;
      const bv = corners[b + 1] - v;
      const cross = au * bv - av * bu;
      if (av > 0 !== bv > 0 && cross > 0 === bv > av) inside = !inside;
      const length = Math.sqrt((bu - au) * (bu - au) + (bv - av) * (bv - av));
      if (length === 0) continue;
      // The widest gap along the three axes that can separate a segment from a rectangle.
      const gap = Math.max(
        Math.max(Math.min(au, bu), -Math.max(au, bu)) - halfU,
        Math.max(Math.min(av, bv), -Math.max(av, bv)) - halfV,
        (Math.abs(cross) - Math.abs(bv - av) * halfU - Math.abs(bu - au) * halfV) / length,
      );
      if (gap < margin - SLACK) return;
      onSide ||= gap < SLACK;
    }
    // A bare point may stand on a side, where counting crossings could go either way.
    if (!inside && !(onSide && Math.min(halfU, halfV) + margin < SLACK)) return;
    this.#best = u * u + v * v;
    this.u = u;
    this.v = v;
  }
}
