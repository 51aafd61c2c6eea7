// Feels where the boom is about to be: ahead along the subject's motion and the player's turn, and to both sides.

import { RADIANS, UNSET, Vector3 } from '../../../core/math.js';
import { units } from '../../../features/collision/units.js';
import type { Feeler } from './feeler.js';
import type { Leeway } from './leeway.js';
import type { Rise } from './rise.js';
import type { SubjectSpace } from './subject-space.js';

/** It looks this many seconds ahead, in this many steps; less far if the turn would pass this angle. */
const SECONDS = 0.5;
/** Metres a second. A boom that can close in at this speed in less than those seconds looks only that far ahead. */
const CLOSING_SPEED = 10;
const STEPS = 5;
/** The camera rises over the subject, or looks down for a crouch, only for what is this many seconds away. */
const SOON = 0.35;
const MOST_TURN = 45 * RADIANS;
/** A subject that moves may swerve: by its speed times these seconds, and by at most these metres. */
const SWERVE = { seconds: 0.3, metres: 1.5 };
/** Metres. The camera need only come this near to where a swerve would put it, since it can make up the rest quickly. */
const SWERVE_SLACK = 2.5;

/** The caller lays the feeler's present boom, sets the fields, and calls `run`, which tells the leeways and the rise what is coming. */
export class Forecast {
  /** The subject's metres a second, and the boom's radians a second about the upright. */
  readonly velocity: Vector3 = new Vector3();
  turnRate: number = UNSET;
  /** The height of what is over the camera now, above the subject's present feet. */
  ceiling: number = UNSET;
  /** After `run`: the lowest that the hinge will soon be, above the feet. */
  lowestHinge: number = UNSET;
  readonly #space: SubjectSpace;
  readonly #feeler: Feeler;
  readonly #reach: Leeway;
  readonly #height: Leeway;
  readonly #rise: Rise;
  readonly #arm = new Vector3();
  readonly #side = new Vector3();
  /** A level move of the subject, and the share of it that the walls allow. */
  readonly #move = new Vector3();
  #moveShare = UNSET;
  /** For the next try: radians of turn, and metres of slack. */
  #turn = UNSET;
  #slack = UNSET;

  constructor(space: SubjectSpace, feeler: Feeler, reach: Leeway, height: Leeway, rise: Rise) {
    this.#rise = rise;
    this.#space = space;
    this.#feeler = feeler;
    this.#reach = reach;
    this.#height = height;
  }

