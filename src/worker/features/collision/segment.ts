// A sweep against a line segment with a radius: a triangle's edge, or a capsule.

import { Vector3 } from '../../core/math.js';
import type { Search } from './search.js';

export class Segment {
  readonly a: Vector3 = new Vector3();
  readonly b: Vector3 = new Vector3();
  /** How near the sweep's centre may come. */
  reach = 0;
  /** The last answer: how far along the sweep, and the point of the segment that is nearest there. */
  distance = 0;
  readonly point: Vector3 = new Vector3();

  /** Sets `point` to the point nearest to the search's start. */
  findNearest(): Vector3 {
    const { a, b, point } = this;
    const x = b.x - a.x;
    const y = b.y - a.y;
    const z = b.z - a.z;
    const squared = x * x + y * y + z * z;
    const share = squared > 0 ? Math.min(1, Math.max(0, -(a.x * x + a.y * y + a.z * z) / squared)) : 0;
    point.x = a.x + x * share;
    point.y = a.y + y * share;
    point.z = a.z + z * share;
    return point;
  }

  /** Whether the sweep's line crosses the cylinder's side, between the ends: going in for `way` -1, or out for 1. */
  crossesSide({ direction: d }: Search, way: 1 | -1): boolean {
    const { a, b, point } = this;
    const x = b.x - a.x;
    const y = b.y - a.y;
    const z = b.z - a.z;
    const squared = x * x + y * y + z * z;
    if (squared === 0) return false;
    // The start and the direction, each less its part along the segment.
    const startShare = -(a.x * x + a.y * y + a.z * z) / squared;
    const shareRate = (d.x * x + d.y * y + d.z * z) / squared;
    const sx = -a.x - x * startShare;
    const sy = -a.y - y * startShare;
    const sz = -a.z - z * startShare;
    const dx = d.x - x * shareRate;
    const dy = d.y - y * shareRate;
    const dz = d.z - z * shareRate;
    const speed = dx * dx + dy * dy + dz * dz;
    const outward = sx * dx + sy * dy + sz * dz;
    const discriminant = outward * outward - speed * (sx * sx + sy * sy + sz * sz - this.reach * this.reach);
    if (speed < 1e-20 || discriminant < 0) return false;
    const distance = (-outward + way * Math.sqrt(discriminant)) / speed;
    const share = startShare + shareRate * distance;
    if (share < 0 || share > 1) return false;
    this.distance = distance;
    point.x = a.x + x * share;
    point.y = a.y + y * share;
    point.z = a.z + z * share;
    return true;
  }

  /** The same for the sphere round one end. */
  crossesEnd(end: Vector3, { direction: d }: Search, way: 1 | -1): boolean {
    const along = end.x * d.x + end.y * d.y + end.z * d.z;
    const x = end.x - d.x * along;
    const y = end.y - d.y * along;
    const z = end.z - d.z * along;
    const discriminant = this.reach * this.reach - (x * x + y * y + z * z);
    if (discriminant < 0) return false;
    this.distance = along + way * Math.sqrt(discriminant);
    this.point.copy(end);
    return true;
  }

  /** Makes the last answer the search's hit, if it is ahead and the first so far. */
  offer(search: Search): boolean {
    if (this.distance < 0 || this.distance >= search.length) return false;
    search.length = this.distance;
    search.point.copy(this.point);
    return (search.found = true);
  }
}
