// Looks for a way round the colliders, as a bulge on a blend's own route: a cubic Bézier's two middle terms.

import { Probe, type World } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';

/** The route is checked in this many straight legs. */
export const LEGS = 24;

/** The search: set the route, `up`, the limits and `probe`'s filter; `early` and `late` take the answer. */
export const detour = {
  points: Array.from({ length: LEGS + 1 }, () => new Vector3()),
  /** The blend's weight at each point. */
  weights: new Float64Array(LEGS + 1),
  up: new Vector3(),
  radius: 0.5,
  limit: 0.5,
  way: 'any',
  probe: new Probe(),
  early: new Vector3(),
  late: new Vector3(),
};

/** Pairs of right and up. Going under is the last resort. */
const D = Math.SQRT1_2;
const ROUND = [1, 0, -1, 0];
const OVER = [0, 1];
const ABOVE = [...ROUND, ...OVER, D, D, -D, D];
const BELOW = [D, -D, -D, -D, 0, -1];

/** Pairs of early and late, each scaled to peak at 1: a bulge in the middle, toward the start, and toward the end. */
const SHAPES = [4 / 3, 4 / 3, 9 / 4, 0, 0, 9 / 4];
/** Each try is this much wider than the last. */
const GROWTH = 1.2;
const MOST_TRIES = 32;

const right = new Vector3();
const above = new Vector3();
const scale = new Vector3();

/** The leg that was last blocked. The next try is most likely to fail there, so its check starts there. */
let suspect = 0;

/** Whether the route with the bulge of `early` and `late` is clear. */
export function isClear(world: World): boolean {
  const { probe } = detour;
  probe.radius = detour.radius;
  for (let i = 0; i < LEGS; i++) {
    const leg = (suspect + i) % LEGS;
    place(leg, probe.from);
    place(leg + 1, probe.to);
    if (!world.sweep(probe)) continue;
    suspect = leg;
    return false;
  }
  return true;
}

function place(index: number, out: Vector3): void {
  const { early, late } = detour;
  const point = detour.points[index];
  const weight = detour.weights[index];
  const a = 3 * weight * (1 - weight) * (1 - weight);
  const b = 3 * weight * weight * (1 - weight);
  out.x = point.x + early.x * a + late.x * b;
  out.y = point.y + early.y * a + late.y * b;
  out.z = point.z + early.z * a + late.z * b;
}

/** Sets `early` and `late` to the smallest bulge that is clear, or returns false. */
export function findDetour(world: World): boolean {
  const { points, up, way } = detour;
  above.subVectors(points[LEGS], points[0]);
  right.crossVectors(above, up);
  if (right.lengthSq() <= 1e-8 * above.lengthSq()) right.set(up.y, up.z, -up.x).cross(up);
  above.crossVectors(right.normalize(), above).normalize();
  if (way !== 'any') return widen(world, way === 'over' ? OVER : ROUND);
  return widen(world, ABOVE) || widen(world, BELOW);
}

function widen(world: World, ways: readonly number[]): boolean {
  const { early, late, limit } = detour;
  const least = Math.max(detour.radius / 2, limit / GROWTH ** MOST_TRIES);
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
        if (isClear(world)) return true;
      }
    }
  }
  return false;
}
