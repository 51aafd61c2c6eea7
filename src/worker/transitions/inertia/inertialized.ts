// The `inertialized` transition, which hides a cut by decaying the screen's offset from the new camera.

import type { BlendStep } from '../../core/authoring/blend-step.js';
import { defineTransition } from '../../core/authoring/define-transition.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { RADIANS, TIME_EPSILON, Vector3, type Quaternion } from '../../core/math.js';
import { RotationGap } from '../../core/pose/rotation-gap.js';
import { afterMoving } from '../after-moving.js';
import { mixSmoother } from '../timing/timing.js';
import { catchUpWithPlayer, UNEVEN_INPUT } from './player-turn.js';
import { decay } from './quintic.js';

/** The quintic's peak acceleration is at most these times offset / T² and velocity / T, added. */
const PEAK_OF_OFFSET = 10 / Math.sqrt(3);
const PEAK_OF_VELOCITY = 3.941;

/** Seconds. A longer first frame is a stall, and may end the blend without waiting for the target's velocity. */
const LONGEST_WAIT = 0.25;

/** Metres, or parts of a quaternion. Carrying a pose through a teleport rounds it by less. */
const ROUNDING = 1e-7;

const inputs = {
  maxAcceleration: pin.number(
    undefined,
    'Metres a second squared. If given, it sets the duration; a radian of turn or zoom counts as a metre.',
    { min: 0.001 },
  ),
};

const CARRIED = { hangsFrom: 'target' };

// Each pair is the screen's offset from the target when the blend began, and its rate of change.
const state = {
  offset: pin.direction(undefined, undefined, CARRIED),
  velocity: pin.direction(undefined, undefined, CARRIED),
  twist: pin.vec3(undefined, 'Radians about up, in y.'),
  twistRate: pin.vec3(),
  tilt: pin.vec3(),
  tiltRate: pin.vec3(),
  fitted: pin.boolean(),
  // The second fit needs the rest. It is all carried with the target, so that a teleport between the fits changes nothing.
  firstPosition: pin.point(undefined, "The target's first pose.", CARRIED),
  firstRotation: pin.quaternion(undefined, undefined, CARRIED),
  lastPosition: pin.point(undefined, "The screen's last pose.", CARRIED),
  lastRotation: pin.quaternion(undefined, undefined, CARRIED),
  previousPosition: pin.point(undefined, 'The one before that.', CARRIED),
  previousRotation: pin.quaternion(undefined, undefined, CARRIED),
  firstDt: pin.number(),
  turnRate: pin.vec2(undefined, "The player's turn, in degrees a second, that the screen's two poses include."),
};

type Pins = BoundPins<typeof inputs, typeof state>;

const gap = new RotationGap();
const twist = new Vector3();
const drift = new Vector3();

/**
 * Leaves the screen's position, rotation and their velocities unbroken, and decays the offset from the live target.
 *
 * A new camera has no velocity until its second tick. So the first frame guesses, and the second fits the curve again
 * from the blend's true start, which makes the path the same at any frame rate.
 */
export const inertialized = defineTransition({
  inputs,
  state,
  start(pins, step) {
    const { target, last, previous } = step;
    const own = pins.state;
    own.firstPosition.copy(target.position);
    own.firstRotation.copy(target.quaternion);
    own.lastPosition.copy(last.position);
    own.lastRotation.copy(last.quaternion);
    own.previousPosition.copy(previous.position);
    own.previousRotation.copy(previous.quaternion);
    own.firstDt = step.dt;
    if (!catchUpWithPlayer(own, step) && step.lastDt > 0) {
      own.turnRate.x = step.lastInput.yaw / step.lastDt;
      own.turnRate.y = step.lastInput.pitch / step.lastDt;
    }
    // A camera that hangs from something, or that the player turns, is taken to move as the screen did.
    fit(pins, step, target.anchor !== 0 || target.steered ? 'withScreen' : 'still');
  },
  blend(pins, pose, step) {
    const own = pins.state;
    if (!own.fitted && !step.first && !step.previewing) refit(pins, step);
    mixSmoother(pins, pose, step);
    decay(drift, own.offset, own.velocity, step);
    pose.position.addVectors(step.target.position, drift);
    decay(twist, own.twist, own.twistRate, step);
    decay(gap.tilt, own.tilt, own.tiltRate, step);
    gap.yaw = twist.y;
    gap.between(step.target, step.target).apply(step.target.quaternion, pose.quaternion);
    afterMoving(pose, step);
  },
});

