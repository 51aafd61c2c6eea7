// Sweeps and distances against one triangle.

import { Vector3 } from '../../core/math.js';
import { CONTACT, type Search } from './search.js';
import { Segment } from './segment.js';

/** A point this far outside an edge, as a share of the triangle, is still inside: no ray slips between two triangles. */
const EDGE_TOLERANCE = 1e-9;

/**
 * A triangle no wider than this has no area, and so is not there: in metres, or as a share of its length. That takes in
 * the little depth that a collider is given along an axis with a scale of zero.
 */
const LEAST_WIDTH = 1e-6;
const LEAST_ASPECT = 1e-7;
/** The relative step of a 32-bit float, and the greatest width over length that its rounding is taken to explain. */
const FLOAT_STEP = 2 ** -23;
const ROUNDED_ASPECT = 1e-3;

const edge = new Segment();
const onPlane = new Vector3();
const nearest = new Vector3();

/** One triangle under test, relative to the search's start. */
export class Triangle {
  /** Its three corners, which have no radius. `Search.excludes` reads both. */
  readonly xyz: Float64Array = new Float64Array(9);
  readonly radius = 0;
  /** The front face's unit normal, and twice the area. Both are zero for a triangle with no area. */
  readonly #normal = new Vector3();
  #size = 0;
  /** The start's height above the front face. */
  #height = 0;

