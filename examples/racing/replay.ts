import type { SelectionHandle } from 'dollygrip';
import { PerspectiveCamera } from 'three';
import { type Cameras, televise } from './cameras.js';
import { Field } from './field.js';
import type { Race } from './race.js';

/** Plays the race's tape on a second set of cars, so the paused race and its cameras are left as they are. */
export class Replay {
  readonly field: Field;
  readonly camera = new PerspectiveCamera();
  /** Set while the replay plays. */
  selection: SelectionHandle | undefined;
  /** The index of the car that is filmed. */
  star = 0;
  time = 0;
  readonly #cameras: Cameras;
  readonly #race: Race;

  constructor(cameras: Cameras, race: Race) {
    this.field = new Field(cameras);
    this.#cameras = cameras;
    this.#race = race;
  }

  get playing(): boolean {
    return this.selection !== undefined;
  }

  /** The index of the post on air, or -1. */
  get post(): number {
    return this.selection?.current ?? -1;
  }

  /** Starts the tape, or turns to another car. */
  film(index: number): void {
    const { tape } = this.#race;
    if (tape.length < 2) return;
    if (!this.playing) this.time = tape[0].time;
    this.selection?.remove();
    this.selection = televise(this.#cameras, this.field.targets[index]);
    this.star = index;
  }

  stop(): void {
    this.selection?.remove();
    this.selection = undefined;
    this.#cameras.pop({ context: 'replay' });
  }

  update(realDt: number): void {
    this.time += realDt;
    if (this.time > this.#race.time) this.stop();
    else this.field.show(this.#race.carsAt(this.time));
  }
}