/** Fits to the target's measured velocity, once there is one; where it cannot be trusted, the guess stands. */
function refit(pins: Pins, step: BlendStep): void {
  const { target, dt, input } = step;
  const own = pins.state;
  if (dt < TIME_EPSILON) {
    own.fitted =
      target.position.distanceTo(own.firstPosition) > ROUNDING ||
      1 - Math.abs(target.quaternion.dot(own.firstRotation)) > ROUNDING;
    return;
  }
  own.fitted = true;
  const change = Math.abs(input.yaw / dt - own.turnRate.x) + Math.abs(input.pitch / dt - own.turnRate.y);
  if (!step.teleported && !(target.steered && change > UNEVEN_INPUT)) fit(pins, step, 'measured');
}

/** What is known of the target's velocity: it is taken to be zero, or to be the screen's, or it has been measured. */
type TargetMotion = 'still' | 'withScreen' | 'measured';

const before = { twist: new Vector3(), tilt: new Vector3() };
const after = { twist: new Vector3(), tilt: new Vector3() };
const positionBefore = new Vector3();
const positionAfter = new Vector3();

/** Sets the offsets and their rates in the state, and the duration if `maxAcceleration` is given. */
function fit(pins: Pins, step: BlendStep, motion: TargetMotion): void {
  const { source, target } = step;
  const own = pins.state;
  const { firstPosition, firstRotation, lastPosition, lastRotation, previousPosition, previousRotation } = own;

  // The offset is measured three times: as it is, with the screen a frame back, and with the target a frame on.
  const measure = (from: Quaternion, to: Quaternion, out: { twist: Vector3; tilt: Vector3 }): void => {
    gap.reset().track(firstRotation, lastRotation).track(from, to);
    out.twist.set(0, gap.yaw, 0);
    out.tilt.copy(gap.tilt);
  };
  gap.between(target, target);
  measure(firstRotation, lastRotation, own);
  measure(firstRotation, previousRotation, before);
  measure(target.quaternion, lastRotation, after);
  own.offset.subVectors(lastPosition, firstPosition);
  positionBefore.subVectors(previousPosition, firstPosition);
  positionAfter.subVectors(lastPosition, target.position);

  const together = target.anchor === step.last.anchor;
  // From those three, this finds the offset and its velocity at the blend's true start.
  const solve = (offset: Vector3, velocity: Vector3, earlier: Vector3, later: Vector3): void => {
    velocity.subVectors(offset, earlier).multiplyScalar(step.lastDt > 0 ? 1 / step.lastDt : 0);
    // Coasting must not carry the screen past a target that, for all that is known, stands still.
    const passes = !together && -velocity.dot(offset) * own.firstDt > offset.lengthSq() + ROUNDING;
    // `later` becomes the target's velocity.
    if (motion === 'measured') later.subVectors(offset, later).divideScalar(step.dt);
    else later.copy(velocity).multiplyScalar(motion === 'withScreen' && !passes ? 1 : 0);
    offset.addScaledVector(later, own.firstDt);
    velocity.sub(later);
  };
  solve(own.offset, own.velocity, positionBefore, positionAfter);
  solve(own.twist, own.twistRate, before.twist, after.twist);
  solve(own.tilt, own.tiltRate, before.tilt, after.tilt);

  if (!pins.given.maxAcceleration) return;
  const limit = pins.maxAcceleration;
  const timeFor = (offset: Vector3, velocity: Vector3): number => {
    const b = PEAK_OF_VELOCITY * velocity.length();
    return (b + Math.sqrt(b * b + 4 * limit * PEAK_OF_OFFSET * offset.length())) / (2 * limit);
  };
  const needed = Math.max(
    timeFor(own.offset, own.velocity),
    timeFor(own.twist, own.twistRate),
    timeFor(own.tilt, own.tiltRate),
    Math.sqrt((PEAK_OF_OFFSET * Math.abs(target.fov - source.fov) * RADIANS) / limit),
  );
  // A guess must not end the blend before the target's velocity is known.
  step.duration = motion === 'measured' ? needed : Math.max(needed, Math.min(2 * step.elapsed, LONGEST_WAIT), 1e-6);
}
