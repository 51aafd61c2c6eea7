import { PerspectiveCamera } from 'three';
import { element, type Region, show } from '../kit/index.js';
import { type Cameras, ride } from './cameras.js';
import type { Field } from './field.js';

const [TOP, BOTTOM]: Region[] = [0, 0.5].map((top) => [0, top, 1, 0.5]);
const QUARTERS = [0, 1, 2, 3].map((i): Region => [(i % 2) / 2, (i >> 1) / 2, 0.5, 0.5]);
/** By the number of players. */
const LAYOUTS: Region[][] = [[], [[0, 0, 1, 1]], [TOP, BOTTOM], [TOP, ...QUARTERS.slice(2)], QUARTERS];

interface Player {
  /** Of the car. */
  readonly index: number;
  readonly view: ReturnType<Cameras['addView']>;
  readonly camera: PerspectiveCamera;
  region: Region;
  inside: boolean;
}

/** A view for each player, and its part of the screen. */
export class SplitScreen {
  readonly players: Player[] = [];
  readonly #cameras: Cameras;
  readonly #field: Field;

  constructor(cameras: Cameras, field: Field) {
    this.#cameras = cameras;
    this.#field = field;
  }

  /** A player takes a car over from the computer, or hands it back. The last one stays. */
  joinOrLeave(index: number): void {
    const { players } = this;
    const at = players.findIndex((player) => player.index === index);
    if (at < 0) {
      const view = this.#cameras.addView();
      ride(view, this.#field.targets[index], false);
      players.push({ index, view, camera: new PerspectiveCamera(), region: TOP, inside: false });
      players.sort((a, b) => a.index - b.index);
    } else if (players.length > 1) {
      players.splice(at, 1)[0].view.remove();
      show(`seat-${index}`, false);
    }
    this.layOut();
  }

  switchCamera(player: Player): void {
    player.inside = !player.inside;
    ride(player.view, this.#field.targets[player.index], player.inside);
  }

  layOut(): void {
    this.players.forEach((player, i) => {
      player.region = LAYOUTS[this.players.length][i];
      player.view.setViewport(player.region[2] * innerWidth, player.region[3] * innerHeight);
      const [left, top, width, height] = player.region.map((share) => `${100 * share}%`);
      Object.assign(element(`seat-${player.index}`).style, { left, top, width, height });
      show(`seat-${player.index}`, true);
    });
  }
}
