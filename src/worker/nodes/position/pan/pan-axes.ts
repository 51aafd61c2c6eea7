// The axes in which the `pan` node works: the world's, or with `plane: 'level'` those of the horizon.

import type { Probe, World } from '../../../core/authoring/world.js';
import { Quaternion, Vector3 } from '../../../core/math.js';

/** It stands in for a corner of a box that was not given, since an infinity cannot be turned. */
const FAR = 1e9;

/** The square of a relative error. */
const ROUNDING = 1e-24;

const corner = new Vector3();

class PanAxes {
  /** Whether they differ from the world's. */
  turned = false;
  readonly #toWorld = new Quaternion();
  readonly #fromWorld = new Quaternion();

  use(horizon: Quaternion | undefined): void {
    this.turned = horizon !== undefined;
    if (horizon) this.#fromWorld.copy(this.#toWorld.copy(horizon)).conjugate();
  }

  enter(point: Vector3): Vector3 {
    return this.turned ? point.applyQuaternion(this.#fromWorld) : point;
  }

  /** As `enter`, but a point that differs from `last` only by the rounding of two turns becomes just that. */
  enterNear(point: Vector3, last: Vector3): void {
    const { x, y, z } = corner.subVectors(this.enter(point), last);
    if (x * x + y * y + z * z < ROUNDING * (1 + last.x * last.x + last.y * last.y + last.z * last.z)) point.copy(last);
  }

  leave(point: Vector3): Vector3 {
    return this.turned ? point.applyQuaternion(this.#toWorld) : point;
  }

  enterRotation(rotation: Quaternion): Quaternion {
    return this.turned ? rotation.premultiply(this.#fromWorld) : rotation;
  }

  /** Makes two opposite corners in the world, if they are given, the lowest and the highest in these axes. */
  enterBox(min: Vector3, max: Vector3, given: { readonly min: boolean; readonly max: boolean }): void {
    if (!given.min) min.setScalar(this.turned && given.max ? -FAR : -Infinity);
    if (!given.max) max.setScalar(this.turned && given.min ? FAR : Infinity);
    if (!this.turned || !(given.min || given.max)) return;
    corner.copy(this.enter(min));
    min.min(this.enter(max));
    max.max(corner);
  }

  /** Asks the world a question that is put, and answered, in these axes. */
  ask(world: World, how: 'ray' | 'sweep', probe: Probe): boolean {
    this.leave(probe.from);
    this.leave(probe.to);
    const hit = how === 'ray' ? world.ray(probe) : world.sweep(probe);
    this.enter(probe.position);
    this.enter(probe.point);
    return hit;
  }
}

/** The node sets these at the start of each tick. */
export const axes = new PanAxes();
