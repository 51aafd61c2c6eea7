import type { Probe, World } from '../../core/authoring/world.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { slide } from './slide.js';
import { units } from './units.js';

/** Metres. A point that is less deep than this counts as outside. */
const TOLERANCE = 0.005;

const direction = new Vector3();

/** An upright capsule round the subject, which the camera stays out of. With a radius of 0 it does nothing. */
export class KeepOut {
  readonly feet: Vector3 = new Vector3();
  readonly up: Vector3 = new Vector3();
  /** Metres from the feet to the top of the capsule's axis. */
  height: number = UNSET;
  radius: number = UNSET;
  /** After `holds`: the way from the axis to the point, and its length. */
  readonly away: Vector3 = new Vector3();
  distance: number = UNSET;

  holds(point: Vector3): boolean {
    const { up, away } = this;
    away.subVectors(point, this.feet);
    const along = Math.min(Math.max(away.x * up.x + away.y * up.y + away.z * up.z, 0), Math.max(this.height, 0));
    const x = (away.x -= up.x * along);
    const y = (away.y -= up.y * along);
    const z = (away.z -= up.z * along);
    this.distance = Math.sqrt(x * x + y * y + z * z);
    return this.distance < this.radius - TOLERANCE * units.metre;
  }

  /**
   * Moves a point out of the capsule, as far as the colliders allow: straight out if it can, else on the level, and else
   * along the wall.
   * @param toward Of two ways along a wall, the one toward this place is tried first.
   * @param over Whether to try over the top before the level.
   */
  eject(point: Vector3, toward: Vector3, probe: Probe, world: World, over = false): void {
    if (!this.holds(point)) return;
    const { away, up } = this;
    direction.copy(this.distance < 1e-6 ? up : away);
    this.#aim(point, probe);
    slide(probe, world);
    if (!this.holds(point.copy(probe.position))) return;

    const above = away.x * up.x + away.y * up.y + away.z * up.z;
    direction.copy(up);
    if (over && above > 0 && !world.sweep(this.#aim(point, probe))) return void point.copy(probe.to);

    direction.crossVectors(up, away).cross(up);
    if (!world.sweep(this.#aim(point, probe))) return void point.copy(probe.to);
    if (!this.holds(point.copy(probe.position))) return;

    direction.crossVectors(up, probe.normal);
    const { x, y, z } = toward;
    const lean =
      (x - point.x + away.x) * direction.x +
      (y - point.y + away.y) * direction.y +
      (z - point.z + away.z) * direction.z;
    if (lean < 0) direction.negate();
    for (let tries = 0; tries < 2; tries++, direction.negate()) {
      if (!world.sweep(this.#aim(point, probe))) return void point.copy(probe.to);
    }
  }

  /** Aims a probe from a point that the capsule `holds` along `direction`, to where that line comes out. */
  #aim(point: Vector3, probe: Probe): Probe {
    const { away, radius, distance } = this;
    const { x, y, z } = direction;
    const size = Math.max(Math.sqrt(x * x + y * y + z * z), 1e-9);
    const along = (away.x * x + away.y * y + away.z * z) / size;
    const stretch = (Math.sqrt(radius * radius - distance * distance + along * along) - along) / size;
    probe.from.copy(point);
    probe.to.x = point.x + x * stretch;
    probe.to.y = point.y + y * stretch;
    probe.to.z = point.z + z * stretch;
    return probe;
  }
}
