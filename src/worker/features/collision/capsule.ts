// Sweeps and distances against a capsule or a sphere.

import type { CapsuleData } from '../../../../shared/colliders.js';
import { Vector3 } from '../../core/math.js';
import { partSpace, type Geometry } from './mesh.js';
import { CONTACT, type Search } from './search.js';
import { Segment } from './segment.js';

const spine = new Segment();
const outward = new Vector3();

/** An exact capsule or sphere. Like a mesh it is a shell, which holds a sweep in as well as out. It is never scaled. */
export class Capsule implements Geometry {
  readonly box: number[];
  readonly triangles = 1;
  readonly radius: number;
  /** The two ends of its spine, in the search under way. */
  readonly xyz: Float64Array = new Float64Array(6);
  readonly #half: number;

  constructor({ radius, height }: CapsuleData) {
    this.radius = radius;
    this.#half = height / 2;
    this.box = [-radius, -radius - height / 2, -radius, radius, radius + height / 2, radius];
  }

  search(search: Search): void {
    const m = partSpace.matrix;
    const { xyz, radius } = this;
    for (let axis = 0; axis < 3; axis++) {
      xyz[axis] = m[9 + axis] - m[3 + axis] * this.#half;
      xyz[axis + 3] = m[9 + axis] + m[3 + axis] * this.#half;
    }
    if (search.excludes(this)) return;
    spine.a.fromArray(xyz, 0);
    spine.b.fromArray(xyz, 3);
    const { x, y, z } = spine.findNearest();
    const away = Math.sqrt(x * x + y * y + z * z);
    const gap = Math.abs(away - radius);

    if (search.nearest) {
      if (gap >= search.radius) return;
      search.radius = gap;
      search.point.copy(spine.point);
      outward.copy(spine.point).negate();
      return this.#reachSurface(search);
    }

    const touching = gap <= search.radius + CONTACT;
    search.touching ||= touching;
    let hit: boolean;
    if (away >= radius) {
      if (touching) return;
      spine.reach = radius + search.radius;
      hit = spine.crossesSide(search, -1) && spine.offer(search);
      hit = (spine.crossesEnd(spine.a, search, -1) && spine.offer(search)) || hit;
      hit = (spine.crossesEnd(spine.b, search, -1) && spine.offer(search)) || hit;
    } else {
      // The shell curves back, so a sweep that starts in contact still stops where it would get nearer than it began.
      spine.reach = Math.max(radius - search.radius, away);
      this.#findExit(search);
      hit = spine.offer(search);
    }
    if (!hit) return;
    outward.x = search.direction.x * search.length - search.point.x;
    outward.y = search.direction.y * search.length - search.point.y;
    outward.z = search.direction.z * search.length - search.point.z;
    this.#reachSurface(search);
  }

  /** A line leaves a capsule by its side, or else by the farther of its ends. */
  #findExit(search: Search): void {
    if (!spine.crossesSide(search, 1)) {
      const byA = spine.crossesEnd(spine.a, search, 1) ? spine.distance : -Infinity;
      const byB = spine.crossesEnd(spine.b, search, 1) ? spine.distance : -Infinity;
      if (byA > byB) spine.crossesEnd(spine.a, search, 1);
      else if (byB === -Infinity) spine.distance = 0;
    }
    spine.distance = Math.max(spine.distance, 0);
  }

  /** Moves the search's point from the spine to the surface, along `outward`. */
  #reachSurface(search: Search): void {
    if (outward.x === 0 && outward.y === 0 && outward.z === 0) outward.fromArray(partSpace.matrix, 0);
    const { x, y, z } = outward;
    const inverse = 1 / Math.sqrt(x * x + y * y + z * z);
    const { point, side } = search;
    point.x += (side.x = x * inverse) * this.radius;
    point.y += (side.y = y * inverse) * this.radius;
    point.z += (side.z = z * inverse) * this.radius;
    search.found = true;
  }
}
