// The `fly` node, by which the player moves a camera that hangs from nothing.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Probe } from '../../core/authoring/world.js';
import { DEGREES, Quaternion, Vector3 } from '../../core/math.js';
import { Angles, headingOf, setFromAngles } from '../../core/pose/angles.js';
import { boundLens, LENS_BOUNDS } from '../../core/pose/lens-bounds.js';
import { headingIn, horizonOf } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { collisionWorld } from '../../features/collision/index.js';
import { measureNearPlane } from '../../features/collision/near-plane.js';
import { slide } from '../../features/collision/slide.js';
import { rotate } from '../../maths/rotations.js';
import { damp } from '../../maths/smoothing/damping.js';

/** The degrees that the player turns by while half of an inherited roll goes. */
const LEVELLING_TURN = 15;
/** The most half heights of the screen that one frame moves by on each axis, which keeps the place finite. */
const MAX_STRIDE = 1e6;

const probe = new Probe();
const angles = new Angles();
const turn = new Quaternion();
const seen = new Quaternion();
const move = new Vector3();
const rise = new Vector3();
const halfLives = new Vector3();
/** How far trips take the camera in this frame. */
const journey = new Vector3();

/**
 * Flies the camera by the player's input: `pan` moves it sideways and straight up, and `zoom` moves it ahead. It starts
 * with the place, roll, horizon and lens that are on screen. Put it after `lookInput`.
 */
export const fly = defineNode({
  world: collisionWorld,
  inputs: {
    position: pin.point(undefined, 'The place to start from, or to go to on a `set`; else the one on screen.', {
      onSet: 'positionSet',
    }),
    speed: pin.number(6, "Metres for a pan of the screen's height, which a held key makes in a second.", {
      inMetres: true,
      min: 0,
    }),
    halfLife: pin.number(0.08, 'Seconds to show half of a move.', { min: 0 }),
    range: pin.number(undefined, 'The most metres that it may go from where it started.', { min: 0 }),
    fov: pin.number(undefined, 'A field of view in perspective, in place of the lens on screen.', LENS_BOUNDS.fov),
    roll: pin.number(undefined, 'Degrees of roll; else the roll on screen, which fades as the player turns.'),
    collision: pin.boolean(false, 'Whether it slides along colliders, instead of passing through them.'),
    radius: pin.number(0.2, 'Metres kept clear of colliders.', { inMetres: true, min: 0 }),
    layers: pin.number(-1, 'The collision mask of the colliders that count; -1 matches all.'),
  },
  state: {
    seen: pin.boolean(),
    positionSet: pin.boolean(),
    home: pin.point(undefined, 'Where it started.'),
    place: pin.point(),
    lag: pin.vec3(undefined, 'From where the player has steered to, to the place shown.'),
    roll: pin.number(),
    horizon: pin.quaternion(),
    flat: pin.boolean(undefined, 'Whether the view is orthographic.'),
    size: pin.vec2(undefined, 'The field of view, and the orthographic height.'),
    planes: pin.vec2(undefined, 'The near and the far plane; 0 for one that is left to the game.'),
    shift: pin.vec2(),
  },

  // What it inherits comes before the other nodes, so that a `worldUp` or a `lens` among them overrules it.
  preTick({ position, given, state }, pose, frame) {
    const { horizon, size, planes, shift } = state;
    if (!state.seen) {
      const screen = frame.lastPose;
      state.place.copy(state.home.copy(given.position ? position : screen.position));
      horizon.copy(horizonOf(screen));
      state.flat = screen.projection === 'orthographic';
      size.x = screen.fov;
      size.y = screen.orthoHeight;
      planes.x = screen.ownNear < 1 || screen.near === screen.mostNear ? screen.near : 0;
      planes.y = screen.ownFar < 1 || screen.far === screen.leastFar ? screen.far : 0;
      shift.x = screen.givenExtras?.shiftX ?? 0;
      shift.y = screen.givenExtras?.shiftY ?? 0;
      if (horizon.w !== 1) headingIn(screen, frame.heading);
    }
    if (state.seen && state.positionSet) {
      state.place.copy(state.home.copy(position));
      state.lag.set(0, 0, 0);
      pose.cut = true;
    }
    state.positionSet = false;
    if (horizon.w !== 1) pose.extras.horizon.copy(horizon);
    if (shift.x !== 0 || shift.y !== 0) {
      pose.extras.shiftX = shift.x;
      pose.extras.shiftY = shift.y;
    }
    pose.position.copy(state.place);
    pose.projection = state.flat ? 'orthographic' : 'perspective';
    pose.fov = size.x;
    pose.orthoHeight = size.y;
    if (planes.x > 0) {
      pose.near = planes.x;
      pose.ownNear = 0;
    }
    if (planes.y > 0) {
      pose.far = planes.y;
      pose.ownFar = 0;
    }
  },

  tick(pins, pose, frame) {
    const { given, state } = pins;
    const { home, place, lag } = state;
    if (!state.seen) state.roll = rollOnScreen(pose, frame);
    state.seen = true;
    if (given.fov) {
      pose.projection = 'perspective';
      pose.fov = pins.fov;
    }

    const travelling = frame.trips.length > 0;
    if (travelling) travel(state, pose, frame);
    readStride(move, frame);
    if (pose.projection === 'orthographic') {
      // Going ahead would not show, so it magnifies instead.
      pose.orthoHeight *= Math.exp(Math.min(move.z / 2, 10));
      move.z = 0;
    }
    boundLens(pose);
    if (state.flat) state.size.y = pose.orthoHeight;
    rise.x = rise.z = 0;
    rise.y = move.y;
    move.y = 0;
    rotate(move, pose.quaternion).add(
      rotate(rise, pose.projection === 'perspective' ? horizonOf(pose) : pose.quaternion),
    );
    rise.x = rise.y = rise.z = pins.speed / 2;
    move.multiply(rise);

    // Only the step shown meets the limits, so nothing builds up while the player pushes against one.
    const { from, to } = probe;
    to.addVectors(place, move).sub(lag);
    halfLives.x = halfLives.y = halfLives.z = pins.halfLife;
    damp(lag, move, halfLives, frame);
    to.add(lag);
    if (travelling) to.add(journey);
    if (given.range) {
      const { x, y, z } = move.subVectors(to, home);
      const gone = Math.sqrt(x * x + y * y + z * z);
      if (gone > pins.range && gone > 0) {
        rise.x = rise.y = rise.z = Math.max(pins.range, 0) / gone;
        to.addVectors(home, move.multiply(rise));
      }
    }
    if (pins.collision && !to.equals(place)) {
      from.copy(place);
      probe.radius = Math.max(pins.radius, measureNearPlane(pose, frame).radius);
      probe.layers = pins.layers | 0;
      slide(probe, frame.world);
      to.copy(probe.position);
    }
    pose.pivot.copy(pose.position.copy(place.copy(to)));
    pose.anchor = 0;

    const { yaw, pitch } = frame.input;
    if (state.roll !== 0) state.roll *= 0.5 ** (Math.sqrt(yaw * yaw + pitch * pitch) / LEVELLING_TURN);
    angles.yaw = angles.pitch = 0;
    angles.roll = given.roll ? pins.roll : state.roll;
    if (angles.roll !== 0) pose.quaternion.multiply(setFromAngles(turn, angles));
  },
});

