// Bows a blend's route round the colliders. `avoidObstacles` does so on request, and `steerBlend` for every blend that
// travels to a camera which collides.

import type { BlendStep, WrappedTransition } from '../../core/authoring/blend-step.js';
import { TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import { Pose } from '../../core/pose/pose.js';
import type { Bow } from '../../core/tree/bow.js';
import { Detour, LEGS } from './detour.js';

export interface Steering {
  /** Metres to keep clear by, and the most to stray by. */
  readonly radius: number;
  readonly maxDetour: number;
  readonly way: Detour['way'];
  /** Seconds to go half the way over to a new detour. */
  readonly halfLife: number;
  readonly layers: number;
  /** Metres a second that a detour may not pass, unless the open route is nearly as fast. */
  readonly maxSpeed?: number;
}

/** Seconds between checks of the rest of the way. */
const CHECK_INTERVAL = 0.1;
/** Metres. A larger radius or detour is cut to this, so that the search ends. */
const LARGEST = 1e6;
/** The share of an end's own distance from a surface that the route keeps clear, if that is less than the radius. */
const END_ROOM = 0.9;
/** A detour may always be this many times as fast as the open route. */
const MOST_HASTE = 2.7;

const detour = new Detour();
const scale = new Vector3();
const move = new Vector3();
const ahead = new Pose();
const moment = { elapsed: UNSET, weight: UNSET };
/** The longest leg of the open route, in metres. */
const route = { longestLeg: UNSET };

/** Adds the bow to a pose that `inner` has just set. Returns false if the route is blocked, and no bow would clear it. */
export function steer(
  bow: Omit<Bow, 'abandoned'>,
  inner: WrappedTransition,
  settings: Steering,
  pose: Pose,
  step: BlendStep,
): boolean {
  scale.x = scale.y = scale.z = step.dt > 0 ? 2 ** (-step.dt / settings.halfLife) : 1;
  bow.early.sub(bow.earlyGoal).multiply(scale).add(bow.earlyGoal);
  bow.late.sub(bow.lateGoal).multiply(scale).add(bow.lateGoal);
  const due = !step.previewing && step.elapsed < step.duration && step.elapsed >= bow.nextCheck - TIME_EPSILON;
  const open = !due || plan(bow, inner, settings, pose, step);

  const weight = Math.min(Math.max(step.weight, 0), 1);
  scale.x = scale.y = scale.z = 3 * weight * (1 - weight) * (1 - weight);
  pose.position.add(move.multiplyVectors(bow.early, scale));
  scale.x = scale.y = scale.z = 3 * weight * weight * (1 - weight);
  pose.position.add(move.multiplyVectors(bow.late, scale));
  return open;
}

/** Whether a blend goes from one subject or place to another. If not, its boom can be swept as a camera's is. */
export function travels(pose: Pose): boolean {
  return pose.clearance === 0 || pose.anchor === 0;
}

const automatic = { radius: UNSET, maxDetour: UNSET, way: 'any' as const, halfLife: 0.15, layers: -1, maxSpeed: UNSET };

/** Steers a blend that travels to a camera which collides. If there is no way from the start, the blend is a cut. */
export function steerBlend(bow: Bow, transition: WrappedTransition, pose: Pose, step: BlendStep): void {
  const { clearance, layers } = step.target;
  const first = !bow.planned;
  if (first && (clearance === 0 || !travels(pose))) return;
  automatic.radius = 1.5 * clearance;
  automatic.maxDetour = Math.max(12, 40 * clearance);
  automatic.maxSpeed = Math.max(25, 80 * clearance);
  automatic.layers = layers;
  if (!steer(bow, transition, automatic, pose, step) && first) bow.abandoned = true;
}

/**
 * Checks the rest of the way, and looks for a new detour if it is blocked. A detour that is clear is kept, so that the
 * route does not dither between two sides.
 */
function plan(
  bow: Omit<Bow, 'abandoned'>,
  inner: WrappedTransition,
  settings: Steering,
  pose: Pose,
  step: BlendStep,
): boolean {
  const { world, source, target } = step;
  const { probe } = detour;
  bow.nextCheck = step.elapsed - ((step.elapsed + 2 * TIME_EPSILON) % CHECK_INTERVAL) + CHECK_INTERVAL;
  const first = !bow.planned;
  bow.planned = true;
  if (!traceRoute(inner, step, first)) return true;

  probe.layers = settings.layers | 0;
  probe.ignore = source.anchor;
  probe.alsoIgnore = target.anchor;
  detour.radius = Math.min(settings.radius, LARGEST);
  for (let end = 0; end < 2; end++) {
    probe.from.copy(end === 0 ? source.position : target.position);
    probe.radius = detour.radius;
    if (world.nearest(probe)) detour.radius = END_ROOM * probe.distance;
  }
  detour.early.copy(bow.earlyGoal);
  detour.late.copy(bow.lateGoal);
  detour.longestLeg = Infinity;
  if (detour.isClear(world)) return true;

  const legSeconds = (step.duration - (first ? 0 : step.elapsed)) / LEGS;
  detour.longestLeg = Math.max((settings.maxSpeed ?? Infinity) * legSeconds, MOST_HASTE * route.longestLeg);
  detour.up.set(0, 1, 0).applyQuaternion(horizonOf(pose));
  detour.limit = Math.min(settings.maxDetour, LARGEST);
  detour.way = settings.way;
  if (!detour.find(world)) return false;
  bow.earlyGoal.copy(detour.early);
  bow.lateGoal.copy(detour.late);
  if (first) bow.early.copy(detour.early);
  if (first) bow.late.copy(detour.late);
  return true;
}

/** Asks the transition for its whole way, or for the rest of it. Returns whether that way can be swept. */
function traceRoute(inner: WrappedTransition, step: BlendStep, whole: boolean): boolean {
  const from = whole ? 0 : step.elapsed;
  let size = 0;
  route.longestLeg = 0;
  for (let i = 0; i <= LEGS; i++) {
    moment.elapsed = from + ((step.duration - from) * i) / LEGS;
    inner.preview(ahead, step, moment);
    const { x, y, z } = detour.points[i].copy(ahead.position);
    detour.weights[i] = Math.min(Math.max(moment.weight, 0), 1);
    size += Math.abs(x) + Math.abs(y) + Math.abs(z) + detour.weights[i];
    const last = detour.points[Math.max(i - 1, 0)];
    route.longestLeg = Math.max(route.longestLeg, Math.sqrt((x - last.x) ** 2 + (y - last.y) ** 2 + (z - last.z) ** 2));
  }
  // Past this, a sweep's squares overflow.
  return size < 1e50;
}
