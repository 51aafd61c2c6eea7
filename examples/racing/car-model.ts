import { Group, TorusGeometry } from 'three';
import { ball, box, cylinder, part } from '../kit/index.js';
import { placeOnTrack } from './track.js';
import type { Car } from './car.js';

export const COLOURS = [0xe63946, 0x2f7df6, 0xffc233, 0x9b5de5];
const DARK = 0x20242c;

/** An open-wheeler that faces -Z, with its origin on the road. */
export class CarModel extends Group {
  readonly #steered: Group[] = [];
  readonly #wheel = part(new TorusGeometry(0.15, 0.022, 6, 16), DARK, [0, 0.8, -0.35]);

  constructor(colour: number) {
    super();
    this.#wheel.add(box([0.28, 0.05, 0.02], 0xdddddd));
    this.add(
      box([0.95, 0.45, 2.6], colour, [0, 0.45, 0.4]),
      box([0.5, 0.34, 1.3], colour, [0, 0.42, -1.5]),
      box([0.14, 0.02, 1.3], 0xffffff, [0, 0.59, -1.5]),
      box([0.14, 0.02, 0.4], 0xffffff, [0, 0.675, -0.7]),
      box([0.62, 0.02, 0.95], DARK, [0, 0.675, 0]),
      box([1.5, 0.3, 1.2], colour, [0, 0.36, 0.3]),
      box([1.8, 0.06, 0.4], 0xffffff, [0, 0.22, -2]),
      box([1.5, 0.06, 0.05], DARK, [0, 0.4, -1.3]),
      box([0.4, 0.3, 0.9], colour, [0, 0.8, 1]),
      box([0.5, 0.35, 0.08], DARK, [0, 0.8, 1.7]),
      box([1.6, 0.06, 0.45], colour, [0, 1, 1.75]),
      // The cockpit camera is inside the helmet, whose faces cannot be seen from within.
      ball(0.2, 0xffffff, [0, 1.05, 0.25]),
      box([0.5, 0.22, 0.25], DARK, [0, 0.78, 0.3]),
      this.#wheel,
    );
    for (const x of [-0.85, 0.85]) {
      for (const z of [-1.3, 1.3]) {
        const hub = new Group().add(cylinder(0.36, 0.36, DARK).rotateZ(Math.PI / 2));
        hub.add(cylinder(0.18, 0.38, 0xcccccc).rotateZ(Math.PI / 2)).position.set(x, 0.36, z);
        this.add(hub);
        if (z < 0) this.#steered.push(hub);
      }
    }
  }

  show(car: Car): void {
    placeOnTrack(this, car);
    this.#wheel.rotation.z = car.wheel;
    for (const hub of this.#steered) hub.rotation.y = 0.35 * car.wheel;
  }
}
