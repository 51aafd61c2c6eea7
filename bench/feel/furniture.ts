// What stands in the rooms of a generated level: pillars, poles, crates, slanted walls, low slabs, stairs and ledges.
import type { Mesh } from 'three';
import { around, block, lengthOf, middleOf, type Range } from './blocks.ts';
import type { Random } from './random.ts';

export interface Room {
  x: Range;
  z: Range;
  /** Metres from the floor to the ceiling, or to the top of the walls if it has none. */
  height: number;
}

type Furnisher = (room: Room, random: Random) => Mesh[];

/** A box with a square foot, somewhere in the room and at least `margin` from its walls. */
function standing({ x, z }: Room, random: Random, width: number, height: number, margin: number): Mesh {
  const within = ([low, high]: Range): Range => around(random.between(low + margin, high - margin), width);
  return block(within(x), [0, height], within(z));
}

const several = (count: number, make: () => Mesh): Mesh[] => Array.from({ length: Math.round(count) }, make);

const pillars: Furnisher = (room, random) =>
  several(random.between(1, 4), () => standing(room, random, random.between(0.5, 1.1), room.height, 1.8));

const poles: Furnisher = (room, random) =>
  several(random.between(2, 6), () => standing(room, random, random.between(0.08, 0.2), room.height, 1.2));

const crates: Furnisher = (room, random) =>
  several(random.between(1, 4), () =>
    standing(room, random, random.between(0.8, 1.4), random.between(0.9, 2), 0.8).rotateY(random.between(0, Math.PI)),
  );

/** A free-standing wall at any heading, which may also lean. */
const slantedWall: Furnisher = ({ x, z, height }, random) => {
  const length = Math.min(lengthOf(x), lengthOf(z)) / 2;
  const wall = block(around(middleOf(x), length), [-0.5, height], around(middleOf(z), 0.3));
  return [wall.rotateY(random.between(0, Math.PI)).rotateX(random.chance(0.5) ? random.between(0.1, 0.35) : 0)];
};

/** A slab from wall to wall, which the hero must crouch under. */
export const crawlSpace: Furnisher = ({ x, z, height }, random) => {
  const underside = random.between(1.25, 1.5);
  const y: Range = [underside, random.chance(0.5) ? underside + 0.4 : height];
  const depth = random.between(0.25, 0.45);
  return lengthOf(x) > lengthOf(z)
    ? [block(around(middleOf(x), lengthOf(x) * depth), y, z)]
    : [block(x, y, around(middleOf(z), lengthOf(z) * depth))];
};

/** A flight of steps up to a ledge with no railing. It leaves a way round, so that it blocks no door. */
export const stairs: Furnisher = ({ x, z, height }, random) => {
  const [rise, tread] = [random.between(0.18, 0.35), random.between(0.4, 0.6)];
  const start = z[0] + 1.3;
  const steps = Math.floor(Math.min((lengthOf(z) - 4.2) / tread, (height - 2.2) / rise));
  const across = around(middleOf(x), random.between(1.6, 2.6));
  const flight = Array.from({ length: steps }, (_, i) =>
    block(across, [0, (i + 1) * rise], [start + i * tread, start + (i + 1) * tread]),
  );
  return [...flight, block([x[0] + 1.3, x[1] - 1.3], [0, steps * rise], [start + steps * tread, z[1] - 1.3])];
};

export const FURNISHERS: readonly Furnisher[] = [pillars, pillars, poles, crates, slantedWall, crawlSpace];
