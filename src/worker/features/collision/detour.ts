// Looks for a way round the colliders, for a blend. A detour is a `Bow` on the blend's own route.

import { Probe, type World } from '../../core/authoring/world.js';
import { UNSET, Vector3 } from '../../core/math.js';

/** The route is checked in this many straight legs. */
export const LEGS = 24;

// The directions to bulge in, as pairs of right and up. Going under is the last resort.
const DIAGONAL = Math.SQRT1_2;
const ROUND = [1, 0, -1, 0];
const OVER = [0, 1];
const ABOVE = [...ROUND, ...OVER, DIAGONAL, DIAGONAL, -DIAGONAL, DIAGONAL];
const BELOW = [DIAGONAL, -DIAGONAL, -DIAGONAL, -DIAGONAL, 0, -1];

/** Pairs of early and late, each scaled to peak at 1: a bulge in the middle, toward the start, and toward the end. */
const SHAPES = [4 / 3, 4 / 3, 9 / 4, 0, 0, 9 / 4];
/** Each try is this much wider than the last. */
const GROWTH = 1.2;
const MOST_TRIES = 32;

const right = new Vector3();
const above = new Vector3();
const scale = new Vector3();

/** The caller sets the route, the limits and the probe's filter, and then calls `isClear` or `find`. */
export class Detour {
  /** The route, and the blend's weight at each of its points. */
  readonly points: readonly Vector3[] = Array.from({ length: LEGS + 1 }, () => new Vector3());
  readonly weights: Float64Array = new Float64Array(LEGS + 1);
  readonly up: Vector3 = new Vector3();
  /** Metres to keep clear by, and the most to stray by. */
  radius: number = UNSET;
  limit: number = UNSET;
  /** A detour with a leg of more metres than this would be too fast. */
  longestLeg: number = UNSET;
  way: 'any' | 'round' | 'over' = 'any';
  readonly probe: Probe = new Probe();
  /** The bulge: the term that peaks toward the start, and the one that peaks toward the end. */
  readonly early: Vector3 = new Vector3();
  readonly late: Vector3 = new Vector3();
  /** The next try is most likely to fail on the leg that was last blocked, so its check starts there. */
  #lastBlocked = 0;

  /** Whether the route with the bulge of `early` and `late` is clear. */
  isClear(world: World): boolean {
    const { probe } = this;
    probe.radius = this.radius;
    for (let i = 0; i < LEGS; i++) {
      const leg = (this.#lastBlocked + i) % LEGS;
      this.#place(leg, probe.from);
      this.#place(leg + 1, probe.to);
      const { x, y, z } = scale.subVectors(probe.to, probe.from);
      if (x * x + y * y + z * z <= this.longestLeg * this.longestLeg && !world.sweep(probe)) continue;
      this.#lastBlocked = leg;
      return false;
    }
    return true;
  }

  /** Sets `out` to a point of the route, with the bulge. */
  #place(index: number, out: Vector3): void {
    const { early, late } = this;
    const point = this.points[index];
    const weight = this.weights[index];
    const a = 3 * weight * (1 - weight) * (1 - weight);
    const b = 3 * weight * weight * (1 - weight);
    out.x = point.x + early.x * a + late.x * b;
    out.y = point.y + early.y * a + late.y * b;
    out.z = point.z + early.z * a + late.z * b;
  }

  /** Sets `early` and `late` to the smallest bulge that is clear, or returns false. */
  find(world: World): boolean {
    const { points, up, way } = this;
    above.subVectors(points[LEGS], points[0]);
    right.crossVectors(above, up);
    if (right.lengthSq() <= 1e-8 * above.lengthSq()) right.set(up.y, up.z, -up.x).cross(up);
    above.crossVectors(right.normalize(), above).normalize();
    if (way !== 'any') return this.#widen(world, way === 'over' ? OVER : ROUND);
    return this.#widen(world, ABOVE) || this.#widen(world, BELOW);
  }

  /** Tries each shape in each direction, wider and wider up to the limit. */
  #widen(world: World, ways: readonly number[]): boolean {
    const { early, late, limit } = this;
    const least = Math.max(this.radius / 2, limit / GROWTH ** MOST_TRIES);
    for (let tries = Math.floor(Math.log(limit / least) / Math.log(GROWTH)); tries >= 0; tries--) {
      const width = limit / GROWTH ** tries;
      for (let shape = 0; shape < SHAPES.length; shape += 2) {
        for (let way = 0; way < ways.length; way += 2) {
          late.x = right.x * ways[way] + above.x * ways[way + 1];
          late.y = right.y * ways[way] + above.y * ways[way + 1];
          late.z = right.z * ways[way] + above.z * ways[way + 1];
          scale.x = scale.y = scale.z = width * SHAPES[shape];
          early.multiplyVectors(late, scale);
          scale.x = scale.y = scale.z = width * SHAPES[shape + 1];
          late.multiply(scale);
          if (this.isClear(world)) return true;
        }
      }
    }
    return false;
  }
}
