import { NO_WORLD, Probe, type World } from '../../../core/authoring/world.js';
import { Vector3, type Quaternion } from '../../../core/math.js';
import { rotate, unrotate } from '../../../maths/rotations.js';

/** Queries the colliders in the subject's own space: the origin is at its feet, and Y is the horizon's up. */
export class SubjectSpace {
  world: World = NO_WORLD;
  readonly origin: Vector3 = new Vector3();
  horizon: Quaternion | undefined = undefined;
  /** Its filter and radius are those of every query. */
  readonly probe: Probe = new Probe();
  readonly from: Vector3 = new Vector3();
  readonly to: Vector3 = new Vector3();
  /** Where the last sweep stopped. */
  readonly stop: Vector3 = new Vector3();

  sweep(): boolean {
    const hit = this.world.sweep(this.#aim());
    if (hit) this.toLocal(this.stop.copy(this.probe.position));
    else this.stop.copy(this.to);
    return hit;
  }

  ray(): boolean {
    return this.world.ray(this.#aim());
  }

  toLocal(point: Vector3): Vector3 {
    return this.turnToLocal(point.sub(this.origin));
  }

  toWorld(point: Vector3): Vector3 {
    return (this.horizon ? rotate(point, this.horizon) : point).add(this.origin);
  }

  turnToLocal(direction: Vector3): Vector3 {
    return this.horizon ? unrotate(direction, this.horizon) : direction;
  }

  #aim(): Probe {
    const { probe } = this;
    this.toWorld(probe.from.copy(this.from));
    this.toWorld(probe.to.copy(this.to));
    return probe;
  }
}
