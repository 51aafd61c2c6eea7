import { BoxGeometry, CylinderGeometry, Group, MathUtils, type Vector3 } from 'three';
import type { Solid } from './ground.js';
import { type Part, part } from '../kit/shapes.js';

/** A rectangle on the ground, by its centre and size, in metres. */
export interface Footprint {
  x: number;
  z: number;
  width: number;
  depth: number;
}

export interface Lodge {
  /** Walls, roof and poles. */
  frame: Group;
  door: Part;
  /** Hangs across the room. The hero walks through it, and it fades instead of pushing the camera. */
  curtain: Part;
  /** What the hero cannot walk through. The last is the door, which moves. */
  walls: Footprint[];
  poles: Solid[];
  update(dt: number, hero: Vector3): void;
}

export const LODGE: Footprint = { x: -9, z: -18, width: 9, depth: 12 };
/** Metres. */
export const CEILING = 2.6;
const THICKNESS = 0.3;
const DOORWAY = 2.2;
const DOOR_REACH = 3.5;

const PLASTER = 0xf3e3c3;
const TIMBER = 0x8a5a36;

function block({ x, z, width, depth }: Footprint, bottom: number, top: number, color: number): Part {
  return part(new BoxGeometry(width, top - bottom, depth), color, [x, (bottom + top) / 2, z]);
}

function createRoof(): Part[] {
  const eaves = { ...LODGE, width: LODGE.width + 1, depth: LODGE.depth + 1 };
  // A cylinder of three sides, on its side, is a gable: √3 wide and 1.5 high.
  const gable = new CylinderGeometry(1, 1, eaves.depth, 3).rotateX(-Math.PI / 2).translate(0, 0.5, 0);
  const ceiling = block(eaves, CEILING, CEILING + 0.2, 0xd9b382);
  ceiling.material.emissive.set(0x3a2812);
  return [ceiling, part(gable.scale(eaves.width / Math.sqrt(3), 1, 1), 0xb8503f, [LODGE.x, CEILING + 0.2, LODGE.z])];
}

/** One low room, to show collision. Its door faces +z, and slides open for the hero. */
export function createLodge(): Lodge {
  const { x, z, width, depth } = LODGE;
  const front = z + depth / 2;
  const flank = (width + THICKNESS - DOORWAY) / 2;
  const walls: Footprint[] = [{ x, z: z - depth / 2, width: width + THICKNESS, depth: THICKNESS }];
  const poles: Solid[] = [];
  for (const side of [-1, 1]) {
    walls.push(
      { x: x + (side * width) / 2, z, width: THICKNESS, depth: depth - THICKNESS },
      { x: x + (side * (DOORWAY + flank)) / 2, z: front, width: flank, depth: THICKNESS },
    );
    for (const row of [-3.5, 0, 3.5]) poles.push({ x: x + side * 2.2, z: z + row, radius: 0.09, top: CEILING });
  }

  const frame = new Group().add(
    ...walls.map((wall) => block(wall, 0, CEILING, PLASTER)),
    ...poles.map((at) =>
      part(new CylinderGeometry(at.radius, at.radius, CEILING, 8), TIMBER, [at.x, CEILING / 2, at.z]),
    ),
    ...createRoof(),
    block(LODGE, -0.1, 0.01, 0xb98a58),
  );
  for (const mesh of frame.children) mesh.castShadow = true;

  const doorway = { x, z: front, width: DOORWAY + 0.1, depth: 0.12 };
  const door = block(doorway, 0, CEILING, 0x3f7f8c);
  const curtain = block({ x, z, width: 4.2, depth: 0.04 }, 0.25, CEILING, 0x7b4bb5);

  return {
    frame,
    door,
    curtain,
    walls: [...walls, doorway],
    poles,
    update(dt, hero) {
      const open = Math.hypot(hero.x - x, hero.z - front) < DOOR_REACH;
      door.position.x = doorway.x = MathUtils.damp(doorway.x, open ? x + DOORWAY : x, open ? 9 : 3, dt);
    },
  };
}
