import { Color, ConeGeometry, CylinderGeometry, DodecahedronGeometry, Group, OctahedronGeometry, Vector3 } from 'three';
import { createGround, ISLAND_RADIUS, type Solid } from './ground.js';
import { createLighthouse, type Lighthouse } from './lighthouse.js';
import { createLodge, LODGE, type Lodge } from './lodge.js';
import type { Random } from '../kit/random.js';
import { copies, type Part, type Placement } from '../kit/shapes.js';

export interface Level {
  object: Group;
  /** The parts of `object` that stand still and stop the camera, and those that fade for it. */
  firm: Group;
  soft: Group;
  lodge: Lodge;
  solids: Solid[];
  lighthouse: Lighthouse;
  gemSpots: Vector3[];
  balloonSpots: Vector3[];
}

const TOWER: Solid = { x: -7, z: -30, radius: 2.4, top: 14 };

/** Columns that rise in an arc, each within a jump of the last. */
const STEPS: Solid[] = Array.from({ length: 7 }, (_, index) => ({
  x: 12 - 7 * Math.cos(index * 0.52),
  z: -6 - 7 * Math.sin(index * 0.52),
  radius: 1.3,
  top: 0.6 + index * 0.7,
}));

function createSteps(): Group {
  const columns: Placement[] = [];
  const turf: Placement[] = [];
  for (const { x, z, radius, top } of STEPS) {
    columns.push({
      position: [x, top / 2 - 0.1, z],
      scale: [radius * 0.92, top, radius * 0.92],
      color: 0xc4b8a8,
      turn: x,
    });
    turf.push({ position: [x, top - 0.1, z], scale: [radius, 0.2, radius], color: 0x86c452, turn: x });
  }
  return new Group().add(copies(new CylinderGeometry(1, 1, 1, 7), [...columns, ...turf]));
}

/** Scatters trees, rocks and flowers, and adds to `solids` those that block the way. */
function createWoods(
  random: Random,
  solids: Solid[],
  keepClear: Vector3[],
): Record<'trunks' | 'crowns' | 'rocks' | 'flowers', Part> {
  const [trunks, crowns, rocks, flowers]: Placement[][] = [[], [], [], []];
  const spot = (nearest: number): Vector3 =>
    new Vector3().setFromCylindricalCoords(random(nearest, ISLAND_RADIUS - 3), random(0, 2 * Math.PI), 0);

  for (let index = 0; index < 110; index++) {
    const { x, z } = spot(15);
    if ([...solids, ...keepClear].some((other) => Math.hypot(other.x - x, other.z - z) < 4.5)) continue;
    if (Math.abs(x - LODGE.x) < LODGE.width / 2 + 3 && Math.abs(z - LODGE.z) < LODGE.depth / 2 + 4) continue;
    const size = random(0.8, 1.35);
    if (index % 4 === 0) {
      rocks.push({ position: [x, 0.2, z], scale: [size, size * 0.7, size], color: 0xa3a5ad, turn: x });
      solids.push({ x, z, radius: size * 0.85, top: 0.2 + size * 0.6 });
      continue;
    }
    const color = new Color(index % 5 ? 0x2f8f5b : 0xe8963c).offsetHSL(random(-0.03, 0.03), 0, 0);
    trunks.push({ position: [x, size, z], scale: [size, 2 * size, size], color: 0x7d5538 });
    for (let tier = 0; tier < 3; tier++) {
      const width = size * (1.6 - tier * 0.4);
      crowns.push({ position: [x, size * (2.6 + tier), z], scale: [width, size * 1.9, width], color, turn: x + tier });
    }
    solids.push({ x, z, radius: 0.3 * size, top: 5.5 * size });
  }

  for (let index = 0; index < 220; index++) {
    const { x, z } = spot(2);
    if (Math.abs(x - LODGE.x) < LODGE.width / 2 && Math.abs(z - LODGE.z) < LODGE.depth / 2) continue;
    flowers.push({
      position: [x, 0.07, z],
      scale: [0.08, 0.07, 0.08],
      color: [0xffffff, 0xffd84d, 0xff9ec4][index % 3],
    });
  }

  return {
    trunks: copies(new CylinderGeometry(0.2, 0.3, 1, 5), trunks),
    crowns: copies(new ConeGeometry(1, 1, 7), crowns),
    rocks: copies(new DodecahedronGeometry(), rocks),
    flowers: copies(new OctahedronGeometry(), flowers),
  };
}

/** The island. The hero starts at the origin, facing -z and the first gem. */
export function createLevel(random: Random): Level {
  const onGround = [
    [0, -9],
    [-13, -8],
    [-21, 9],
    [2, 22],
    [23, 12],
    [LODGE.x, LODGE.z - 4.8],
  ];
  const gemSpots = [
    ...onGround.map(([x, z]) => new Vector3(x, 1, z)),
    ...[STEPS[3], STEPS[6]].map(({ x, top, z }) => new Vector3(x, top + 1, z)),
  ];
  const balloonSpots = [
    [3, 5, -17],
    [-13, 6, -9],
    [-15, 6, 5],
    [17, 8, -3],
    [7, 5.5, 14],
  ].map((at) => new Vector3(...at));

  const lodge = createLodge();
  const solids = [TOWER, ...STEPS, ...lodge.poles];
  const lighthouse = createLighthouse(TOWER.x, TOWER.z);
  const { trunks, crowns, rocks, flowers } = createWoods(random, solids, [...gemSpots, ...balloonSpots]);
  const firm = new Group().add(createGround(random), createSteps(), trunks, rocks, lighthouse.tower, lodge.frame);
  const soft = new Group().add(crowns, lodge.curtain);
  const object = new Group().add(firm, soft, flowers, lodge.door);
  return { object, firm, soft, lodge, solids, lighthouse, gemSpots, balloonSpots };
}
