// The bad player's feet, and the enemy's. They know the level and the look input, and nothing of any camera.
import { MathUtils, Vector3 } from 'three';
import type { Looking } from './looking.ts';
import type { Random } from './random.ts';
import { headingOf, type Route, routeThrough, type Stance, TICK, ticksIn } from './route.ts';
import type { Solid } from './solid.ts';
import { CELL, type Cell, type Walkable } from './walkable.ts';
import { Walker } from './walker.ts';

export interface Ground {
  solid: Solid;
  floor: Walkable;
}

/** One thing that a character does, as the velocity that it wants in each tick. */
type Move = Iterable<Vector3>;

const STILL = new Vector3();

/** A crouching character goes no faster than this, in metres a second. */
const CRAWL_SPEED = 2.5;

function* hold(velocity: Vector3, seconds: number): Move {
  for (let time = 0; time < seconds; time += TICK) yield velocity;
}

/** Heads for a point a little way along the path. It gives up when the time is over, or when it gets no further. */
function* follow(walker: Walker, path: Cell[], speed: number, seconds: number): Move {
  let [next, stuck] = [0, 0];
  for (let time = 0; time < seconds && stuck < 0.6; time += TICK, stuck += TICK) {
    const pace = walker.cell.low ? Math.min(speed, CRAWL_SPEED) : speed;
    const lead = 2 * CELL + 0.08 * pace;
    const toward = (cell: Cell): Vector3 => cell.position.clone().sub(walker.position).setY(0);
    for (; next < path.length && toward(path[next]).length() < lead; next++) stuck = 0;
    if (next === path.length) return;
    yield toward(path[next]).setLength(pace);
  }
}

const along = (yaw: number, speed: number): Vector3 =>
  new Vector3().setFromCylindricalCoords(-speed, MathUtils.degToRad(yaw), 0);

/** Plays one move after another. `choose` is given the time, and the way that the character faces. */
function walk(walker: Walker, seconds: number, choose: (time: number, heading: number) => Move): Route {
  const ticks: Stance[] = [{ position: walker.position.clone(), height: walker.height, heading: 0 }];
  while (ticks.length < ticksIn(seconds)) {
    for (const velocity of choose(ticks.length * TICK, ticks.at(-1)!.heading)) {
      walker.tick(velocity);
      const heading = velocity === STILL ? ticks.at(-1)!.heading : headingOf(velocity);
      ticks.push({ position: walker.position.clone(), height: walker.height, heading });
    }
  }
  return routeThrough(ticks);
}

/** Walks and runs about the level, stops, turns back, and backs into whatever is behind. */
export function roam({ solid, floor }: Ground, looking: Looking, seconds: number, random: Random): Route {
  const open = floor.cells.filter((cell) => !cell.low && cell.neighbours.length === 4);
  const corners = floor.cells.filter((cell) => cell.neighbours.length <= 2);
  const ground = floor.cells.reduce((lowest, { position }) => Math.min(lowest, position.y), Infinity);
  const raised = floor.cells.filter(({ position }) => position.y > ground + 1);
  // Corners and stairs are a small part of the floor and a large part of a camera's trouble, so they get more visits.
  const goals = [corners, raised, floor.cells, floor.cells].filter((cells) => cells.length > 0);
  const walker = new Walker(solid, floor, random.pick(open.length > 0 ? open : floor.cells));
  return walk(walker, seconds, function* (time, heading) {
    const [kind, speed] = [random.next(), random.between(2, 7)];
    if (kind < 0.55) {
      const goal = random.pick(random.pick(goals));
      yield* follow(walker, floor.path(walker.cell, goal), speed, random.between(3, 12));
    } else if (kind < 0.7) {
      yield* hold(STILL, random.between(0.3, 2.5));
    } else if (kind < 0.85) {
      yield* hold(along(heading + 180, speed), random.between(0.3, 1.2));
    } else {
      const backward = looking(time).yaw + 180 + random.between(-30, 30);
      yield* hold(along(backward, Math.min(speed, 4)), random.between(1, 3));
    }
  });
}

/** Keeps making for places a few metres from the hero, and pauses at them. */
export function stalk({ solid, floor }: Ground, hero: Route, seconds: number, random: Random): Route {
  function placeNear(time: number): Cell {
    const { position } = hero(time);
    const miss = (cell: Cell): number => Math.abs(cell.position.distanceTo(position) - 4);
    return Array.from({ length: 60 }, () => random.pick(floor.cells)).toSorted((a, b) => miss(a) - miss(b))[0];
  }
  const walker = new Walker(solid, floor, placeNear(0));
  return walk(walker, seconds, function* (time) {
    yield* follow(walker, floor.path(walker.cell, placeNear(time)), random.between(2, 6), 3);
    yield* hold(STILL, random.between(0.1, 1));
  });
}