  run(): void {
    const { velocity, turnRate } = this;
    const feeler = this.#feeler;
    this.lowestHinge = feeler.hingeHeight;
    if (velocity.x === 0 && velocity.y === 0 && velocity.z === 0 && turnRate === 0) return;
    this.#arm.copy(feeler.arm);
    this.#side.copy(feeler.side);
    this.#feelAhead();
    this.#feelToTheSides();
    feeler.arm.copy(this.#arm);
    feeler.side.copy(this.#side);
  }

  #feelAhead(): void {
    const { velocity, turnRate } = this;
    const { x, y, z } = velocity;
    const { feet } = this.#feeler;
    const move = this.#move;
    const far = Math.max(this.#reach.full, this.#feeler.scale);
    const seconds = Math.min(
      SECONDS,
      far / (CLOSING_SPEED * this.#feeler.scale),
      MOST_TURN / Math.abs(turnRate),
      far / Math.sqrt(x * x + y * y + z * z),
    );
    move.x = x * seconds;
    move.z = z * seconds;
    this.#limitMove();
    this.#slack = 0;
    for (let step = 1; step <= STEPS; step++) {
      const time = (this.#reach.seconds = this.#height.seconds = (seconds * step) / STEPS);
      const share = Math.min(step / STEPS, this.#moveShare);
      feet.x = move.x * share;
      feet.y = y * time;
      feet.z = move.z * share;
      this.#limitClimb();
      this.#turn = turnRate * time;
      this.#feel();
      this.#height.limit = this.#feeler.ceiling;
      this.#height.foresee();
      if (time > SOON) continue;
      this.#rise.foresee(this.#feeler, this.#space);
      this.lowestHinge = Math.min(this.lowestHinge, this.#feeler.hinge.y - feet.y);
    }
  }

  #feelToTheSides(): void {
    const { x, z } = this.velocity;
    const { feet, scale } = this.#feeler;
    const arm = this.#arm;
    const move = this.#move;
    const swerve = Math.min(Math.sqrt(x * x + z * z) * SWERVE.seconds, SWERVE.metres * scale);
    const level = Math.sqrt(arm.x * arm.x + arm.z * arm.z);
    this.#slack = SWERVE_SLACK * scale;
    if (swerve === 0 || level < 1e-6 || this.#reach.full < this.#slack * 1.25) return;
    this.#turn = 0;
    this.#reach.seconds = SWERVE.seconds;
    for (let way = -1; way <= 1; way += 2) {
      move.x = (way * arm.z * swerve) / level;
      move.z = (-way * arm.x * swerve) / level;
      this.#limitMove();
      feet.x = move.x * this.#moveShare;
      feet.y = 0;
      feet.z = move.z * this.#moveShare;
      this.#feel();
    }
  }

  /** Finds how much of `#move` the subject can make before a wall stops it. */
  #limitMove(): void {
    const space = this.#space;
    const { rootHeight } = this.#feeler;
    const { x, z } = this.#move;
    const { radius } = space.probe;
    space.from.x = space.from.z = 0;
    space.from.y = space.to.y = rootHeight;
    space.to.x = x;
    space.to.z = z;
    space.probe.radius = Math.max(Math.min(this.#feeler.subjectRadius, 0.85 * rootHeight), radius);
    this.#moveShare = space.sweep() ? space.probe.distance / Math.max(Math.sqrt(x * x + z * z), 1e-9) : 1;
    space.probe.radius = radius;
  }

  /** Keeps the feeler's feet from going through a floor, and its hinge from going through a ceiling. */
  #limitClimb(): void {
    const space = this.#space;
    const { feet, rootHeight, hingeHeight } = this.#feeler;
    if (feet.y === 0) return;
    const end = feet.y > 0 ? hingeHeight : Math.min(space.probe.radius, rootHeight);
    space.from.copy(feet).y = rootHeight;
    space.to.copy(feet).y += end;
    if (!space.sweep()) return;
    feet.y = feet.y > 0 ? Math.max(space.stop.y - end - 0.01 * units.metre, 0) : Math.min(space.stop.y - end, 0);
  }

  /** Tries the boom at the feeler's feet, turned by `#turn`. */
  #feel(): void {
    const space = this.#space;
    const feeler = this.#feeler;
    const { arm, side, feet } = feeler;
    this.#turnLevel(arm.copy(this.#arm));
    this.#turnLevel(side.copy(this.#side));
    if (side.x !== 0 || side.z !== 0) {
      // A shoulder that meets a door frame on the way, or has a wall beside it, will have slid in.
      space.from.copy(this.#side).y = feeler.hingeHeight;
      space.to.addVectors(feet, side).y += feeler.hingeHeight;
      let slides = space.sweep();
      space.from.subVectors(space.to, side);
      space.to.add(side);
      slides ||= space.sweep();
      if (slides) side.x = side.z = 0;
    }
    feeler.ceiling = this.ceiling - Math.max(feet.y, 0);
    feeler.feel(space);
    this.#reach.limit = feeler.share * this.#reach.full + this.#slack;
    this.#reach.foresee();
  }

  #turnLevel(vector: Vector3): void {
    const { x, z } = vector;
    const sine = Math.sin(this.#turn);
    const cosine = Math.cos(this.#turn);
    vector.x = x * cosine + z * sine;
    vector.z = z * cosine - x * sine;
  }
}
