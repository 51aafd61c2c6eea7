// The `avoidObstacles` transition.

import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin } from '../../core/authoring/pin.js';
import { collisionWorld } from '../../features/collision/index.js';
import { steer } from '../../features/collision/steering.js';
import { afterMoving } from '../after-moving.js';

const inputs = {
  inner: pin.transition({ type: 'smooth' }, 'The transition to steer.'),
  radius: pin.number(0.5, 'Metres to keep clear by, or as much as the two cameras themselves have.', { min: 0 }),
  way: pin.choice(['any', 'round', 'over'], 'Which detours to try. `any` goes under only as a last resort.'),
  maxDetour: pin.number(20, 'The most metres to stray by.', { min: 0 }),
  halfLife: pin.number(0.08, 'Seconds to go half the way over to a new detour, when things move.', { min: 0 }),
  layers: pin.number(-1, 'The collision mask of the colliders that count; -1 matches all.'),
};

const CARRIED = { hangsFrom: 'target' };

/** `Bow` says what each of these holds. */
const state = {
  planned: pin.boolean(),
  nextCheck: pin.number(),
  early: pin.direction(undefined, undefined, CARRIED),
  late: pin.direction(undefined, undefined, CARRIED),
  earlyGoal: pin.direction(undefined, undefined, CARRIED),
  lateGoal: pin.direction(undefined, undefined, CARRIED),
};

/**
 * Wraps another transition, and bows its route round the colliders by the smallest detour that is clear. It looks again
 * as things move. It is no pathfinder: where one bow will not do, the route stays as it was. A blend to a camera
 * that collides is steered like this anyway.
 */
export const avoidObstacles = defineTransition({
  world: collisionWorld,
  inputs,
  state,
  blend(pins, pose, step) {
    pins.inner.blend(pose, step);
    steer(pins.state, pins.inner, pins, pose, step);
    afterMoving(pose, step);
  },
});
