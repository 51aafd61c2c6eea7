// One frame of `turnWith` and of `recenter`, on a record of words. The worker and the late correction both run them.

import { damp } from './damping.js';
import { fields } from './fields.js';
import { get, put, Triple, turnBy } from './triple.js';
import { anglesOf, Turn, wrap } from './turns.js';

/** Angles are yaw, pitch and roll in degrees, measured in the horizon. */
export const BEARING = fields({
  // Settings. `shares` is how much of each of the bearing's angles is taken, and `axes` which of two are recentred.
  byVelocity: 1,
  minSpeed: 1,
  halfLife: 1,
  offset: 3,
  shares: 3,
  delay: 1,
  easeIn: 1,
  axes: 2,
  // Degrees of yaw from the bearing beyond which it is not recentred.
  maxAngle: 1,
  // Degrees of yaw a second, or 0 for no limit. Its state: the target's smoothed yaw rate, and the slip, from 0 to 1.
  maxRate: 1,
  spin: 3,
  // Whether a teleport ends the lag.
  settles: 1,
  // This frame: the target's rotation and move; whether it `jumped`; the camera's heading, and whether the player is `busy`.
  horizon: 4,
  turn: 4,
  moved: 3,
  jumped: 1,
  heading: 2,
  busy: 1,
  // State: where the target is heading in the world, the same as angles, the lag behind those, and seconds without input.
  direction: 3,
  angles: 3,
  lag: 3,
  idle: 1,
  // Results: the camera's rotation, and what to add to its heading.
  rotation: 4,
  steer: 3,
});

/** Metres a second. Slower than this, a move has no direction to speak of. */
const CREEP = 1e-6;
/** Seconds. The yaw rate is smoothed so that fixed physics steps are not taken for a spin. */
const RATE_HALF_LIFE = 0.05;
/** Seconds over which the camera takes hold again after a spin. */
const GRIP_TIME = 0.5;
/** Degrees short of `maxAngle` over which recentring fades out. */
const FADE_ANGLE = 60;

const angles = new Triple();
const change = new Triple();
const vector = new Triple();
const lag = new Triple();
const times = new Triple();
const horizon = new Turn();
const turn = new Turn();
const eased = { dt: 0.5 };

export function stepTurn(words: Float64Array, at: number, step: { readonly dt: number }): void {
  takeBearing(words, at, step);
  put(change, words, at + BEARING.steer);
  settle(get(lag, words, at + BEARING.lag), words, at, step);
  if (words[at + BEARING.jumped] === 0) {
    if (words[at + BEARING.maxRate] > 0) limitYaw(words, at, step);
  } else if (words[at + BEARING.settles] !== 0) {
    lag.x = lag.y = lag.z = words[at + BEARING.spin] = words[at + BEARING.spin + 1] = 0;
  }
  put(lag, words, at + BEARING.rotation);
  for (let i = 0; i < 3; i++) {
    const lagged = words[at + BEARING.rotation + i];
    const share = words[at + BEARING.shares + i];
    words[at + BEARING.steer + i] = (words[at + BEARING.steer + i] + lagged - words[at + BEARING.lag + i]) * share;
    words[at + BEARING.lag + i] = lagged;
    words[at + BEARING.rotation + i] =
      (words[at + BEARING.angles + i] + lagged) * share + words[at + BEARING.offset + i];
  }
  turn.fromAngles(get(angles, words, at + BEARING.rotation));
  turn.product(horizon.load(words, at + BEARING.horizon), turn).store(words, at + BEARING.rotation);
}

