// Builds a random indoor level from a seed: a grid of rooms and corridors, joined by doorways.
import { Group, type Mesh } from 'three';
import { around, block, lengthOf, type Range } from './blocks.ts';
import { crawlSpace, FURNISHERS, type Room, stairs } from './furniture.ts';
import { Random } from './random.ts';

const WALL_HEIGHT = 7;
const WALL_THICKNESS = 0.3;

/** A room as high as the walls is open to the sky. */
const CEILINGS = [2.3, 2.6, 3, 3.5, 4, 5, WALL_HEIGHT];

/** Divides one axis of the level into three rooms' widths and a corridor's. */
function divide(random: Random): Range[] {
  const widths = [random.between(5, 7), random.between(7, 10), random.between(9, 13)];
  widths.splice(random.pick([1, 2]), 0, random.between(2, 3.2));
  let edge = 0;
  return (random.chance(0.5) ? widths : widths.toReversed()).map((width) => [edge, (edge += width)]);
}

/** The stretches of one wall, each as a range along it and a range of heights. */
function wallParts(span: Range, passable: boolean, random: Random): [Range, Range][] {
  const full: Range = [0, WALL_HEIGHT];
  const [from, to] = [span[0] - WALL_THICKNESS / 2, span[1] + WALL_THICKNESS / 2];
  if (!passable) return [[[from, to], full]];
  const isCorridor = lengthOf(span) < 4;
  if (random.chance(isCorridor ? 0.7 : 0.15)) return [];
  const width = Math.min(random.between(1.2, 2.4), lengthOf(span) - 0.5);
  const margin = width / 2 + 0.25;
  const door = around(random.between(span[0] + margin, span[1] - margin), width);
  return [
    [[from, door[0]], full],
    [[door[1], to], full],
    [door, [random.between(2.05, 3), WALL_HEIGHT]],
  ];
}

function furnish(room: Room, random: Random): Mesh[] {
  const [narrow, long] = [lengthOf(room.x), lengthOf(room.z)].toSorted((a, b) => a - b);
  if (narrow < 4) return long > 5 && random.chance(0.2) ? crawlSpace(room, random) : [];
  if (narrow > 6.5 && room.height >= 3.5 && random.chance(0.6)) return stairs(room, random);
  const kinds = new Set([random.pick(FURNISHERS), ...(narrow > 7 ? [random.pick(FURNISHERS)] : [])]);
  return [...kinds].flatMap((kind) => kind(room, random));
}

export function indoorLevel(seed: number): Group {
  const random = new Random(seed);
  const [columns, rows] = [divide(random), divide(random)];
  const [width, depth] = [columns.at(-1)![1], rows.at(-1)![1]];
  const meshes = [block([-0.5, width + 0.5], [-1, 0], [-0.5, depth + 0.5])];
  const wallAtX = (x: number, span: Range, passable: boolean): Mesh[] =>
    wallParts(span, passable, random).map(([z, y]) => block(around(x, WALL_THICKNESS), y, z));
  const wallAtZ = (z: number, span: Range, passable: boolean): Mesh[] =>
    wallParts(span, passable, random).map(([x, y]) => block(x, y, around(z, WALL_THICKNESS)));

  for (const [column, x] of columns.entries()) {
    for (const [row, z] of rows.entries()) {
      // Every room opens to the one before it in its row or its column, so all of them are joined.
      const opensWest = row === 0 || (column > 0 && random.chance(0.5));
      meshes.push(...wallAtX(x[0], z, column > 0 && (opensWest || random.chance(0.6))));
      meshes.push(...wallAtZ(z[0], x, row > 0 && (!opensWest || random.chance(0.6))));
      const height = random.pick(CEILINGS);
      if (height < WALL_HEIGHT) meshes.push(block(x, [height, WALL_HEIGHT], z));
      meshes.push(...furnish({ x, z, height }, random));
    }
  }
  meshes.push(...wallAtX(width, [0, depth], false), ...wallAtZ(depth, [0, width], false));
  return new Group().add(...meshes);
}
