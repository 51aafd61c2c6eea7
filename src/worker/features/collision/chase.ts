// Moves the camera as a solid sphere after a goal. The goal may jump, or go behind a wall; the camera does neither.

import { Probe, type World } from '../../core/authoring/world.js';
import { TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { stayAwake } from '../../core/pose/rest.js';
import { KeepOut } from './keep-out.js';
import { slide } from './slide.js';
import { units } from './units.js';

/** What carries over between frames. */
export interface ChaseState {
  /** Where the camera was left. */
  readonly place: Vector3;
  /** The last place on the way to the goal that the camera could see. It goes there to get round a corner. */
  readonly waypoint: Vector3;
  /** Seconds for which it has had no way to the goal. They count half while the landmark is in sight. */
  lostFor: number;
}

/** Metres a second, beyond the motion that the camera would have had anyway. Much faster than this reads as a pop. */
export const TOP_SPEED = 18;
/** A gap is closed with this half-life, in seconds, and at no less than this many metres a second. */
const HALF_LIFE = 0.035;
const LEAST_SPEED = 0.5;
/** Metres. The camera is this much smaller than the sweeps that place its goal, or it would catch on a wall that it runs along. */
export const HAIR = 8e-7;
/** Metres of error to allow in a sum of moves. */
const ROUNDING = 1e-6;
/** After this many seconds with no way to the goal, the camera cuts to it. */
export const PATIENCE = 0.4;
/** After this share of that time, the space round the subject begins to shrink. */
const SQUEEZE_AFTER = 0.25;
/** How many ways round the subject are tried in a frame, each half as long as the last. */
const SKIRTS = 3;
/** A subject that moves this many metres in a frame, beyond this many a second, has been put somewhere else. */
const LEAP = { metres: 2, speed: 60 };

/** Metres. A camera that keeps more than this clear is taken to be in a world of smaller units, or on a larger subject. */
const USUAL_CLEARANCE = 0.3;

/** Sets a chase's `scale` by the size of the camera. */
export function scaleOf(chase: Chase, pose: Pose): void {
  chase.scale = Math.max(pose.clearance / USUAL_CLEARANCE, units.metre);
}

const carried = new Vector3();
const eased = new Vector3();
const step = new Vector3();
const tried = new Vector3();
/** For a sidestep: the normal of the surface in the way, where the slide along it ended, and a direction in its plane. */
const facing = new Vector3();
const slid = new Vector3();
const aside = new Vector3();

/** The caller sets the fields and the probe's filter and radius, and then calls `move`. */
export class Chase {
  readonly probe: Probe = new Probe();
  readonly keepOut: KeepOut = new KeepOut();
  readonly goal: Vector3 = new Vector3();
  /** A point from which the way to the goal is clear, such as the boom's hinge. */
  readonly landmark: Vector3 = new Vector3();
  /** The subject's move in this frame. Speeds are measured from where it would carry the camera. */
  readonly carry: Vector3 = new Vector3();
  /** The move that the camera would make beyond that, if nothing got in its way. It is made at once, and the rest is eased. */
  readonly lead: Vector3 = new Vector3();
  /** Metres of that move: the player's own `turn` adds to the top speed, and the rest, `drift`, is part of it. */
  turn: number = UNSET;
  drift: number = UNSET;
  /** What the speeds and lengths here are multiplied by, in a world whose units are smaller than metres. */
  scale: number = UNSET;
  dt: number = UNSET;
  /** After `move`: whether the camera had to go round something, and whether it is closing a gap at its top speed. */
  blocked = false;
  rushing = false;
  /** Metres: the most that it may move in this frame, what it does allow itself, and what `#measure` last found. */
  #most = UNSET;
  #allowed = UNSET;
  #distance = UNSET;

  /** Puts the camera on the goal, as at a cut. */
  arrive(state: ChaseState, world: World): void {
    this.probe.from.copy(state.place.copy(this.goal));
    this.probe.to.copy(this.landmark);
    state.waypoint.copy(world.ray(this.probe) ? this.goal : this.landmark);
    state.lostFor = 0;
  }

  /** Moves `state.place`. Returns false if the camera is lost, and the caller should cut. */
  move(state: ChaseState, world: World): boolean {
    const { probe, goal, carry, dt, scale } = this;
    const { place, waypoint } = state;
    probe.from.copy(place);
    probe.to.copy(goal);
    const clear = !world.sweep(probe);
    this.#pace(place, clear);
    this.blocked = false;
    // A wall that closes in on the boom leaves no room to ease, so the camera keeps up with its goal.
    probe.to.copy(eased);
    if (clear && !this.rushing && (eased.equals(goal) || (this.#distance <= this.#most && world.sweep(probe)))) {
      this.arrive(state, world);
      return true;
    }

    // Only a collider that has just been added can come between the camera and what it saw in the last frame.
    probe.to.copy(waypoint);
    if (!clear && state.lostFor === 0 && world.ray(probe)) return false;

    probe.to.copy(this.landmark);
    const inSight = !world.ray(probe);
    if (!inSight && !clear) this.#allowed = this.#most;
    // At a waypoint from which the landmark is hidden, most likely by a pole, it heads for the landmark all the same.
    this.#measure(place, waypoint);
    if (clear && !inSight) waypoint.copy(goal);
    else if (inSight || this.#distance < probe.radius) waypoint.copy(this.landmark);
    this.blocked = !clear && !(inSight && this.#gains(goal, place, world));
    if (clear) this.#stepToward(this.rushing ? goal : eased, place, world);
    else if (this.blocked && !this.#gains(waypoint, place, world)) this.#sidestep(place, world);
    this.#skirtSubject(state, world);
    place.copy(probe.position);

    probe.from.copy(place);
    probe.to.copy(waypoint);
    if (clear && world.ray(probe)) waypoint.copy(place);

    if (dt > 0) stayAwake();
    state.lostFor = clear ? 0 : state.lostFor + Math.max(inSight ? dt / 2 : dt, TIME_EPSILON);
    const leap = (LEAP.metres + LEAP.speed * dt) * scale;
    return (
      state.lostFor < PATIENCE && (clear || carry.x * carry.x + carry.y * carry.y + carry.z * carry.z < leap * leap)
    );
  }

  /** Sets `eased` to where the camera should get to, works out how far it may move, and measures the way to the goal. */
  #pace(place: Vector3, clear: boolean): void {
    const { goal, dt, scale } = this;
    this.#measure(eased.addVectors(carried.addVectors(place, this.carry), this.lead), goal);
    const gap = this.#distance;
    const closed =
      (clear ? gap : Math.max(gap, scale / 2)) * (1 - 2 ** (-dt / HALF_LIFE)) + LEAST_SPEED * scale * dt + ROUNDING;
    const left = gap > closed ? 1 - closed / gap : 0;
    eased.x = goal.x + (eased.x - goal.x) * left;
    eased.y = goal.y + (eased.y - goal.y) * left;
    eased.z = goal.z + (eased.z - goal.z) * left;
    this.#most = this.turn + Math.max(this.drift, TOP_SPEED * scale * dt) + ROUNDING;
    this.#allowed = clear ? this.#most : Math.min(this.turn + this.drift + closed, this.#most);
    this.#measure(carried, eased);
    this.rushing = this.#distance > this.#most;
    // A whole turn that is made in one frame may as well end on the goal.
    this.#measure(carried, goal);
    if (this.#distance > this.turn) return;
    eased.copy(goal);
    this.rushing = false;
  }

  /**
   * Gets the probe out of the subject. If the far side is out of reach in this frame, it goes less far and so goes round.
   * A camera that has been held up for a while squeezes closer, as between the subject and a door frame.
   */
  #skirtSubject({ place, lostFor }: ChaseState, world: World): void {
    const { probe, keepOut } = this;
    const { radius } = keepOut;
    keepOut.radius *= 1 - Math.max(lostFor / PATIENCE - SQUEEZE_AFTER, 0);
    tried.copy(probe.position);
    for (let tries = 0; tries < SKIRTS && keepOut.holds(probe.position); tries++) {
      keepOut.eject(step.copy(tried), place, probe, world, true);
      this.#stepToward(step, place, world);
      tried.x = (tried.x + carried.x) / 2;
      tried.y = (tried.y + carried.y) / 2;
      tried.z = (tried.z + carried.z) / 2;
    }
    keepOut.radius = radius;
  }

  /** Tries a step toward a point. A slide that gains half of what it set out to is good enough. */
  #gains(point: Vector3, place: Vector3, world: World): boolean {
    this.#stepToward(point, place, world);
    this.#measure(place, point);
    const before = this.#distance;
    this.#measure(step, point);
    const hoped = before - this.#distance;
    this.#measure(this.probe.position, point);
    return before - this.#distance >= hoped / 2;
  }

  /** Steps along the surface that stops the camera: past its edge if that is near, or the way that it was sliding, or sideways. */
  #sidestep(place: Vector3, world: World): void {
    const { probe, scale } = this;
    const { x, y, z } = facing.copy(probe.normal);
    slid.copy(probe.position);
    if (this.#findEdge(place, world)) return this.#stepToward(step, place, world);
    const along = step.subVectors(slid, place);
    const into = along.x * x + along.y * y + along.z * z;
    along.x -= x * into;
    along.y -= y * into;
    along.z -= z * into;
    if (Math.abs(along.x) + Math.abs(along.y) + Math.abs(along.z) < ROUNDING)
      along.crossVectors(this.keepOut.up, facing);
    const stretch = scale / (Math.sqrt(along.x * along.x + along.y * along.y + along.z * along.z) + 1e-12) / 5;
    along.x = slid.x + along.x * stretch;
    along.y = slid.y + along.y * stretch;
    along.z = slid.z + along.z * stretch;
    this.#stepToward(along, place, world);
  }

  /** Sets `step` to a place beside, above or below the camera from which it gets past, as it can a pole met head on. */
  #findEdge(place: Vector3, world: World): boolean {
    const { probe } = this;
    const { x, y, z } = aside.crossVectors(this.keepOut.up, facing);
    const size = Math.sqrt(x * x + y * y + z * z);
    if (size < ROUNDING) return false;
    const width = 2 * probe.radius;
    for (let way = 0; way < 4; way++) {
      if (way === 2) aside.cross(facing);
      aside.negate();
      step.x = place.x + (aside.x * width) / size;
      step.y = place.y + (aside.y * width) / size;
      step.z = place.z + (aside.z * width) / size;
      probe.from.copy(place);
      probe.to.copy(step);
      if (world.sweep(probe)) continue;
      probe.from.copy(step);
      probe.to.x -= facing.x * width;
      probe.to.y -= facing.y * width;
      probe.to.z -= facing.z * width;
      if (!world.sweep(probe)) return true;
    }
    return false;
  }

  /**
   * Sets `step` as far toward a point as this frame allows, and slides the probe there from `place`. In a hurry it keeps to
   * the line between the two, which it knows to be clear. Else it goes along with the subject too.
   */
  #stepToward(point: Vector3, place: Vector3, world: World): void {
    const { probe } = this;
    const { x, y, z } = this.carry;
    const spare = this.#allowed * this.#allowed - (x * x + y * y + z * z);
    const direct = spare > 0 && (this.rushing || this.blocked);
    const from = direct ? place : carried;
    this.#measure(from, point);
    const distance = Math.max(this.#distance, 1e-12);
    const along = ((point.x - from.x) * x + (point.y - from.y) * y + (point.z - from.z) * z) / distance;
    const share = Math.min((direct ? along + Math.sqrt(along * along + spare) : this.#allowed) / distance, 1);
    step.x = from.x + (point.x - from.x) * share;
    step.y = from.y + (point.y - from.y) * share;
    step.z = from.z + (point.z - from.z) * share;
    probe.from.copy(place);
    probe.to.copy(step);
    slide(probe, world);
  }

  #measure(a: Vector3, b: Vector3): void {
    this.#distance = Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
  }
}
