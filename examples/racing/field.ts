import type { TargetHandle } from 'dollygrip';
import { Group } from 'three';
import { CarModel, COLOURS } from './car-model.js';
import type { Car } from './car.js';

/** The four cars on screen, each a target for the cameras. */
export class Field extends Group {
  readonly models = COLOURS.map((colour) => new CarModel(colour));
  readonly targets: TargetHandle[];
  readonly #respawns = COLOURS.map(() => 0);

  constructor(cameras: { track(model: CarModel): TargetHandle }) {
    super();
    this.add(...this.models);
    this.targets = this.models.map((model) => cameras.track(model));
  }

  show(cars: Car[]): void {
    cars.forEach((car, i) => {
      this.models[i].show(car);
      if (car.respawns !== this.#respawns[i]) this.targets[i].warp();
      this.#respawns[i] = car.respawns;
    });
  }
}
