// Keeps the main thread's copy of each geometry that colliders use.

import type { GeometryData } from '../../../../shared/colliders.js';
import { checkLimit } from '../../../../shared/limits.js';
import type { Pieces } from '../../../../shared/pieces.js';
import type { GeometrySource } from './blueprint.js';

export interface CachedGeometry {
  readonly id: number;
  readonly key: string | null;
  readonly triangles: number;
  /** This thread's own copy, which the game cannot change. Null until it has been read. */
  data: GeometryData | null;
  users: number;
}

/** What one collider holds of the cache. */
export interface Lease {
  readonly geometries: Map<CachedGeometry, GeometrySource>;
  /** Each part's geometry id. */
  readonly parts: Int32Array;
}

/** The geometries of a service's colliders. One that many parts use is read, built and counted once. */
export class GeometryCache {
  readonly #byKey = new Map<string, CachedGeometry>();
  /** Each further use of a geometry in a collider counts as one triangle, so that instances are bounded too. */
  #triangles = 0;
  #lastId = 0;

  /** Fills an empty lease, which must be released even if this throws. */
  *acquire(sources: readonly GeometrySource[], { geometries, parts }: Lease): Pieces {
    let last: GeometrySource | undefined;
    for (let part = 0; part < sources.length; part++) {
      const source = sources[part];
      if (part % 1024 === 0) yield;
      if (source === last) {
        parts[part] = parts[part - 1];
        continue;
      }
      const geometry = this.#find((last = source));
      if (!geometries.has(geometry)) geometry.users++;
      geometries.set(geometry, source);
      parts[part] = geometry.id;
    }
    this.#triangles += parts.length - geometries.size;
    checkLimit('triangles', this.#triangles, 'addCollider');
    for (const [geometry, source] of geometries) geometry.data ??= yield* source.read();
  }

  /** Returns the ids of the geometries that no collider uses any more. */
  release({ geometries, parts }: Lease): number[] {
    this.#triangles -= parts.length - geometries.size;
    const unused = [...geometries.keys()].filter((geometry) => --geometry.users === 0);
    for (const { key, triangles } of unused) {
      this.#triangles -= triangles;
      if (key !== null) this.#byKey.delete(key);
    }
    return unused.map((geometry) => geometry.id);
  }

  #find({ key, triangles }: GeometrySource): CachedGeometry {
    let geometry = key === null ? undefined : this.#byKey.get(key);
    if (!geometry) {
      geometry = { id: ++this.#lastId, key, triangles, data: null, users: 0 };
      this.#triangles += triangles;
      if (key !== null) this.#byKey.set(key, geometry);
    }
    return geometry;
  }
}
