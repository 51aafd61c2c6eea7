// Keeps a point in a box or a sphere, for `confine` and for the nodes that limit angles.
//
// A soft edge `s` maps the stretch from `s` inside the edge to `s` outside it onto the last `s` inside, along a parabola,
// so the point slows to a stop. Unlike a hard clamp, that must be applied only once: to the point as it was before.

import type { Vec3 } from '../../../../shared/definition.js';
import { UNSET } from '../../core/math.js';

/** Bounds may be infinite. Where `min` is past `max`, the point goes halfway between them. */
export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly softEdge: number;
}

export interface Sphere {
  readonly center: Vec3;
  readonly radius: number;
  readonly softEdge: number;
}

/** A point's way into a soft edge, along one line. */
export class SoftEdge {
  /** The width of the edge, and how far the point is past where the edge begins. */
  width: number = UNSET;
  depth: number = UNSET;
  /** After `soften`: how much of the depth is kept, and how much lay so far out that it made no difference. */
  kept: number = UNSET;
  excess: number = UNSET;

  soften(): void {
    const { depth, width } = this;
    const used = Math.min(depth, 2 * width);
    this.kept = width > 0 ? used * (1 - used / width / 4) : 0;
    this.excess = depth - used;
  }
}

const edge = new SoftEdge();

/** @param excess Gains the part of the point's way out that made no difference to the result. */
export function clampToBox(point: Vec3, { min, max, softEdge }: Box, excess: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    const value = axis === 0 ? point.x : axis === 1 ? point.y : point.z;
    const low = axis === 0 ? min.x : axis === 1 ? min.y : min.z;
    const high = axis === 0 ? max.x : axis === 1 ? max.y : max.z;
    const width = (edge.width = Math.max(0, Math.min(softEdge, (high - low) / 2)));
    const inner = low > high ? low / 2 + high / 2 : Math.min(Math.max(value, low + width), high - width);
    if (inner === value) continue;
    const side = value > inner ? 1 : -1;
    edge.depth = Math.abs(value - inner);
    edge.soften();
    const result = inner + side * edge.kept;
    if (axis === 0) point.x = result;
    else if (axis === 1) point.y = result;
    else point.z = result;
    if (axis === 0) excess.x += side * edge.excess;
    else if (axis === 1) excess.y += side * edge.excess;
    else excess.z += side * edge.excess;
  }
}

/** @param excess As for `clampToBox`. */
export function clampToSphere(point: Vec3, sphere: Sphere, excess: Vec3): void {
  const { center } = sphere;
  const radius = Math.max(sphere.radius, 0);
  const x = point.x - center.x;
  const y = point.y - center.y;
  const z = point.z - center.z;
  const distance = Math.sqrt(x * x + y * y + z * z);
  const inner = radius - (edge.width = Math.max(0, Math.min(sphere.softEdge, radius)));
  if (distance <= inner) return;
  edge.depth = distance - inner;
  edge.soften();
  const kept = (inner + edge.kept) / distance;
  point.x = center.x + x * kept;
  point.y = center.y + y * kept;
  point.z = center.z + z * kept;
  const lost = edge.excess / distance;
  excess.x += x * lost;
  excess.y += y * lost;
  excess.z += z * lost;
}
