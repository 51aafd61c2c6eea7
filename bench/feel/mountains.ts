// A scene for a strategy camera: a unit crosses steep hills, while the player turns and zooms.
import { MathUtils, Mesh, PlaneGeometry, Vector3 } from 'three';
import { STANDING } from './body.ts';
import { lookAbout } from './looking.ts';
import { Random } from './random.ts';
import { headingOf, type Route, routeThrough, type Stance, TICK, ticksIn } from './route.ts';
import type { SceneMaker } from './scene.ts';
import { Solid } from './solid.ts';

/** Metres along a side of the map. The unit keeps within `RANGE` of the middle, so the camera stays over the map. */
const SIZE = 240;
const RANGE = 60;
const PEAKS = 14;

const somewhere = (random: Random): Vector3 =>
  new Vector3(random.between(-RANGE, RANGE), 0, random.between(-RANGE, RANGE));

/** Rolling ground with cones on it, some of them steeper than the camera's boom. */
function terrain(random: Random): Mesh {
  const peaks = Array.from({ length: PEAKS }, () => ({
    at: somewhere(random),
    height: random.between(8, 28),
    slope: random.between(0.5, 1.8),
  }));
  const geometry = new PlaneGeometry(SIZE, SIZE, SIZE / 2, SIZE / 2).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    const cones = peaks.map(({ at, height, slope }) => height - slope * Math.hypot(x - at.x, z - at.z));
    position.setY(i, Math.max(0, ...cones) + 1.5 * Math.sin(x / 9) * Math.cos(z / 7));
  }
  return new Mesh(geometry);
}

function march(solid: Solid, seconds: number, random: Random): Route {
  const ticks: Stance[] = [];
  let from = somewhere(random);
  while (ticks.length < ticksIn(seconds)) {
    const to = somewhere(random);
    const travel = from.distanceTo(to) / random.between(4, 20);
    const rest = random.between(0.2, 2);
    const heading = headingOf(to.clone().sub(from));
    for (let time = 0; time < travel + rest; time += TICK) {
      const position = from.clone().lerp(to, MathUtils.smoothstep(time, 0, travel));
      position.y = solid.floorBelow(position.x, solid.bounds.max.y + 1, position.z)!;
      ticks.push({ position, height: STANDING, heading });
    }
    from = to;
  }
  return routeThrough(ticks, Infinity);
}

export const overHills: SceneMaker = (seed, seconds) => {
  const random = new Random(seed);
  const level = terrain(random);
  const solid = new Solid(level);
  const period = random.between(8, 20);
  return {
    level,
    solid,
    hero: march(solid, seconds, new Random(seed, 2)),
    looking: lookAbout(seconds, new Random(seed, 1)),
    // The zoom swings between 1 and 4, and spends most of its time near 4, where the hills are in the way.
    zoom: (time) => 4 ** (1 - Math.cos((Math.PI * time) / period) ** 4),
  };
};