  /** Tests the face, three edges and three corners (Fauerby, "Improved Collision Detection and Response", 2003). */
  sweep(search: Search): void {
    const { direction, radius } = search;
    const normal = this.#measure();
    if (this.#size === 0) return;
    const side = this.#height < 0 ? -1 : 1;
    const gap = this.#height * side - radius;
    if (gap > CONTACT) {
      const closing = -side * (normal.x * direction.x + normal.y * direction.y + normal.z * direction.z);
      if (gap >= closing * search.length) return;
      const distance = gap / closing;
      onPlane.x = direction.x * distance - normal.x * side * radius;
      onPlane.y = direction.y * distance - normal.y * side * radius;
      onPlane.z = direction.z * distance - normal.z * side * radius;
      if (this.#contains(onPlane)) {
        search.length = distance;
        search.point.copy(onPlane);
        search.side.copy(normal);
        search.found = true;
        return;
      }
    } else {
      const { x, y, z } = this.#findNearest();
      if (Math.sqrt(x * x + y * y + z * z) <= radius + CONTACT) {
        search.touching = true;
        return;
      }
    }
    if (radius === 0) return;
    edge.reach = radius;
    for (let corner = 0; corner < 9; corner += 3) {
      if (this.#passesEdge(corner, search)) continue;
      this.#takeEdge(corner);
      if (edge.crossesSide(search, -1)) edge.offer(search);
      if (edge.crossesEnd(edge.a, search, -1)) edge.offer(search);
    }
  }

  /** Makes this the search's nearest surface, if it is nearer than the best so far. */
  approach(search: Search, mirrored: boolean): void {
    const normal = this.#measure();
    if (this.#size === 0 || Math.abs(this.#height) >= search.radius) return;
    const { x, y, z } = this.#findNearest();
    const distance = Math.sqrt(x * x + y * y + z * z);
    if (distance >= search.radius) return;
    search.radius = distance;
    search.point.copy(nearest);
    search.found = true;
    // Whoever stands exactly on a floor is above it, whichever way it faces. On a wall, they are in front.
    search.side.copy(normal);
    if (Math.abs(normal.y) > 0.5 ? normal.y < 0 : mirrored) search.side.negate();
  }

  /** Sets the normal, the size and the height, and returns the normal. */
  #measure(): Vector3 {
    const p = this.xyz;
    const ux = p[3] - p[0];
    const uy = p[4] - p[1];
    const uz = p[5] - p[2];
    const vx = p[6] - p[0];
    const vy = p[7] - p[1];
    const vz = p[8] - p[2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const squared = x * x + y * y + z * z;
    const longest = Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz);
    const flat = squared <= longest * Math.max(LEAST_WIDTH * LEAST_WIDTH, LEAST_ASPECT * LEAST_ASPECT * longest);
    this.#size = flat ? 0 : Math.sqrt(squared);
    const inverse = flat ? 0 : 1 / this.#size;
    const normal = this.#normal;
    normal.x = x * inverse;
    normal.y = y * inverse;
    normal.z = z * inverse;
    this.#height = -(normal.x * p[0] + normal.y * p[1] + normal.z * p[2]);
    return normal;
  }

  /** Whether a point on the triangle's plane is inside it. */
  #contains(point: Vector3): boolean {
    const p = this.xyz;
    const normal = this.#normal;
    for (let a = 0; a < 9; a += 3) {
      const b = a === 6 ? 0 : a + 3;
      const ux = p[b] - p[a];
      const uy = p[b + 1] - p[a + 1];
      const uz = p[b + 2] - p[a + 2];
      const vx = point.x - p[a];
      const vy = point.y - p[a + 1];
      const vz = point.z - p[a + 2];
      const area = normal.x * (uy * vz - uz * vy) + normal.y * (uz * vx - ux * vz) + normal.z * (ux * vy - uy * vx);
      if (area < -EDGE_TOLERANCE * this.#size) return false;
    }
    return true;
  }

  /** The triangle's nearest point to the search's start. */
  #findNearest(): Vector3 {
    const normal = this.#normal;
    nearest.x = -normal.x * this.#height;
    nearest.y = -normal.y * this.#height;
    nearest.z = -normal.z * this.#height;
    if (this.#contains(nearest)) return nearest;
    let least = Infinity;
    for (let corner = 0; corner < 9; corner += 3) {
      this.#takeEdge(corner);
      const { x, y, z } = edge.findNearest();
      if (x * x + y * y + z * z >= least) continue;
      least = x * x + y * y + z * z;
      nearest.copy(edge.point);
    }
    return nearest;
  }

  /** Whether the sweep's line stays clear of the edge's, and so of its corners too. Most do, and this needs no division. */
  #passesEdge(a: number, { direction: d, radius }: Search): boolean {
    const p = this.xyz;
    const b = a === 6 ? 0 : a + 3;
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const x = d.y * uz - d.z * uy;
    const y = d.z * ux - d.x * uz;
    const z = d.x * uy - d.y * ux;
    const squared = x * x + y * y + z * z;
    // Where the two are parallel, the way from one to the other is rounding error.
    if (squared <= 1e-12 * (ux * ux + uy * uy + uz * uz)) return false;
    const gap = x * p[a] + y * p[a + 1] + z * p[a + 2];
    return gap * gap > (radius + CONTACT) * (radius + CONTACT) * squared;
  }

  #takeEdge(corner: number): void {
    edge.a.fromArray(this.xyz, corner);
    edge.b.fromArray(this.xyz, corner === 6 ? 0 : corner + 3);
  }
}

/** Whether the corners at `index[at]` are in a line, but for their rounding to 32 bits. */
export function isRoundedLine(positions: Float32Array, index: Uint32Array, at: number): boolean {
  const a = 3 * index[at];
  const b = 3 * index[at + 1];
  const c = 3 * index[at + 2];
  let squared = 0;
  let lengths = 0;
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const ui = positions[b + i] - positions[a + i];
    const uj = positions[b + j] - positions[a + j];
    const vi = positions[c + i] - positions[a + i];
    const vj = positions[c + j] - positions[a + j];
    const spanI = Math.abs(ui) + Math.abs(vi);
    const spanJ = Math.abs(uj) + Math.abs(vj);
    const error = (Math.abs(positions[a + i]) + spanI) * spanJ + (Math.abs(positions[a + j]) + spanJ) * spanI;
    const area = ui * vj - uj * vi;
    if (Math.abs(area) > FLOAT_STEP * error) return false;
    squared += area * area;
    lengths += ui * ui + vi * vi;
  }
  return Math.sqrt(squared) <= ROUNDED_ASPECT * lengths;
}
