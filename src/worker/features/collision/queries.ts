// Answers the questions that nodes ask of the colliders, through `frame.world`.

import { finite } from '../../../../shared/finite.js';
import type { Probe, World } from '../../core/authoring/world.js';
import { worldSpace } from './collider-set.js';
import { ColliderStore } from './collider-store.js';
import type { Occluders } from './occluders.js';
import { CONTACT, GRAZING, MAX_PLANES, Search } from './search.js';

/** Metres. Triangles this near to one plane are one surface, whatever rounding to 32 bits did to them. */
export const COPLANAR = 1e-4;

/**
 * Metres. Nearer than this, a point is on the surface, and the way to it says nothing of its side. It covers the rounding
 * of vertices 500 m out, and is under half of `COPLANAR`, so that a contact's plane hides the surface from either side.
 */
const ON_SURFACE = 4e-5;

/** Rays, sweeps and distances. */
export class Queries implements World {
  readonly colliders: ColliderStore = new ColliderStore();
  /** After `findContacts`, its planes are the contacts. */
  readonly search: Search = new Search();
  /** The occluders of the view that is being evaluated. */
  occluders: Occluders | null = null;
  /** The layers in which that view has looked for occluders in this frame. */
  fadedLayers = 0;

  sweep(probe: Probe): boolean {
    const search = this.search;
    if (!this.#begin(probe)) return false;
    const length = search.length;
    search.radius = probe.radius;
    this.#run(probe);
    if ((probe.touching = search.touching)) {
      // A surface of many triangles is one contact: its plane decides, and what lies behind that plane is left out.
      this.findContacts(probe);
      const { planes, direction } = search;
      for (let at = 0; at < search.planeCount * 4; at += 4) {
        if (probe.normal.fromArray(planes, at).dot(direction) >= -GRAZING) continue;
        probe.distance = 0;
        probe.position.copy(probe.from);
        probe.point.copy(probe.from).addScaledVector(probe.normal, -planes[at + 3] - COPLANAR);
        return true;
      }
      search.nearest = search.found = false;
      search.length = length;
      search.radius = probe.radius;
      this.#run(probe);
    }
    if (!search.found) return false;

    const { position, point, normal, from } = probe;
    const { x, y, z } = search.direction;
    const distance = (probe.distance = search.length);
    position.x = from.x + x * distance;
    position.y = from.y + y * distance;
    position.z = from.z + z * distance;
    point.addVectors(from, search.point);
    if (probe.radius > ON_SURFACE) {
      normal.x = x * distance - search.point.x;
      normal.y = y * distance - search.point.y;
      normal.z = z * distance - search.point.z;
      normalize(normal);
    } else {
      normal.copy(search.side);
      if (normal.x * x + normal.y * y + normal.z * z > 0) normal.negate();
    }
    return true;
  }

  ray(probe: Probe): boolean {
    const radius = probe.radius;
    probe.radius = 0;
    const hit = this.sweep(probe);
    probe.radius = radius;
    return hit;
  }

  nearest(probe: Probe): boolean {
    const search = this.search;
    search.planeCount = 0;
    search.radius = probe.radius;
    probe.position.copy(probe.from);
    const found = this.#findNext(probe);
    probe.distance = search.radius;
    if (found) probe.point.addVectors(probe.from, search.point);
    if (found) probe.normal.copy(search.side);
    return found;
  }

  reportOccluders(probe: Probe): number {
    const { search, occluders } = this;
    if (!occluders || !this.#begin(probe)) return 0;
    this.fadedLayers |= probe.layers;
    const before = occluders.reports;
    const length = search.length;
    // As in `sweep`, what lies behind a contact's plane is left out, unless the way leads into that plane.
    this.findContacts(probe);
    const { planes, direction } = search;
    let kept = 0;
    for (let at = 0; at < search.planeCount * 4; at += 4) {
      if (search.side.fromArray(planes, at).dot(direction) >= -GRAZING) planes.copyWithin(4 * kept++, at, at + 4);
    }
    search.planeCount = kept;
    search.nearest = search.found = false;
    search.length = length;
    search.radius = probe.radius;
    search.collector = occluders;
    this.#run(probe);
    search.collector = null;
    return occluders.reports - before;
  }

  /** Finds planes that hide every surface within `radius` of `from`, nearest first. Their depths are less `COPLANAR`. */
  findContacts(probe: Probe): void {
    const search = this.search;
    const planes = search.planes;
    for (search.planeCount = 0; search.planeCount < MAX_PLANES; search.planeCount++) {
      search.radius = probe.radius + 2 * CONTACT;
      if (!this.#findNext(probe)) return;
      search.side.toArray(planes, search.planeCount * 4);
      planes[search.planeCount * 4 + 3] = search.radius - COPLANAR;
    }
  }

  /** The nearest surface within `search.radius` that is not behind a plane. `search.side` becomes its normal. */
  #findNext(probe: Probe): boolean {
    const search = this.search;
    const { x, y, z } = probe.from;
    if (!(finite(x + y + z) && search.radius >= 0)) refuse();
    search.nearest = true;
    search.found = false;
    this.#run(probe);
    if (search.found && search.radius > ON_SURFACE) normalize(search.side.copy(search.point).negate());
    return search.found;
  }

  /** Sets up a sweep, and the answer for a miss. Returns false if it cannot hit anything. */
  #begin(probe: Probe): boolean {
    const search = this.search;
    const { x, y, z } = search.direction.subVectors(probe.to, probe.from);
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(finite(length + probe.radius) && probe.radius >= 0)) refuse();
    probe.distance = search.length = length;
    probe.position.copy(probe.to);
    probe.touching = search.nearest = search.found = search.touching = false;
    search.planeCount = 0;
    if (length > 0) normalize(search.direction);
    return !this.colliders.isEmpty;
  }

  #run(probe: Probe): void {
    const search = this.search;
    search.layers = probe.layers | 0;
    search.ignore = probe.ignore | 0;
    search.alsoIgnore = probe.alsoIgnore | 0;
    worldSpace.enterWorld(probe.from, search);
    this.colliders.still.search(search);
    this.colliders.moving.search(search);
  }
}

function normalize(vector: { x: number; y: number; z: number }): void {
  const inverse = 1 / Math.sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
  vector.x *= inverse;
  vector.y *= inverse;
  vector.z *= inverse;
}

function refuse(): never {
  throw new RangeError('a probe needs finite points, and a radius of 0 or more');
}
