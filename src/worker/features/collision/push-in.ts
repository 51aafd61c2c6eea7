// Shortens a boom so that the camera stays clear: in at once, out smoothly. `collisionPush` uses it, and so does the
// sweep after blending.

import { Probe, type World } from '../../core/authoring/world.js';
import { TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { stayAwake } from '../../core/pose/rest.js';
import { damp } from '../../maths/smoothing/damping.js';
import { units } from './units.js';

/** What carries over between frames. */
export interface PushState {
  /** False at the start and after a teleport, when the camera has come from nowhere. */
  seen: boolean;
  /** Where the camera was left. */
  readonly place: Vector3;
  /** The metres that the boom was allowed, and how far that fell short of its full length. */
  limit: number;
  shortfall: number;
  /** The camera's distance less the limit. It is negative while the camera eases back out. */
  lag: number;
  /** Seconds for which only the view has been blocked; negative while it is clear. */
  blockedFor: number;
}

/** Metres a second. A push faster than this is a jump, not a motion for a blend to carry on. */
export const JOLT_SPEED = 20;

/** Metres. Nearer to a surface than the radius less this, the camera is touched by it. */
export const SKIN = 1e-4;

/** The `blockedFor` of a clear view. */
const NOT_BLOCKED = -1;

const boomProbe = new Probe();
const sideProbe = new Probe();
/** The direction from the pivot to the camera. */
const arm = new Vector3();
const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** The boom in this frame: its full length, and how long and how short it may be. */
const boom = { length: UNSET, limit: UNSET, least: UNSET };

/** Points a probe at the colliders that a pose is kept clear of. */
export function aimProbe(probe: Probe, pose: Pose): Probe {
  probe.radius = pose.clearance;
  probe.layers = pose.layers;
  probe.ignore = pose.ignored;
  probe.alsoIgnore = pose.alsoIgnored;
  return probe;
}

/** Moves `pose.position` toward `pose.pivot`. With no `pose.clearance` nothing blocks it, and it only eases back out. */
export function pushIn(state: PushState, pose: Pose, world: World, step: { readonly dt: number }): void {
  const { pivot, position } = pose;
  const { x, y, z } = arm.subVectors(position, pivot);
  const length = (boom.length = boom.limit = Math.sqrt(x * x + y * y + z * z));
  boom.least = 0;
  const inverse = length > 0 ? 1 / length : 0;
  arm.x *= inverse;
  arm.y *= inverse;
  arm.z *= inverse;

  boomProbe.from.copy(pivot);
  boomProbe.to.copy(position);
  const hit = pose.clearance > 0 && world.sweep(aimProbe(boomProbe, pose));
  if (hit) boom.limit = boomProbe.distance;
  pose.cramped ||= pose.clearance > 0 && boomProbe.touching;

  if (!hit) {
    state.blockedFor = NOT_BLOCKED;
  } else if (state.seen) {
    // The time counts from the first frame that saw it, so that one long frame does not make a pole a wall.
    state.blockedFor = state.blockedFor < 0 ? 0 : state.blockedFor + step.dt;
    const waiting = state.blockedFor < pose.minOcclusionTime - TIME_EPSILON;
    if (!waiting || !stayBeyond(state, pose, world)) {
      // A wall that the camera already stands before does not use up the patience meant for what comes in front of it.
      state.blockedFor = NOT_BLOCKED;
    }
  }
  if (state.blockedFor >= 0 && step.dt > 0) stayAwake();

  const limit = boom.limit;
  const change = limit - state.limit;
  // An obstacle that stays is a goal on the move. One that has gone leaves a gap, and only that gap is eased: a boom
  // that changes its own length is followed at once.
  const held = limit < length - SKIN;
  move.x = state.seen && held ? change : 0;
  lag.x = !state.seen ? 0 : held ? state.lag : state.lag - Math.min(Math.max(change, 0), state.shortfall);
  halfLives.x = pose.returnHalfLife;
  if (lag.x !== 0 || move.x !== 0) damp(lag, move, halfLives, step);
  const distance = Math.max(limit + Math.min(lag.x, 0), boom.least);
  pose.jolted ||= state.seen && hit && state.limit + state.lag - distance > JOLT_SPEED * units.metre * step.dt + SKIN;

  if (distance < length) {
    position.x = pivot.x + arm.x * distance;
    position.y = pivot.y + arm.y * distance;
    position.z = pivot.z + arm.z * distance;
  }
  state.seen = true;
  state.place.copy(position);
  state.limit = limit;
  state.shortfall = length - limit;
  state.lag = distance - limit;
}

/**
 * Whether the camera can get from its last place to the boom, beyond what blocks the view, without touching anything.
 * If so, `boom` takes the stretch from there outward that is free.
 */
function stayBeyond(state: PushState, pose: Pose, world: World): boolean {
  const { pivot } = pose;
  const last = Math.min(state.limit + state.lag, boom.length);
  aimProbe(sideProbe, pose);
  // Against a wall the same distance may be just out of reach, so a second try aims a little further in.
  for (let distance = last, tries = 0; tries < 2 && distance > boom.limit + SKIN; tries++) {
    sideProbe.from.copy(state.place);
    sideProbe.to.x = pivot.x + arm.x * distance;
    sideProbe.to.y = pivot.y + arm.y * distance;
    sideProbe.to.z = pivot.z + arm.z * distance;
    const blocked = world.sweep(sideProbe);
    const { x, y, z } = move.subVectors(sideProbe.to, sideProbe.from);
    if (!blocked) {
      sideProbe.from.copy(sideProbe.to);
      sideProbe.radius -= SKIN;
      if (world.nearest(sideProbe)) return false;
      sideProbe.radius = pose.clearance;
      sideProbe.to.copy(pose.position);
      world.sweep(sideProbe);
      boom.least = distance;
      boom.limit = distance + sideProbe.distance;
      return true;
    }
    distance -= 3 * Math.sqrt(x * x + y * y + z * z) + SKIN;
  }
  return false;
}
