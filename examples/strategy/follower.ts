// Keeps the camera on a scout, until the player takes the view somewhere else.
import type { TargetHandle } from 'dollygrip';
import type { Scout } from './army.js';
import type { MapCamera } from './cameras.js';

/** Metres by which the view may fall behind a scout. Any more is the player's doing. */
const SLACK = 3;

export class Follower {
  scout: Scout | undefined;
  /** The nearest that the middle of the screen has come to the scout, in metres. */
  #nearest = Infinity;
  readonly #map: MapCamera;
  readonly #targets: Map<Scout, TargetHandle>;

  constructor(map: MapCamera, scouts: readonly Scout[]) {
    this.#map = map;
    this.#targets = new Map(scouts.map((scout) => [scout, map.cameras.track(scout)]));
  }

  follow(scout: Scout | undefined): void {
    this.scout = scout;
    this.#nearest = Infinity;
    this.#map.follow(scout ? this.#targets.get(scout)! : null);
  }

  /** Call in each frame. It watches the view, and so notices a pan by keys, by the screen's edge and by fingers alike. */
  update(): void {
    const pivot = this.#map.pivot.value;
    if (!this.scout || !pivot) return;
    const { x, z } = this.scout.position;
    const gap = Math.hypot(pivot.x - x, pivot.z - z);
    this.#nearest = Math.min(this.#nearest, gap);
    if (gap > this.#nearest + SLACK) this.follow(undefined);
  }
}
