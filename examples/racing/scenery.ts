import { BoxGeometry, ConeGeometry, CylinderGeometry, Group, IcosahedronGeometry, type Vector3 } from 'three';
import { box, copies, createRandom, type Placement, type Triple } from '../kit/index.js';
import { createRoad, createTunnel } from './road.js';
import { besideTrack, HALF_WIDTH, LAP, placeOnTrack } from './track.js';

const GROUND = -0.3;
const TUNNEL = [720, 790] as const;

/** Where the replay's cameras stand. The loop, the rocks, the buildings and the tunnel each blind some. */
export const POSTS: Triple[] = [
  [12, 5, -62],
  [22, 17, -131],
  [-36, 4, -200],
  [-92, 10, -272],
  [-164, 15, -178],
  [-110, 7, -84],
  [-186, 6, -14],
  besideTrack(778, -6, 4).toArray(),
  [-188, 7, 86],
  [-80, 7, 114],
  [12, 4, 84],
];

const ROCKS: Placement[] = [
  { position: [-58, 2, -218], scale: [20, 19, 17], color: 0xa39683 },
  { position: [-96, 2, -208], scale: [24, 26, 22], color: 0x968a78, turn: 1 },
  { position: [-108, 0, -160], scale: [17, 20, 20], color: 0xa39683, turn: 2 },
  { position: [-128, 0, 72], scale: [24, 20, 24], color: 0x968a78 },
];

const TOWERS: Placement[] = [
  { position: [-22, 5, -20], scale: [14, 11, 70], color: 0xf1f3f6 },
  { position: [-22, 7.5, -20], scale: [14.4, 2.2, 70.4], color: 0x2b5d87 },
  { position: [-22, 2.5, -20], scale: [14.4, 3, 62], color: 0x39404d },
  { position: [-40, 13, 88], scale: [20, 27, 20], color: 0xf2b880 },
  { position: [-40, 21, 88], scale: [20.4, 2.5, 20.4], color: 0x2b5d87 },
  { position: [-40, 13, 88], scale: [20.4, 2.5, 20.4], color: 0x2b5d87 },
];

const random = createRandom(7);
const pick = (list: number[]): number => list[Math.floor(random(0, list.length))];
const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

function grandstand(): Placement[] {
  return range(7).flatMap((row): Placement[] => {
    const [x, top] = [15 + 2 * row, 1.5 + 1.2 * row];
    const crowd = range(40).map((seat): Placement => {
      const color = pick([0xe63946, 0x2f7df6, 0xffc233, 0xffffff, 0x9b5de5]);
      return { position: [x, top + 0.5, -48 + 1.7 * seat + random(0, 0.8)], scale: [0.5, 1, 0.6], color };
    });
    return [{ position: [x, top / 2 + GROUND, -14], scale: [2, top - 2 * GROUND, 72], color: 0xc9ced8 }, ...crowd];
  });
}

function gantry(): Group {
  const group = placeOnTrack(new Group(), { along: 0, across: 0, yaw: 0 });
  const squares = range(64).flatMap((i): Placement[] => {
    const [column, row] = [i % 32, i >> 5];
    const [x, color] = [((column - 15.5) * HALF_WIDTH) / 16, (column + row) % 2 ? 0xffffff : 0x15181e];
    return [
      { position: [x, 0, 0.5 * row], scale: [HALF_WIDTH / 16, 0.03, 0.5], color },
      { position: [1.2 * x, 7 + 0.5 * row, 0], scale: [(1.2 * HALF_WIDTH) / 16, 0.5, 0.4], color },
    ];
  });
  const legs = [-1, 1].map((side) => box([0.5, 8, 0.5], 0xe63946, [side * (1.2 * HALF_WIDTH + 0.25), 3.75, 0]));
  return group.add(copies(new BoxGeometry(), squares), ...legs);
}

/** Piers under the raised part of the road. */
function piers(road: Vector3[]): Placement[] {
  const raised = road.filter(({ x, y }, i) => i % 3 === 0 && y > 2 && x < -100);
  return raised.map(({ x, y, z }) => ({
    position: [x, y / 2 - 0.5, z],
    scale: [1.4, y, 1.4],
    color: 0xcfc8ba,
  }));
}

function trees(road: Vector3[]): Group {
  const [crowns, trunks]: Placement[][] = [[], []];
  while (crowns.length < 260) {
    const [x, z, size] = [random(-260, 90), random(-340, 210), random(2.2, 3.8)];
    const within = (metres: number, px: number, pz: number): boolean => Math.hypot(px - x, pz - z) < metres;
    if (road.some((point) => within(15, point.x, point.z)) || POSTS.some(([px, , pz]) => within(24, px, pz))) continue;
    if (within(48, 0, -15)) continue;
    crowns.push({
      position: [x, 2 * size, z],
      scale: [size, 3 * size, size],
      color: pick([0x2f8f4e, 0x3fa356, 0x267a48]),
    });
    trunks.push({ position: [x, 0.5, z], scale: [size / 7, size, size / 7], color: 0x7a5230 });
  }
  return new Group().add(copies(new ConeGeometry(1, 1, 7), crowns), copies(new CylinderGeometry(1, 1, 1, 5), trunks));
}

/** All that stands still. It is also the cameras' collider. */
export function createScenery(): Group {
  const road = range(Math.floor(LAP / 5)).map((i) => besideTrack(5 * i, 0));
  const hills = range(22).map((i): Placement => {
    const [angle, size] = [(i / 11) * Math.PI, random(70, 120)];
    const position: Triple = [-85 + 400 * Math.cos(angle), 0, -60 + 460 * Math.sin(angle)];
    return { position, scale: [size, random(35, 85), size], color: pick([0x5c9e6a, 0x6aa877]), turn: i };
  });
  return new Group().add(
    Object.assign(box([2400, 1, 2400], 0x74b856, [0, GROUND - 0.5, 0]), { castShadow: false }),
    createRoad(),
    createTunnel(...TUNNEL),
    gantry(),
    trees(road),
    copies(new BoxGeometry(), [...TOWERS, ...grandstand(), ...piers(road)]),
    copies(new IcosahedronGeometry(1, 1), [...ROCKS, ...hills]),
  );
}
