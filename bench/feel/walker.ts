// A character controller, as a game would have: it slides along walls, snaps up and down steps, falls and crouches.
import { MathUtils, Vector3 } from 'three';
import { CROUCHING, RADIUS, STANDING } from './body.ts';
import { TICK } from './route.ts';
import type { Solid } from './solid.ts';
import { type Cell, contactOf, STEP, type Walkable } from './walkable.ts';

/** Seconds that a start, a stop, a corner or a crouch takes. */
const ROUNDING = 0.2;

/** The share of a change of velocity that is made in one tick, so that 95% of it is made in `ROUNDING`. */
const GRIP = 1 - 0.05 ** (TICK / ROUNDING);

const GRAVITY = 20;

/** Metres by which the capsule may overlap a wall that it has been pushed out of. */
const SKIN = 0.005;

/** A step is not taken if it would need a sideways push of more than this many metres, which would be a jump. */
const MAX_PUSH = 0.08;

export class Walker {
  readonly position: Vector3;
  height: number;
  /** The cell that it stands on, or will land on. */
  cell: Cell;
  readonly #velocity = new Vector3();
  #fallSpeed = 0;
  readonly #solid: Solid;
  readonly #floor: Walkable;

  constructor(solid: Solid, floor: Walkable, start: Cell) {
    this.#solid = solid;
    this.#floor = floor;
    this.cell = start;
    this.position = start.position.clone();
    this.height = start.low ? CROUCHING : STANDING;
  }

  /** Moves on by one tick, toward a level velocity in metres a second. */
  tick(wanted: Vector3): void {
    const { position } = this;
    const velocity = this.#velocity.lerp(wanted, GRIP);
    const ahead = [0.5, 1].map((share) => position.clone().addScaledVector(velocity, share * ROUNDING));
    const ducks = this.cell.low || ahead.some((point) => this.#floor.nearest(point)?.low);
    const change = ((STANDING - CROUCHING) * TICK) / ROUNDING;
    const height = MathUtils.clamp(this.height + (ducks ? -change : change), CROUCHING, STANDING);
    const next = position.clone().addScaledVector(velocity, TICK);
    if (this.#moveTo(next, height) || this.#moveTo(next, this.height)) return;
    // A fall can end wedged between two things, above the floor. It can still walk out of there.
    if (this.#fallSpeed > 0 && this.#moveTo(next, this.height, Number.EPSILON)) return;
    velocity.set(0, 0, 0);
    this.#moveTo(position, height);
  }

  /** Goes to a place, or as near to it as the walls allow. Returns false, and stays, if there is no room or no floor. */
  #moveTo(place: Vector3, height: number, fallSpeed = this.#fallSpeed + GRAVITY * TICK): boolean {
    const position = place.clone();
    for (let pushes = 0; pushes < 4; pushes++) {
      const floor = this.#solid.floorBelow(position.x, place.y + STEP, position.z);
      if (floor === null) return false;
      const falls = this.#fallSpeed > 0 || place.y - floor > STEP;
      position.y = falls ? Math.max(floor, place.y - fallSpeed * TICK) : floor;
      const contact = contactOf(this.#solid, { position, height }, RADIUS - SKIN);
      if (contact) {
        const level = Math.hypot(contact.x, contact.z);
        if (level < 1e-3) return false;
        const push = Math.sqrt(RADIUS ** 2 - contact.y ** 2) - level;
        position.addScaledVector(contact.setY(0), push / level);
        continue;
      }
      const cell = this.#floor.nearest({ x: position.x, y: floor, z: position.z });
      if (!cell || (!falls && Math.hypot(position.x - place.x, position.z - place.z) > MAX_PUSH)) return false;
      this.position.copy(position);
      this.height = height;
      this.cell = cell;
      this.#fallSpeed = position.y > floor ? fallSpeed : 0;
      return true;
    }
    return false;
  }
}
