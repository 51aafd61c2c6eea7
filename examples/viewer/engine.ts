// The model on show: a steam engine, whose named parts range from a whistle to a boiler.
import { Group, type Object3D } from 'three';
import { ball, box, cone, cylinder, type Triple } from '../kit/index.js';

const [GREEN, BLACK, RED, BRASS, STEEL] = [0x2f8f5b, 0x30343c, 0xc8402f, 0xe8b84a, 0xb9c0c9];

const named = (name: string, ...meshes: Object3D[]): Group => Object.assign(new Group(), { name }).add(...meshes);

/** A cylinder that lies along x, the way that the engine runs. */
const drum = (radius: number, length: number, color: number, at: Triple): Object3D =>
  cylinder(radius, length, color, at).rotateZ(Math.PI / 2);

function wheel(x: number, z: number): Group {
  const disc = (radius: number, width: number, color: number): Object3D =>
    cylinder(radius, width, color, [x, 0.7, z]).rotateX(Math.PI / 2);
  return named('Wheel', disc(0.7, 0.14, BLACK), disc(0.56, 0.18, RED), disc(0.14, 0.26, BRASS));
}

function side(way: number): Group[] {
  const buffer = (x: number): Group =>
    named('Buffer', drum(0.08, 0.4, BLACK, [x, 1.3, 0.8 * way]), drum(0.2, 0.06, STEEL, [x * 1.05, 1.3, 0.8 * way]));
  return [
    ...[-1.8, -0.1, 1.6].map((x) => wheel(x, 0.85 * way)),
    named('Coupling rod', box([3.7, 0.1, 0.06], STEEL, [-0.1, 0.42, 1.0 * way])),
    named('Cylinder', drum(0.32, 0.8, GREEN, [2.8, 0.9, 0.85 * way])),
    named('Water tank', box([2.3, 1, 0.4], GREEN, [0, 2.05, 1.0 * way])),
    buffer(3.7),
    buffer(-3.7),
  ];
}

/** Its children are the parts. */
export function createEngine(): Group {
  const bands = [-0.6, 0.7, 2].map((x) => drum(0.88, 0.08, BRASS, [x, 2.4, 0]));
  const pillars = [-1.25, -2.75].flatMap((x) => [-1.1, 1.1].map((z) => box([0.14, 1.2, 0.14], GREEN, [x, 3.25, z])));
  const beams = [3.5, -3.5].map((x) => box([0.12, 0.5, 2.5], RED, [x, 1.3, 0]));
  return new Group().add(
    named('Frame', box([7, 0.16, 2.5], BLACK, [0, 1.48, 0]), box([6.4, 0.8, 1.4], BLACK, [0, 1, 0]), ...beams),
    named('Boiler', drum(0.85, 3.6, GREEN, [0.5, 2.4, 0]), ...bands),
    named('Smokebox', drum(0.9, 0.9, BLACK, [2.7, 2.4, 0]), ball(0.1, STEEL, [3.18, 2.4, 0])),
    named('Chimney', cylinder(0.24, 0.9, BLACK, [2.7, 3.65, 0]), cylinder(0.32, 0.14, BRASS, [2.7, 4.1, 0])),
    named('Dome', cylinder(0.36, 0.4, BRASS, [1.2, 3.3, 0]), ball(0.36, BRASS, [1.2, 3.5, 0])),
    named('Whistle', cylinder(0.04, 0.3, BRASS, [-0.8, 3.38, 0]), cone(0.06, 0.1, BRASS, [-0.8, 3.58, 0])),
    named('Lamp', box([0.2, 0.26, 0.2], 0xf4f1e6, [3.38, 1.7, 0]), ball(0.07, BRASS, [3.48, 1.7, 0])),
    named('Cab', box([1.7, 1.1, 2.4], GREEN, [-2, 2.1, 0]), box([2.1, 0.12, 2.6], BLACK, [-2, 3.9, 0]), ...pillars),
    named('Bunker', box([0.6, 0.9, 2.2], GREEN, [-3.15, 2, 0]), box([0.45, 0.2, 2], BLACK, [-3.15, 2.5, 0])),
    ...side(1),
    ...side(-1),
  );
}
