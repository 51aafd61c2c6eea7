// The hero of the action game, who runs, turns, and slides along walls.
import { Group, MathUtils, Vector3 } from 'three';
import { createHeroModel } from '../playground/hero-model.js';
import type { Level } from './level.js';

/** Metres kept from a wall. To aim, the hero steps further out, which leaves the camera room behind the shoulder. */
const RADIUS = 0.4;
const AIMING_RADIUS = 0.8;
const START = new Vector3(0, 0, 12);
const FULL_SHIELD = 5;

const nearest = new Vector3();
const away = new Vector3();

export class Hero {
  readonly model = createHeroModel();
  readonly object: Group = new Group().add(this.model.object);
  readonly position: Vector3 = this.object.position.copy(START);
  readonly chest: Vector3 = new Vector3();
  shield = FULL_SHIELD;
  aiming = false;
  #radius = RADIUS;
  readonly #velocity = new Vector3();
  readonly #level: Level;

  constructor(level: Level) {
    this.#level = level;
    this.object.traverse((each) => (each.castShadow = true));
  }

  /** `wish` is a velocity. With an `aim` direction, the hero faces that way and raises the weapon. */
  update(dt: number, wish: Vector3, aim: Vector3 | null): void {
    const { position, rotation } = this.object;
    const velocity = this.#velocity.lerp(wish, 1 - 0.5 ** (dt / 0.05));
    const speed = velocity.length();
    this.#radius = MathUtils.damp(this.#radius, this.aiming ? AIMING_RADIUS : RADIUS, 12, dt);
    // In short steps, so that a slow frame does not carry the hero into a wall.
    const steps = Math.max(Math.ceil((speed * dt) / (RADIUS / 2)), 1);
    for (let step = 0; step < steps; step++) this.#moveBy(dt / steps);

    const facing = aim ?? (speed > 0.5 ? velocity : null);
    if (facing) {
      const gap = Math.atan2(-facing.x, -facing.z) - rotation.y;
      rotation.y += (MathUtils.euclideanModulo(gap + Math.PI, 2 * Math.PI) - Math.PI) * (1 - 0.5 ** (dt / 0.04));
    }
    this.model.animate(dt, speed, false, aim ? Math.asin(aim.y) : undefined);
    this.chest.copy(position).y += 1.1;
  }

  respawn(): void {
    this.position.copy(START);
    this.shield = FULL_SHIELD;
  }

  #moveBy(dt: number): void {
    const position = this.position.addScaledVector(this.#velocity, dt);
    for (const box of this.#level.boxes) {
      if (box.max.y <= 0 || box.min.y > 2) continue;
      const gap = away.subVectors(position, box.clampPoint(position, nearest)).setY(0).length();
      if (gap > 0 && gap < this.#radius) position.addScaledVector(away, this.#radius / gap - 1);
    }
  }
}