/** Sets `journey` to this frame's share of each trip. One that takes no time passes colliders, as a `set` does. */
function travel(state: { place: Vector3; lag: Vector3; roll: number }, pose: Pose, frame: Frame): void {
  const { place } = state;
  journey.copy(place);
  for (let i = 0; i < frame.trips.length; i++) {
    const trip = frame.trips[i];
    const { eye, halfHeight } = trip.solve(pose, frame);
    if (trip.zooms && halfHeight > 0) pose.orthoHeight += (2 * halfHeight - pose.orthoHeight) * trip.share;
    if (!trip.slides) continue;
    journey.lerp(eye, trip.share);
    if (trip.instant) place.copy(eye);
    state.lag.multiplyScalar(1 - trip.share);
    state.roll *= 1 - trip.share;
  }
  journey.sub(place);
}

/** Sets `out` to the frame's move to the right, up and back, in half heights of the screen. */
function readStride(out: Vector3, { input, aspect }: Frame): void {
  out.x = Math.min(Math.max(input.pan.x * aspect, -MAX_STRIDE), MAX_STRIDE);
  out.y = Math.min(Math.max(input.pan.y, -MAX_STRIDE), MAX_STRIDE);
  out.z = Math.min(Math.max(-Math.log(input.zoom), -MAX_STRIDE), MAX_STRIDE);
}

/** Returns the degrees by which the picture on screen is rolled from the horizon of `pose`. */
function rollOnScreen(pose: Pose, { lastPose }: Frame): number {
  // The first camera of all has no picture to take a roll from.
  if (lastPose.quaternion.w === 1 && lastPose.position.lengthSq() === 0) return 0;
  seen.copy(horizonOf(pose)).conjugate().multiply(lastPose.quaternion);
  headingOf(seen, angles);
  angles.roll = 0;
  const { z, w } = setFromAngles(turn, angles).conjugate().multiply(seen);
  return 2 * Math.atan(z / w) * DEGREES;
}
