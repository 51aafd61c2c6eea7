// A scene is a level and everything that happens in it, made from a seed before any camera is chosen.
import type { Object3D, Vector3Like } from 'three';
import { indoorLevel } from './levels.ts';
import { lookAbout, type Looking } from './looking.ts';
import { type Ground, roam, stalk } from './player.ts';
import { Random } from './random.ts';
import type { Route } from './route.ts';
import { Solid } from './solid.ts';
import { Walkable } from './walkable.ts';

export interface Scene {
  level: Object3D;
  solid: Solid;
  hero: Route;
  /** The player's look input, if there is any. */
  looking?: Looking;
  /** What a lock-on camera keeps in view. */
  enemy?: Route;
  /** The shoulder that the player wants: 1 for the right, and -1 for the left. */
  side?: (time: number) => number;
  /** The product of the player's zoom input so far. */
  zoom?: (time: number) => number;
}

/** Makes a scene of that many seconds. A longer one from the same seed begins in the same way. */
export type SceneMaker = (seed: number, seconds: number, level?: Object3D) => Scene;

const grounds = new WeakMap<Object3D, Ground>();

/** Finds a level's floor, once for each level. A `start` chooses among floors that are not joined. */
export function groundOf(level: Object3D, start?: Vector3Like): Ground {
  if (start || !grounds.has(level)) {
    const solid = new Solid(level);
    grounds.set(level, { solid, floor: Walkable.of(solid, start) });
  }
  return grounds.get(level)!;
}

/** Swaps between 1 and -1 every few seconds. */
function swaps(seconds: number, random: Random): (time: number) => number {
  const times: number[] = [];
  for (let time = 0; time < seconds;) times.push((time += random.between(1, 8)));
  return (time) => (times.findIndex((swap) => swap > time) % 2 === 0 ? 1 : -1);
}

export const onFoot: SceneMaker = (seed, seconds, level = indoorLevel(seed)) => {
  const ground = groundOf(level);
  const looking = lookAbout(seconds, new Random(seed, 1));
  const hero = roam(ground, looking, seconds, new Random(seed, 2));
  let enemy: Route | undefined;
  return {
    level,
    solid: ground.solid,
    hero,
    looking,
    // Only one preset needs the enemy, so its route is not worked out until it is asked for.
    enemy: (time) => (enemy ??= stalk(ground, hero, seconds, new Random(seed, 3)))(time),
    side: swaps(seconds + 1, new Random(seed, 4)),
  };
};
