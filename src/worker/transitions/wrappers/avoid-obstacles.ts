// The `avoidObstacles` transition. It traces the route of the one that it wraps, and `Detour` finds a way round.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { TIME_EPSILON, UNSET, Vector3 } from '../../core/math.js';
import { horizonOf } from '../../core/pose/level.js';
import { Pose } from '../../core/pose/pose.js';
import { collisionWorld } from '../../features/collision/index.js';
import { afterMoving } from '../after-moving.js';
import { Detour, LEGS } from './detour.js';

const inputs = {
  inner: pin.transition({ type: 'smooth' }, 'The transition to steer.'),
  radius: pin.number(0.5, 'Metres to keep clear by, or as much as the two cameras themselves have.', { min: 0 }),
  way: pin.choice(['any', 'round', 'over'], 'Which detours to try. `any` goes under only as a last resort.'),
  maxDetour: pin.number(20, 'The most metres to stray by.', { min: 0 }),
  halfLife: pin.number(0.08, 'Seconds to go half the way over to a new detour, when things move.', { min: 0 }),
  layers: pin.number(-1, 'The collision mask of the colliders that count; -1 matches all.'),
};

const CARRIED = { hangsFrom: 'target' };

const state = {
  planned: pin.boolean(),
  nextCheck: pin.number(),
  // These are the terms of the bulge on screen, and of the one that it is going over to: see `Detour`.
  early: pin.direction(undefined, undefined, CARRIED),
  late: pin.direction(undefined, undefined, CARRIED),
  earlyGoal: pin.direction(undefined, undefined, CARRIED),
  lateGoal: pin.direction(undefined, undefined, CARRIED),
};

type Pins = BoundPins<typeof inputs, typeof state>;

/** Seconds between checks of the rest of the way. */
const CHECK_INTERVAL = 0.1;

/** Metres. A larger radius or detour is cut to this, so that the search ends. */
const LARGEST = 1e6;
/** The share of an end's own distance from a surface that the route keeps clear, if that is less than the radius. */
const END_ROOM = 0.9;

const detour = new Detour();
const scale = new Vector3();
const move = new Vector3();
const ahead = new Pose();
const moment = { elapsed: UNSET, weight: UNSET };

/**
 * Wraps another transition, and bows its route round the colliders by the smallest detour that is clear. It looks again
 * as things move. It is no pathfinder: where one bow will not do, the route stays as it was.
 */
export const avoidObstacles = defineTransition({
  world: collisionWorld,
  inputs,
  state,
  blend(pins, pose, step) {
    const own = pins.state;
    pins.inner.blend(pose, step);
    scale.x = scale.y = scale.z = step.dt > 0 ? 2 ** (-step.dt / pins.halfLife) : 1;
    own.early.sub(own.earlyGoal).multiply(scale).add(own.earlyGoal);
    own.late.sub(own.lateGoal).multiply(scale).add(own.lateGoal);
    if (!step.previewing && step.elapsed < step.duration && step.elapsed >= own.nextCheck - TIME_EPSILON)
      plan(pins, pose, step);

    const weight = Math.min(Math.max(step.weight, 0), 1);
    scale.x = scale.y = scale.z = 3 * weight * (1 - weight) * (1 - weight);
    pose.position.add(move.multiplyVectors(own.early, scale));
    scale.x = scale.y = scale.z = 3 * weight * weight * (1 - weight);
    pose.position.add(move.multiplyVectors(own.late, scale));
    afterMoving(pose, step);
  },
});

/**
 * Checks the rest of the way, and looks for a new detour if it is blocked. A detour that is clear is kept, so that the
 * route does not dither between two sides.
 */
function plan(pins: Pins, pose: Pose, step: BlendStep): void {
  const own = pins.state;
  const { world, source, target } = step;
  const { probe } = detour;
  own.nextCheck = step.elapsed - ((step.elapsed + 2 * TIME_EPSILON) % CHECK_INTERVAL) + CHECK_INTERVAL;
  const first = !own.planned;
  own.planned = true;
  if (!traceRoute(pins, step, first)) return;

  probe.layers = pins.layers | 0;
  probe.ignore = source.anchor;
  probe.alsoIgnore = target.anchor;
  detour.radius = Math.min(pins.radius, LARGEST);
  for (let end = 0; end < 2; end++) {
    probe.from.copy(end === 0 ? source.position : target.position);
    probe.radius = detour.radius;
    if (world.nearest(probe)) detour.radius = END_ROOM * probe.distance;
  }
  detour.early.copy(own.earlyGoal);
  detour.late.copy(own.lateGoal);
  if (detour.isClear(world)) return;

  detour.up.set(0, 1, 0).applyQuaternion(horizonOf(pose));
  detour.limit = Math.min(pins.maxDetour, LARGEST);
  detour.way = pins.way;
  if (!detour.find(world)) return;
  own.earlyGoal.copy(detour.early);
  own.lateGoal.copy(detour.late);
  if (!first) return;
  own.early.copy(detour.early);
  own.late.copy(detour.late);
}

/** Asks the wrapped transition for its whole way, or for the rest of it. Returns whether that way can be swept. */
function traceRoute({ inner }: Pins, step: BlendStep, whole: boolean): boolean {
  const from = whole ? 0 : step.elapsed;
  let size = 0;
  for (let i = 0; i <= LEGS; i++) {
    moment.elapsed = from + ((step.duration - from) * i) / LEGS;
    inner.preview(ahead, step, moment);
    const { x, y, z } = detour.points[i].copy(ahead.position);
    detour.weights[i] = Math.min(Math.max(moment.weight, 0), 1);
    size += Math.abs(x) + Math.abs(y) + Math.abs(z) + detour.weights[i];
  }
  // Past this, a sweep's squares overflow.
  return size < 1e50;
}
