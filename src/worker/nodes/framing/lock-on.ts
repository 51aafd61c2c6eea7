// The `lockOn` node, which keeps a player and an enemy in one picture.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../core/authoring/pin.js';
import { DEGREES, Quaternion, RADIANS, UNSET, Vector3 } from '../../core/math.js';
import { Angles } from '../../core/pose/angles.js';
import { fromHorizon, headingIn, horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { Fit } from '../../maths/framing/fit.js';
import { Lens } from '../../maths/framing/lens.js';
import { setTurn, unturn } from '../../maths/framing/solve-turn.js';
import { unrotate } from '../../maths/rotations.js';
import { damp } from '../../maths/smoothing/damping.js';

/** Seconds. */
const LEAST_HALF_LIFE = 0.001;

const inputs = {
  pivot: pin.point(undefined, 'The player.', { required: true }),
  target: pin.target('The enemy. It may change, be null or be released.'),
  offset: pin.vec3([0, 0, 0], 'Metres added to the enemy, in world axes or those of `worldUp`.'),
  arm: pin.vec3([0.6, 0.3, 5], 'Metres right, up and back from the player, while both fit.', { inMetres: true }),
  maxDistance: pin.number(15, 'The furthest back that it goes to fit both.', { min: 0 }),
  radius: pin.number(0.9, 'Metres round each to keep in view.', { inMetres: true, min: 0 }),
  padding: pin.number(0.2, 'The margin at each edge, in screen units.', { min: 0, max: 0.99 }),
  pitch: pin.number(-15, 'The pitch when the two are level. It tilts from there toward a higher or lower enemy.'),
  minPitch: pin.number(-60, 'How far down it looks.', { atMost: 'maxPitch' }),
  maxPitch: pin.number(25, 'How far up it looks.'),
  halfLife: pin.number(0.15, 'Seconds to close half the gap.', { min: LEAST_HALF_LIFE }),
  maxTurnRate: pin.number(240, 'The fastest turn, in degrees a second.', { min: 0 }),
  easeIn: pin.number(0, 'Seconds for a turn to gain that speed from rest, so that a switch starts gently.', { min: 0 }),
  closeRange: pin.number(1.5, 'Metres along the ground within which the turn slows, and near the middle stops.', {
    inMetres: true,
    min: 0,
  }),
};

const memory = {
  seen: pin.boolean(),
  locked: pin.boolean(),
  goal: pin.vec3(undefined, 'The yaw and pitch that face the enemy, in radians.'),
  shown: pin.vec3(undefined, 'The yaw and pitch on screen.'),
  pace: pin.number(undefined, "The yaw's rate."),
  reach: pin.vec3(undefined, 'The arm that fits both.'),
  reachLag: pin.vec3(),
  handover: pin.vec3(
    undefined,
    "The yaw and pitch by which the picture still trails the player's heading, after a lock.",
  ),
};

type Pins = BoundPins<typeof inputs, typeof memory>;

const TURN = 2 * Math.PI;

const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/**
 * Turns the camera after the enemy. The node sets the fields for each frame, and then calls `turn`. Most are its inputs of
 * the same names. Angles are radians, with the yaw in x and the pitch in y.
 */
class Facing {
  closeRange: number = UNSET;
  /** Metres that the camera stands behind the player. */
  back: number = UNSET;
  pitch: number = UNSET;
  minPitch: number = UNSET;
  maxPitch: number = UNSET;
  halfLife: number = UNSET;
  maxTurnRate: number = UNSET;
  easeIn: number = UNSET;
  /** The yaw's rate at the end of the last frame. `turn` updates it. */
  pace: number = UNSET;
  /** Whether the last goal faced an enemy, so that the way from it to the new goal is that enemy's motion. */
  locked = false;
  /** Whether that motion is a teleport, which the camera takes at once. */
  jumped = false;
  dt: number = UNSET;
  /** Radians from the new goal's yaw to the yaw shown: before this frame's damping, and after it. */
  #gap = UNSET;
  #dampedGap = UNSET;

  /**
   * @param shown The angles on screen. They are updated.
   * @param goal The angles that face the enemy. They are updated.
   * @param line From the player to the enemy, in the horizon's axes.
   */
  turn(shown: Vector3, goal: Vector3, line: Vector3): void {
    const level = Math.sqrt(line.x * line.x + line.z * line.z);
    // The higher the enemy, the less its bearing says about where to look.
    const close = Math.max(this.closeRange, Math.abs(line.y) / 2, 1e-6);
    // Within `close` the bearing swings wildly, so the yaw follows it more slowly, and in the middle not at all.
    const trust = Math.min(Math.max((level / close - 0.3) / 0.7, 0), 1);
    const yaw = level > 1e-6 ? Math.atan2(-line.x, -line.z) : goal.x;
    const rise = Math.atan2(line.y, level + this.back);
    const pitch = Math.min(Math.max(this.pitch + rise / 2, this.minPitch), this.maxPitch);

    move.x = this.locked ? yaw - goal.x - TURN * Math.round((yaw - goal.x) / TURN) : 0;
    move.y = this.locked ? pitch - goal.y : 0;
    if (this.jumped) {
      if (trust > 0) shown.x += move.x;
      shown.y += move.y;
      move.x = move.y = 0;
    }
    this.#gap = shown.x - yaw - TURN * Math.round((shown.x - yaw) / TURN);
    lag.x = this.#gap + move.x;
    lag.y = shown.y - pitch + move.y;
    halfLives.x = this.halfLife / trust;
    halfLives.y = this.halfLife;
    damp(lag, move, halfLives, this);
    this.#dampedGap = lag.x;
    this.#limitYaw(shown);
    shown.y = pitch + lag.y;
    goal.x = yaw;
    goal.y = pitch;
  }

  /** Makes the damped turn, which gains speed evenly up to its limit, and starts from rest when it reverses. */
  #limitYaw(shown: Vector3): void {
    const { dt, easeIn, maxTurnRate: rate } = this;
    const way = this.#dampedGap < this.#gap ? -1 : 1;
    const pace = Math.min(Math.max(this.pace * way, 0), rate);
    const gaining = rate > 0 ? Math.min(easeIn * (1 - pace / rate), dt) : 0;
    const top = gaining < dt || easeIn === 0 ? rate : pace + (rate * dt) / easeIn;
    const most = top * dt - ((top - pace) * gaining) / 2;
    const wanted = Math.abs(this.#dampedGap - this.#gap);
    shown.x += way * Math.min(wanted, most);
    if (dt > 1e-9) this.pace = way * (wanted < most ? wanted / dt : top);
  }
}

const facing = new Facing();
const lens = new Lens();
const fit = new Fit();
const line = new Vector3();
const reach = new Vector3();
const turn = new Quaternion();
const playerHeading = new Angles();

/** Turns `state.shown` after the enemy, who is at `toEnemy` from the player, in the horizon's axes. */
function face(toEnemy: Vector3, pins: Pins, frame: Frame): void {
  const { state } = pins;
  facing.closeRange = pins.closeRange;
  facing.back = Math.max(pins.arm.z, 0);
  facing.pitch = pins.pitch * RADIANS;
  facing.minPitch = pins.minPitch * RADIANS;
  facing.maxPitch = pins.maxPitch * RADIANS;
  facing.halfLife = Math.max(pins.halfLife, LEAST_HALF_LIFE);
  facing.maxTurnRate = Math.max(pins.maxTurnRate, 0) * RADIANS;
  facing.easeIn = Math.max(pins.easeIn, 0);
  facing.pace = state.locked ? state.pace : 0;
  facing.dt = frame.dt;
  // It starts settled: as if it had faced its goal, and that had teleported.
  if (!state.seen) state.goal.copy(state.shown);
  facing.locked = state.locked || !state.seen;
  facing.jumped = frame.teleported || !state.seen;
  facing.turn(state.shown, state.goal, toEnemy);
  state.pace = facing.pace;
}

/** Sets `state.shown` from the player's heading. If their limits rule out the heading of the lock, it eases into those. */
function followPlayer({ state, halfLife }: Pins, pose: Pose, frame: Frame): void {
  const { shown, handover } = state;
  const { heading, input } = frame;
  if (pose.steered) headingIn(pose, playerHeading);
  const yaw = (pose.steered ? playerHeading.yaw : heading.yaw) * RADIANS;
  const pitch = (pose.steered ? playerHeading.pitch : heading.pitch) * RADIANS;
  if (state.locked && pose.steered && !frame.teleported) {
    const gap = shown.x + input.yaw * RADIANS - yaw;
    handover.x = gap - TURN * Math.round(gap / TURN);
    handover.y = shown.y + input.pitch * RADIANS - pitch;
  }
  move.x = move.y = move.z = 0;
  halfLives.x = halfLives.y = halfLives.z = Math.max(halfLife, LEAST_HALF_LIFE);
  damp(handover, move, halfLives, frame);
  if (Math.abs(handover.x) + Math.abs(handover.y) < 1e-9) handover.x = handover.y = 0;
  shown.x = yaw + handover.x;
  shown.y = pitch + handover.y;
}

/** Sets `out` to the nearest arm that shows both, once the camera has turned: so a change of enemy does not pump it. */
function reachBoth(out: Vector3, toEnemy: Vector3, pins: Pins, pose: Pose, frame: Frame): void {
  const { arm, radius, padding, maxDistance, state } = pins;
  const { eye, spheres, across: x, upward: y } = fit;
  // The first sphere is the player's, and stays at the origin.
  fit.resize(2);
  unturn(spheres[1].center.copy(toEnemy), state.goal);
  spheres[0].radius = spheres[1].radius = radius;
  fit.half = lens.read(pose, frame).half;
  fit.fill = 1 - Math.min(padding, 0.99);
  eye.z = arm.z;
  fit.measure(lens);
  if (fit.short > 0 && !lens.flat) {
    eye.z = Math.max(Math.min(arm.z + fit.short, maxDistance), arm.z);
    fit.measure(lens);
  }
  out.x = Math.min(Math.max(arm.x, x.least), x.most);
  out.y = Math.min(Math.max(arm.y, y.least), y.most);
  out.z = eye.z;

  // Where both cannot fit, the player comes first.
  fit.resize(1);
  fit.measure(lens);
  out.x = x.least < x.most ? Math.min(Math.max(out.x, x.least), x.most) : (x.least + x.most) / 2;
  out.y = y.least < y.most ? Math.min(Math.max(out.y, y.least), y.most) : (y.least + y.most) / 2;
}

/**
 * Stands behind the player, faces the enemy, and backs off to keep both in view. It takes the place of a `boom`. With no
 * enemy it keeps its heading, and an earlier `lookInput` steers on from there.
 */
export const lockOn = defineNode({
  inputs,
  outputs: { locked: pin.boolean(undefined, 'Whether there is an enemy.') },
  state: memory,
  tick(pins, pose, frame) {
    const { pivot, target, state } = pins;
    const { shown, reachLag } = state;
    const { heading } = frame;
    const horizon = horizonOf(pose);
    const free = !target && pose.steered;
    if (!target || !state.seen) followPlayer(pins, pose, frame);

    reach.copy(pins.arm);
    if (target) {
      state.handover.x = state.handover.y = 0;
      line.subVectors(pose.aim.addVectors(target.position, fromHorizon(pins.offset, pose)), pivot);
      pose.aimed = true;
      face(unrotate(line, horizon), pins, frame);
      reachBoth(reach, line, pins, pose, frame);
      // The yaw goes by whole turns to the nearest, since `lookInput` may be damping it.
      heading.yaw = shown.x * DEGREES - 360 * Math.round((shown.x * DEGREES - heading.yaw) / 360);
      heading.pitch = shown.y * DEGREES;
    }
    if (target || free || !state.seen) {
      halfLives.x = halfLives.y = halfLives.z = Math.max(pins.halfLife, LEAST_HALF_LIFE);
      damp(reachLag, move.subVectors(reach, state.seen && !frame.teleported ? state.reach : reach), halfLives, frame);
      state.reach.copy(reach);
    }
    if (!free || state.handover.x !== 0 || state.handover.y !== 0) {
      setTurn(turn, shown);
      pose.quaternion.multiplyQuaternions(horizon, turn);
    }

    state.seen = pose.turnsWithAnchor = true;
    state.locked = pins.out.locked = target !== null;
    reach.addVectors(state.reach, reachLag).applyQuaternion(pose.quaternion);
    pose.position.addVectors(pose.pivot.copy(pivot), reach);
  },
});
