import {
  BufferAttribute,
  Color,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
} from 'three';
import { copies, createRandom, part, type Placement } from '../kit/index.js';

/** Metres along each side of the map, and of one square of its grid. */
export const SIZE = 200;
const CELL = 2.5;
export const SEA = 0x3f9bd0;

/** Where the towers stand, as x and z. */
export const SITES = [
  [20, 26],
  [-44, 30],
  [42, -22],
  [-32, -30],
  [18, -62],
] as const;

/** x, z, radius and height. */
const HILLS = [
  [-32, -30, 24, 24],
  [-6, -48, 15, 12],
  [42, -22, 17, 15],
  [20, 26, 12, 8],
  [-44, 30, 15, 10],
];

/** The colour of the land up to each height. */
const BANDS: [height: number, color: number][] = [
  [1.2, 0xe9d9a0],
  [7, 0x7db954],
  [13, 0x5d9c4a],
  [21, 0x948d80],
  [Infinity, 0xf2f4f6],
];

function shape(x: number, z: number): number {
  const angle = Math.atan2(z, x);
  const coast = 84 + 5 * Math.sin(3 * angle + 1) + 3 * Math.sin(7 * angle);
  let height = 3.2 + 1.1 * Math.sin(x / 7 + Math.cos(z / 9)) * Math.cos(z / 8);
  for (const [atX, atZ, radius, top] of HILLS)
    height += top * Math.exp(-((x - atX) ** 2 + (z - atZ) ** 2) / radius ** 2);
  return MathUtils.lerp(height, -2, MathUtils.smoothstep(Math.hypot(x, z), coast - 20, coast + 8));
}

/** The height of the mesh as it is drawn: each square of the grid is two flat triangles. */
export function heightAt(x: number, z: number): number {
  const [left, top] = [CELL * Math.floor(x / CELL), CELL * Math.floor(z / CELL)];
  const [u, v] = [(x - left) / CELL, (z - top) / CELL];
  const [right, below] = [shape(left + CELL, top), shape(left, top + CELL)];
  if (u + v < 1) return shape(left, top) * (1 - u - v) + right * u + below * v;
  return shape(left + CELL, top + CELL) * (u + v - 1) + right * (1 - v) + below * (1 - u);
}

export function colorAt(height: number): number {
  return BANDS.find(([top]) => height < top)![1];
}

/** The land and the sea: what the camera rides over, and what a click can land on. */
export function createGround(): Group {
  const geometry = new PlaneGeometry(SIZE, SIZE, SIZE / CELL, SIZE / CELL).rotateX(-Math.PI / 2).toNonIndexed();
  const { position } = geometry.attributes;
  const colors = new Float32Array(3 * position.count);
  const random = createRandom(11);
  const color = new Color();
  for (let first = 0; first < position.count; first += 3) {
    let sum = 0;
    for (let i = first; i < first + 3; i++) {
      position.setY(i, shape(position.getX(i), position.getZ(i)));
      sum += position.getY(i);
    }
    color.set(colorAt(Math.max(sum / 3, 0) * random(0.93, 1.07))).multiplyScalar(random(0.95, 1.05));
    for (let i = first; i < first + 3; i++) color.toArray(colors, 3 * i);
  }
  geometry.setAttribute('color', new BufferAttribute(colors, 3)).computeVertexNormals();
  const land = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
  const sea = part(new PlaneGeometry(1600, 1600, 16, 16).rotateX(-Math.PI / 2), SEA);
  land.castShadow = land.receiveShadow = sea.receiveShadow = true;
  return new Group().add(land, sea);
}

/** Trees and boulders, none of them near the places in `clear`. */
export function createScenery(clear: readonly (readonly [x: number, z: number])[]): Group {
  const random = createRandom(5);
  const [trees, boulders]: Placement[][] = [[], []];
  for (let i = 0; i < 2400; i++) {
    const [x, z, size] = [random(-90, 90), random(-90, 90), random(0.8, 1.4)];
    const y = heightAt(x, z);
    if (y < 1.5 || clear.some(([atX, atZ]) => Math.hypot(x - atX, z - atZ) < 9)) continue;
    const wooded = Math.sin(x / 11 + 2) * Math.sin(z / 9) > 0.4 && y < 14;
    const color = new Color(wooded ? 0x2f7a45 : 0x9a968c).multiplyScalar(random(0.8, 1.25));
    if (wooded) trees.push({ position: [x, y + 1.4 * size, z], scale: [size, size, size], color, turn: i });
    else if (i % 22 === 0) boulders.push({ position: [x, y, z], scale: [size, 0.7 * size, size], color, turn: i });
  }
  return new Group().add(
    copies(new CylinderGeometry(0, 1.1, 3.4, 6), trees),
    copies(new IcosahedronGeometry(0.8), boulders),
  );
}