export function stepRecenter(words: Float64Array, at: number, step: { readonly dt: number }): void {
  const moving = takeBearing(words, at, step);
  const delay = words[at + BEARING.delay];
  const easeIn = words[at + BEARING.easeIn];
  const before = words[at + BEARING.idle];
  let idle = words[at + BEARING.busy] !== 0 ? 0 : before + step.dt;
  if (!moving && step.dt > 0 && words[at + BEARING.minSpeed] > 0) idle = Math.min(idle, delay);
  words[at + BEARING.idle] = Math.min(idle, delay + easeIn);

  // The pull grows evenly over `easeIn`. That is the same as a full pull on a clock that gathers speed.
  eased.dt = 0;
  for (let end = 0; end < 2; end++) {
    const time = Math.max((end === 0 ? before : idle) - delay, 0);
    const clock = time < easeIn ? (time * time) / easeIn / 2 : time - easeIn / 2;
    eased.dt += end === 0 ? -clock : clock;
  }
  words[at + BEARING.steer] = words[at + BEARING.steer + 1] = 0;
  if (!(eased.dt > 0)) return;
  const share = words[at + BEARING.shares + 1];
  change.y *= share;
  vector.x = words[at + BEARING.heading] - angles.x - words[at + BEARING.offset];
  vector.y = words[at + BEARING.heading + 1] - angles.y * share - words[at + BEARING.offset + 1];
  wrap(vector);
  lag.x = vector.x + change.x;
  lag.y = vector.y + change.y;
  lag.z = 0;
  settle(lag, words, at, eased);
  const most = words[at + BEARING.maxAngle];
  const grip = most >= 180 ? 1 : Math.min(Math.max((most - Math.abs(vector.x)) / FADE_ANGLE, 0), 1);
  words[at + BEARING.steer] = (lag.x - vector.x) * words[at + BEARING.axes] * grip;
  words[at + BEARING.steer + 1] = (lag.y - vector.y) * words[at + BEARING.axes + 1];
}

/** Holds back the yaw that `lag` has just been damped to. The gap is kept within half a turn, so no spin is unwound. */
function limitYaw(words: Float64Array, at: number, { dt }: { readonly dt: number }): void {
  const most = words[at + BEARING.maxRate];
  const turned = words[at + BEARING.steer];
  const before = words[at + BEARING.lag];
  let rate = words[at + BEARING.spin];
  let slip = words[at + BEARING.spin + 1];
  if (dt > 1e-9) rate -= (turned / dt - rate) * Math.expm1((-Math.LN2 * dt) / RATE_HALF_LIFE);
  slip = Math.min(Math.max(slip - dt / GRIP_TIME, 2 * (Math.abs(rate) / most - 1), 0), 1);
  const reach = most * (1 - slip) * dt;
  lag.x = before - turned + Math.min(Math.max(turned + lag.x - before, -reach), reach);
  const whole = 360 * Math.round(lag.x / 360);
  lag.x -= whole;
  words[at + BEARING.lag] -= whole;
  words[at + BEARING.spin] = rate;
  words[at + BEARING.spin + 1] = slip;
}

/** Damps a gap to the bearing as it was. A rotation changes through the frame; a velocity changes at its start. */
function settle(gap: Triple, words: Float64Array, at: number, step: { readonly dt: number }): void {
  if (words[at + BEARING.byVelocity] !== 0) {
    gap.x -= change.x;
    gap.y -= change.y;
    gap.z -= change.z;
    change.x = change.y = change.z = 0;
  }
  times.x = times.y = times.z = words[at + BEARING.halfLife];
  damp(gap, change, times, step);
}

/** Sets `angles`, and their `change`. Returns whether the target moves over the ground at `minSpeed` or more. */
function takeBearing(words: Float64Array, at: number, { dt }: { readonly dt: number }): boolean {
  horizon.load(words, at + BEARING.horizon).invert();
  turnBy(get(vector, words, at + BEARING.moved), horizon);
  const least = Math.max(words[at + BEARING.minSpeed], CREEP) * dt;
  const moving = dt > 0 && Math.sqrt(vector.x * vector.x + vector.z * vector.z) >= least;
  if (words[at + BEARING.byVelocity] === 0) {
    anglesOf(angles, turn.product(horizon, turn.load(words, at + BEARING.turn)));
  } else {
    if (moving) put(get(vector, words, at + BEARING.moved), words, at + BEARING.direction);
    const { x, y, z } = turnBy(get(vector, words, at + BEARING.direction), horizon);
    angles.x = (Math.atan2(-x, -z) * 180) / Math.PI;
    angles.y = (Math.atan2(y, Math.sqrt(x * x + z * z)) * 180) / Math.PI;
    angles.z = 0;
  }
  const steady = words[at + BEARING.jumped] === 0 ? 1 : 0;
  change.x = (angles.x - words[at + BEARING.angles]) * steady;
  change.y = (angles.y - words[at + BEARING.angles + 1]) * steady;
  change.z = (angles.z - words[at + BEARING.angles + 2]) * steady;
  wrap(change);
  put(angles, words, at + BEARING.angles);
  return moving;
}
