// Tries the boom at one place and heading, and finds how long it could be there. All is in the subject's space.

import { RADIANS, UNSET, Vector3 } from '../../../core/math.js';
import { units } from '../../../features/collision/units.js';
import type { SubjectSpace } from './subject-space.js';
import { THIN, ThinTest } from './thin.js';

/** Metres left between a lowered boom and the ceiling, so that it does not catch on it. */
export const GAP = 0.002;
/** The tangent of the most that the boom is tilted down to duck. Beyond that, it gets shorter. */
const MOST_TILT = Math.tan(25 * RADIANS);
/** A ceiling behind the subject lowers the hinge to no less than this share of its height, which still shows the chest. */
const LOWEST_HINGE = 0.65;
/** A subject that crouches is taken to fill this share of the height under the ceiling. */
const CROUCH = 0.77;
/** How many thin things one sweep can pass, and how many times the boom is lowered. */
const MOST_THIN = 4;
const MOST_DUCKS = 2;

/** The caller sets the boom and `feet`, and then calls `feel`. */
export class Feeler {
  /** Where the subject stands for this try. */
  readonly feet: Vector3 = new Vector3();
  /** Metres above the feet: of a point that is surely in the open, and of the boom's hinge. */
  rootHeight: number = UNSET;
  hingeHeight: number = UNSET;
  /** Under a ceiling lower than this, the subject cannot be standing. */
  standingHeight: number = UNSET;
  /** The level way from above the feet to the hinge, as for a shoulder; and the way from the hinge to the camera. */
  readonly side: Vector3 = new Vector3();
  readonly arm: Vector3 = new Vector3();
  /** The share of the boom at which the camera is now. It cannot pass through a thin thing that lies beyond that. */
  cameraAt: number = UNSET;
  subjectRadius: number = UNSET;
  scale: number = UNSET;
  /** The most metres above the feet that the camera may be. `feel` lowers it if that makes the boom longer. */
  ceiling: number = UNSET;
  /** The results, lowered if need be: the point above the feet, the ends of the boom, and the share of it that is free. */
  readonly head: Vector3 = new Vector3();
  readonly hinge: Vector3 = new Vector3();
  readonly end: Vector3 = new Vector3();
  share: number = UNSET;
  /** The highest that the hinge can be above the feet. */
  headroom: number = UNSET;
  /** If that is limited, the subject must be crouching. This is then the top of its capsule's axis; else Infinity. */
  crouch: number = UNSET;
  readonly #thin = new ThinTest();
  readonly #start = new Vector3();
  readonly #contact = new Vector3();

  feel(space: SubjectSpace): void {
    const { feet } = this;
    space.from.copy(feet).y += this.rootHeight;
    space.to.copy(feet).y += this.hingeHeight;
    this.headroom = space.sweep() ? space.stop.y - feet.y - GAP * units.metre : Infinity;
    const gap = this.headroom + space.probe.radius;
    this.crouch = gap < this.standingHeight ? Math.max(CROUCH * gap - this.subjectRadius, 0) : Infinity;
    this.ceiling = Math.min(this.ceiling, this.headroom);
    this.sweepBoom(space);
    for (let ducks = 0; ducks < MOST_DUCKS && this.share < 1; ducks++) {
      const { ceiling, share } = this;
      if (!this.#findCeiling(space)) return;
      this.sweepBoom(space);
      if (this.share > share) continue;
      this.ceiling = ceiling;
      return this.sweepBoom(space);
    }
  }

  /** Lays the boom under `ceiling`, and sweeps it. */
  sweepBoom(space: SubjectSpace): void {
    const { feet, side, arm, hinge, end, hingeHeight, ceiling } = this;
    const top = Math.min(this.headroom, Math.max(this.crouch + this.subjectRadius / 2, this.rootHeight));
    const height = Math.min(hingeHeight, top, Math.max(ceiling, LOWEST_HINGE * hingeHeight));
    const offset = side.x !== 0 || side.z !== 0;
    this.head.copy(feet).y += height;
    hinge.copy(this.head);
    if (offset) {
      space.to.addVectors(space.from.copy(hinge), side);
      space.sweep();
      hinge.copy(space.stop);
    }
    const level = Math.sqrt(arm.x * arm.x + arm.z * arm.z);
    const tilted = arm.y > 0 ? (level * (arm.y - level * MOST_TILT)) / (level + arm.y * MOST_TILT) : -Infinity;
    end.addVectors(hinge, arm).y = feet.y + Math.min(hingeHeight + arm.y, Math.max(ceiling, height + tilted));

    this.share = 1;
    this.#start.copy(hinge);
    this.#sweepLine(space);
    if (!offset) return;
    // A boom that passes beside something may still leave the subject behind it.
    const { radius } = space.probe;
    this.#start.copy(this.head);
    space.probe.radius = radius / 2;
    this.#sweepLine(space);
    space.probe.radius = radius;
  }

  /** Sweeps from `#start` to the boom's end, past thin things, and lowers `share` to where it stops. */
  #sweepLine(space: SubjectSpace): void {
    const thin = this.#thin;
    const start = this.#start;
    const { x, y, z } = thin.direction.subVectors(this.end, start);
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length < 1e-6) return;
    thin.direction.x /= length;
    thin.direction.y /= length;
    thin.direction.z /= length;
    thin.width = THIN * this.scale;
    thin.depth = thin.width + space.probe.radius;
    for (let passed = 0, from = 0; ; passed++) {
      space.from.x = start.x + x * from;
      space.from.y = start.y + y * from;
      space.from.z = start.z + z * from;
      space.to.copy(this.end);
      if (!space.sweep()) return;
      const stop = from + space.probe.distance / length;
      if (stop >= this.share) return;
      thin.takeContact(space);
      const { centre } = thin;
      const at = ((centre.x - start.x) * x + (centre.y - start.y) * y + (centre.z - start.z) * z) / length;
      from = (at + thin.depth) / length;
      if (passed < MOST_THIN && from > stop && from < this.cameraAt && thin.holds(space)) continue;
      this.share = stop;
      this.#contact.copy(centre);
      return;
    }
  }

  /** If the boom could pass under what it hit, lowers `ceiling` to that thing's underside, and returns true. */
  #findCeiling(space: SubjectSpace): boolean {
    const { hinge, end } = this;
    const contact = this.#contact;
    const x = end.x - hinge.x;
    const z = end.z - hinge.z;
    const along = ((contact.x - hinge.x) * x + (contact.z - hinge.z) * z) / (x * x + z * z);
    if (!(along > 0 && end.y > hinge.y + GAP * units.metre && contact.y > hinge.y)) return false;
    space.from.copy(hinge);
    space.to.copy(hinge);
    space.to.x += x * along;
    space.to.z += z * along;
    if (space.sweep()) return false;
    space.from.copy(space.to);
    space.to.y = end.y;
    if (!space.sweep()) return false;
    const ceiling = space.stop.y - this.feet.y - GAP * units.metre;
    if (ceiling > this.ceiling - GAP * units.metre) return false;
    this.ceiling = ceiling;
    return true;
  }
}
