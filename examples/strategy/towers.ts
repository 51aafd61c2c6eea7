import { Group } from 'three';
import { box, cone, cylinder } from '../kit/index.js';
import { BLUE, type Scout } from './army.js';
import { heightAt } from './island.js';

export const RED = 0xd9483b;
/** Metres within which a scout takes a tower. */
const REACH = 6;

export class Tower extends Group {
  taken = false;
  readonly #roof = cone(2.1, 2.2, RED, [0, 5.9, 0]);
  readonly #flag = box([1.8, 1, 0.08], BLUE, [0.95, 8.4, 0]);

  constructor(x: number, z: number) {
    super();
    this.position.set(x, heightAt(x, z), z);
    this.add(cylinder(1.4, 6, 0xe4dccb, [0, 1.5, 0]), cylinder(1.8, 0.9, 0xcfc5b0, [0, 4.4, 0]));
    this.add(box([0.1, 3, 0.1], 0x7a5230, [0, 7.5, 0]), this.#roof, this.#flag);
    this.#flag.visible = false;
  }

  update(scouts: readonly Scout[]): void {
    if (this.taken || !scouts.some(({ position }) => position.distanceTo(this.position) < REACH)) return;
    this.taken = this.#flag.visible = true;
    this.#roof.material.color.set(BLUE);
  }
}
