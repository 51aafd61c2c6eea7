// The state of one query as it goes through the trees of colliders and triangles.

import { Vector3 } from '../../core/math.js';

/** Metres. A sphere this near to a surface is in contact with it. */
export const CONTACT = 1e-7;

/** A direction must point into a surface by more than this sine to count as moving into it. */
export const GRAZING = 1e-6;

/** The most surfaces that a sphere is taken to touch at once. */
export const MAX_PLANES = 8;

/**
 * One query on its way through the world. Its points are relative to where it starts, so it is as exact far from the
 * origin.
 */
export class Search {
  /** Whether it looks for the nearest surface. Else it sweeps. */
  nearest = false;
  /** A sweep's unit direction, and its length, which shrinks to the first hit so far. */
  readonly direction: Vector3 = new Vector3();
  length = 0;
  /** A sweep's radius; or the distance to the nearest surface so far. */
  radius = 0;
  /** The probe's filter: a mask of layers, and two targets whose colliders are left out. */
  layers = -1;
  ignore = 0;
  alsoIgnore = 0;

  /**
   * What lies wholly behind one of these planes is left out. Each is a unit normal n and a depth d: n·x ≤ -d is behind.
   */
  readonly planes: Float64Array = new Float64Array(MAX_PLANES * 4);
  planeCount = 0;

  found = false;
  /** Whether a sweep met a surface that it touches at the start. */
  touching = false;
  /** The best point found so far. */
  readonly point: Vector3 = new Vector3();
  /** The surface's own normal, for when the probe ends on it: a ray, or a start on the surface. */
  readonly side: Vector3 = new Vector3();

  /** If set, a sweep is not cut short, and tells this of each part that it meets. */
  collector: { add(collider: number, part: number): void } | null = null;

  /** Whether the points, three numbers each and grown by `points.radius`, all lie behind one plane. */
  excludes(points: { readonly xyz: Float64Array; readonly radius: number }): boolean {
    const { planes } = this;
    const xyz = points.xyz;
    for (let at = 0; at < this.planeCount * 4; at += 4) {
      let i = 0;
      const depth = planes[at + 3] + points.radius;
      while (
        i < xyz.length &&
        planes[at] * xyz[i] + planes[at + 1] * xyz[i + 1] + planes[at + 2] * xyz[i + 2] <= -depth
      )
        i += 3;
      if (i === xyz.length) return true;
    }
    return false;
  }
}
