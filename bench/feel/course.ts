// A scene for a car: a walled circuit with tunnels, bridges and posts, and a driver who weaves, spins and reverses.
import { CatmullRomCurve3, Group, MathUtils, type Mesh, Vector3 } from 'three';
import { around, block, type Range } from './blocks.ts';
import { Random } from './random.ts';
import { headingOf, type Route, routeThrough, type Stance, TICK, ticksIn } from './route.ts';
import type { SceneMaker } from './scene.ts';
import { Solid } from './solid.ts';

/** These are in metres. The lane and half the car's length fit within half the road, so the car can spin anywhere. */
const HALF_ROAD = 4.5;
const LANE = 1.6;
const CAR_HEIGHT = 1.4;
const PANEL = 3;

/** Metres a second, each second. */
const ACCELERATION = 14;

const CORNERS = 12;
const PANELS_IN_A_STRETCH = 8;

function circuit(random: Random): CatmullRomCurve3 {
  const corner = (i: number): Vector3 =>
    new Vector3().setFromCylindricalCoords(random.between(50, 80), (2 * Math.PI * i) / CORNERS, 0);
  const road = new CatmullRomCurve3(
    Array.from({ length: CORNERS }, (_, i) => corner(i)),
    true,
  );
  road.arcLengthDivisions = 4000;
  return road;
}

/** What stands across one panel of road, which runs along z. */
function panelOf(kind: string, index: number, clearance: number): Mesh[] {
  const z = around(0, PANEL * 1.4);
  const sides = (width: number, height: number, along: Range): Mesh[] =>
    [-1, 1].map((side) => block(around(side * (HALF_ROAD + width / 2), width), [0, height], along));
  const roof = block(around(0, 2 * HALF_ROAD + 2), [clearance, clearance + 1], z);
  if (kind === 'tunnel') return [...sides(1, clearance, z), roof];
  if (kind === 'canyon') return sides(1, 8, z);
  if (kind === 'bridge' && index === 0) return [...sides(1, clearance, z), roof];
  if (kind === 'pillars' && index % 2 === 0) return sides(1, 7, around(0, 1));
  if (kind === 'poles') return sides(0.15, 6, around(0, 0.15));
  return sides(0.4, 0.9, z);
}

function build(road: CatmullRomCurve3, random: Random): Group {
  const level = new Group().add(block([-120, 120], [-1, 0], [-120, 120]));
  const panels = Math.round(road.getLength() / PANEL);
  for (let first = 0; first < panels; first += PANELS_IN_A_STRETCH) {
    const kind = random.pick(['tunnel', 'canyon', 'canyon', 'bridge', 'pillars', 'poles']);
    const clearance = random.between(2.2, 4);
    for (let i = first; i < Math.min(panels, first + PANELS_IN_A_STRETCH); i++) {
      const panel = new Group().add(...panelOf(kind, i - first, clearance));
      panel.position.copy(road.getPointAt(i / panels));
      panel.rotation.y = MathUtils.degToRad(headingOf(road.getTangentAt(i / panels)));
      level.add(panel);
    }
  }
  return level;
}

/** Returns the next thing that the driver does. `spin` is in degrees. */
function manoeuvre(random: Random): { speed: number; seconds: number; spin: number } {
  const kind = random.next();
  if (kind < 0.6) return { speed: random.between(8, 30), seconds: random.between(2, 6), spin: 0 };
  if (kind < 0.7) return { speed: 0, seconds: random.between(2, 4), spin: 0 };
  if (kind < 0.85) return { speed: -random.between(3, 8), seconds: random.between(3, 5), spin: 0 };
  return { speed: random.between(0, 6), seconds: random.between(2, 5), spin: random.sign() * 360 };
}

function drive(road: CatmullRomCurve3, seconds: number, random: Random): Route {
  const ticks: Stance[] = [];
  const length = road.getLength();
  const placeAt = (metres: number): Vector3 => {
    const share = MathUtils.euclideanModulo(metres / length, 1);
    const { x, z } = road.getTangentAt(share);
    return road.getPointAt(share).addScaledVector(new Vector3(-z, 0, x), LANE * Math.sin(metres / 11));
  };
  let [metres, speed] = [0, 0];
  while (ticks.length < ticksIn(seconds)) {
    const wanted = manoeuvre(random);
    for (let time = 0; time < wanted.seconds; time += TICK) {
      speed += MathUtils.clamp(wanted.speed - speed, -ACCELERATION * TICK, ACCELERATION * TICK);
      metres += speed * TICK;
      const forward = placeAt(metres + 1.5).sub(placeAt(metres - 1.5));
      const heading = headingOf(forward) + wanted.spin * MathUtils.smoothstep(time, 0, wanted.seconds);
      ticks.push({ position: placeAt(metres), height: CAR_HEIGHT, heading });
    }
  }
  return routeThrough(ticks);
}

export const onTheRoad: SceneMaker = (seed, seconds) => {
  const road = circuit(new Random(seed));
  const level = build(road, new Random(seed, 1));
  return { level, solid: new Solid(level), hero: drive(road, seconds, new Random(seed, 2)) };
};
