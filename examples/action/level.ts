import { Box3, BoxGeometry, DirectionalLight, Group, type Object3D, OctahedronGeometry, Ray, Vector3 } from 'three';
import { box, copies, createRandom, part, type Placement, type Triple } from '../kit/index.js';

const STONE = 0xe6cfa8;
const TRIM = 0xb9694a;
const CRATE = 0x8a6a48;

export interface Level {
  readonly solid: Group;
  /** What nothing collides with. */
  readonly scenery: Group;
  readonly crystal: Object3D;
  /** One for each mesh of `solid`. */
  readonly boxes: readonly Box3[];
  /** Metres along a ray to the first solid, or Infinity. */
  distanceAlong(ray: Ray): number;
  /** Whether nothing solid stands between two points. */
  isClear(from: Vector3, to: Vector3): boolean;
}

/** A walled court, 32 m by 40 m, with two rows of pillars, a low arcade along the east wall, and an altar. */
export function createLevel(): Level {
  const solid = new Group();
  const add = (size: Triple, color: number, position: Triple): unknown => solid.add(box(size, color, position));
  add([36, 1, 44], 0x8f8468, [0, -0.5, -2]);
  for (const side of [-1, 1]) {
    add([2, 6, 44], STONE, [17 * side, 3, -2]);
    add([32, 6, 2], STONE, [0, 3, 21 * side - 2]);
    add([2.4, 0.5, 44.4], TRIM, [17 * side, 6.25, -2]);
    add([31.6, 0.5, 2.4], TRIM, [0, 6.25, 21 * side - 2]);
    for (const z of [-16, -8, 0, 8]) {
      add([1.1, 4.6, 1.1], STONE, [8 * side, 2.3, z]);
      add([1.5, 0.4, 1.5], TRIM, [8 * side, 4.8, z]);
      add([1.4, 0.3, 1.4], TRIM, [8 * side, 0.15, z]);
    }
  }
  add([3.6, 0.4, 20], TRIM, [14.2, 3.2, -2]);
  for (const z of [-11.6, -5.2, 1.2, 7.6]) add([0.5, 3, 0.5], 0xfff3dc, [12.8, 1.5, z]);
  add([4, 0.5, 4], TRIM, [0, 0.25, -10]);
  add([2, 1.2, 2], STONE, [0, 1.1, -10]);
  add([3.5, 1.1, 0.7], STONE, [-3.5, 0.55, 1]);
  add([3.5, 1.1, 0.7], STONE, [4, 0.55, -3]);
  add([1.6, 1.6, 1.6], CRATE, [-13.5, 0.8, 5]);
  add([1.2, 1.2, 1.2], CRATE, [-12, 0.6, 5.6]);
  add([1.6, 1.6, 1.6], CRATE, [-13, 0.8, -12]);

  const random = createRandom(7);
  const tiles: Placement[] = [];
  for (let x = -15; x < 16; x += 2) {
    for (let z = -21; z < 18; z += 2) {
      const shades = Math.abs(x) < 2 ? [0xd9a878, 0xcf9c6c] : [0xc9bd9c, 0xbfb392, 0xd1c5a5, 0x9db877];
      const color = shades[Math.floor(random(0, shades.length - 0.4))];
      tiles.push({ position: [x, -0.04, z], scale: [1.92, 0.1, 1.92], color });
    }
  }
  const hangings: Placement[] = [-12, -4, 4, 12].flatMap((along): Placement[] => [
    { position: [along, 3.8, -22], scale: [1.8, 3.6, 0.06], color: 0x2f7f8f },
    { position: [along, 3.8, 18], scale: [1.8, 3.6, 0.06], color: 0x2f7f8f },
    { position: [16, 1.9, along - 2], scale: [0.06, 1.5, 1.1], color: 0x2f7f8f },
    { position: [-16, 3.8, along - 2], scale: [0.06, 3.6, 1.8], color: 0x2f7f8f },
  ]);
  for (const side of [-1, 1]) {
    hangings.push({ position: [16 * side, 0.3, -2], scale: [0.08, 0.6, 40], color: TRIM });
    hangings.push({ position: [0, 0.3, 20 * side - 2], scale: [32, 0.6, 0.08], color: TRIM });
  }
  const bounce = new DirectionalLight(0xffd9b0, 0.8);
  bounce.position.set(-1, 0.1, -0.4);
  const crystal = part(new OctahedronGeometry(0.7).scale(1, 1.7, 1), 0x5fe0ff, [0, 3.2, -10]);
  crystal.material.emissive.set(0x1880a8);
  const paving = Object.assign(copies(new BoxGeometry(), [...tiles, ...hangings]), {
    castShadow: false,
    receiveShadow: true,
  });
  const sand = box([900, 1, 900], 0xdcc08e, [0, -0.6, 0]);

  const boxes = solid.children.map((mesh) => new Box3().setFromObject(mesh));
  const [hit, sight] = [new Vector3(), new Ray()];
  function distanceAlong(ray: Ray): number {
    let nearest = Infinity;
    for (const each of boxes) if (ray.intersectBox(each, hit)) nearest = Math.min(nearest, hit.distanceTo(ray.origin));
    return nearest;
  }
  function isClear(from: Vector3, to: Vector3): boolean {
    sight.origin.copy(from);
    return distanceAlong(sight.lookAt(to)) > from.distanceTo(to);
  }
  return { solid, scenery: new Group().add(paving, sand, crystal, bounce), crystal, boxes, distanceAlong, isClear };
}
