// The `groundClearance` node, which keeps the camera above the ground.

import { defineNode, type Frame } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Probe, type World } from '../../core/authoring/world.js';
import { UNSET, Vector3 } from '../../core/math.js';
import { fromHorizon, toHorizon } from '../../core/pose/level.js';
import type { Pose } from '../../core/pose/pose.js';
import { collisionWorld } from '../../features/collision/index.js';
import { MARGIN, measureNearPlane } from '../../features/collision/near-plane.js';
import { damp } from '../../maths/smoothing/damping.js';
import { aimAtColliders, colliderInputs } from './collider-inputs.js';

/** Metres to look, down and up. */
const REACH = 1e4;
/** The cosine of the steepest slope that is allowed for in full, about 84°. */
const STEEPEST = 0.1;

/** How many walls may stand between a viewpoint and the ground that hides the camera. */
const MOST_WALLS = 8;

const probe = new Probe();
const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();
// These are in the horizon's axes, as are all heights.
const place = new Vector3();
const from = new Vector3();
const to = new Vector3();
const underside = new Vector3();

/** The room over the ground at the camera's place. */
const room = {
  /** The metres that the near plane needs, and the height that is wanted. */
  radius: UNSET,
  height: UNSET,
  /** After `measureRoom`: the y to keep, and the least and the most that are clear. */
  level: UNSET,
  floor: UNSET,
  ceiling: UNSET,
};

/**
 * Lifts the camera to a height above the ground, but never through a ceiling. Changes in the ground are smoothed; the
 * near plane stays above it all the same. With nothing below, it brings up a camera that has sunk through the ground, but
 * not one that is under a roof.
 */
export const groundClearance = defineNode({
  world: collisionWorld,
  inputs: {
    height: pin.number(0.5, 'The least metres above the ground. It grows to what the near plane needs.', {
      inMetres: true,
      min: 0,
    }),
    halfLife: pin.number(0.1, 'Seconds to follow half of a change in the ground.', { min: 0 }),
    ...colliderInputs,
  },
  outputs: {
    lift: pin.number(undefined, 'Metres by which the camera was raised.'),
  },
  state: {
    seen: pin.boolean(),
    grounded: pin.boolean(),
    // Three numbers share one vector, since this tick is too long for V8 to inline an accessor for each number.
    last: pin.vec3(undefined, "In x the height to keep, if `grounded`; in y the camera's own; in z its lag."),
    held: pin.boolean(undefined, 'Whether the ground was holding the camera up.'),
  },
  tick(pins, pose, frame) {
    const { state } = pins;
    const { last } = state;
    const y = toHorizon(place.copy(pose.position), pose).y;
    const seen = state.seen && !frame.teleported;

    if (pose.givenExtras) {
      // The heights that were kept are along the last frame's up. The two are compared halfway along the camera's move.
      const { lastPose } = frame;
      from.addVectors(lastPose.position, pose.position);
      to.copy(from);
      const shift = (toHorizon(from, pose).y - toHorizon(to, lastPose).y) / 2;
      last.x += shift;
      last.y += shift;
    }

    // Starting from the sky would find the roof. These three places are on the camera's own storey.
    aimAtColliders(probe, pins, pose);
    from.copy(place).y = Math.max(y, toHorizon(to.copy(pose.pivot), pose).y, seen && state.held ? last.y : y) + MARGIN;
    room.radius = measureNearPlane(pose, frame).radius;
    room.height = pins.height;
    const grounded = measureRoom(frame, pose, seen);

    // Only the ground's share of a change is damped: the camera's own motion is followed at once.
    const lift = grounded ? Math.max(room.level - y, 0) : 0;
    move.x = seen ? lift - (state.grounded ? Math.max(last.x - y, 0) : 0) : 0;
    lag.x = seen ? last.z : 0;
    halfLives.x = pins.halfLife;
    damp(lag, move, halfLives, frame);
    let lifted = y + lift + lag.x;
    if (grounded) lifted = Math.min(Math.max(lifted, room.floor), room.ceiling);
    place.y = Math.max(lifted, y);
    if (place.y > y) fromHorizon(pose.position.copy(place), pose);

    state.seen = true;
    state.grounded = grounded;
    last.x = grounded ? room.level : 0;
    last.z = place.y - (y + lift);
    state.held = lift > 0;
    last.y = place.y;
    pins.out.lift = place.y - y;
  },
});

/** Casts the probe between two points. They and its results are in the horizon's axes. */
function cast(world: World, how: 'ray' | 'sweep', start: Vector3, end: Vector3, pose: Pose): boolean {
  fromHorizon(probe.from.copy(start), pose);
  fromHorizon(probe.to.copy(end), pose);
  if (!(how === 'ray' ? world.ray(probe) : world.sweep(probe))) return false;
  toHorizon(probe.position, pose);
  toHorizon(probe.normal, pose);
  return true;
}

/** Whether the line from a point in the world to `underside` goes down through a surface. */
function passesUnderGround(world: World, point: Vector3, pose: Pose): boolean {
  toHorizon(to.copy(point), pose).y += MARGIN;
  for (let i = 0; i < MOST_WALLS && cast(world, 'ray', to, underside, pose); i++) {
    if (probe.normal.y > STEEPEST / 10) return true;
    to.x = to.y = to.z = -MARGIN;
    to.multiply(probe.normal).add(probe.position);
  }
  return false;
}

/**
 * Tells ground that the camera has sunk under from a roof. The pivot, or the camera's last place, is on top of the one,
 * but under the other too. Sets `underside` to just below that surface, which the probe has found.
 */
function hasSunk({ world, lastPose }: Frame, pose: Pose, seen: boolean): boolean {
  underside.copy(probe.position).y -= MARGIN;
  if (passesUnderGround(world, pose.pivot, pose)) return true;
  if (seen) return passesUnderGround(world, lastPose.position, pose);
  // At the start, a pivot with nothing under it has sunk too.
  toHorizon(from.copy(pose.pivot), pose).y += MARGIN;
  to.copy(from).y -= REACH;
  return !cast(world, 'ray', from, to, pose);
}

/** Finds the ground below `from`, or else above it, and fills in `room`. Returns false if there is none. */
function measureRoom(frame: Frame, pose: Pose, seen: boolean): boolean {
  const { world } = frame;
  const { radius, height } = room;
  to.copy(from).y -= REACH;
  if (!cast(world, 'ray', from, to, pose)) {
    to.y = from.y + REACH;
    if (!cast(world, 'ray', from, to, pose) || !hasSunk(frame, pose, seen)) return false;
    // The probe has been used since, so it finds that surface again.
    to.copy(from.copy(underside)).y += REACH;
    cast(world, 'ray', from, to, pose);
  }
  const ground = probe.position.y;
  let floor = ground + radius / Math.max(Math.abs(probe.normal.y), STEEPEST);

  from.y = ground + MARGIN;
  to.y = ground + REACH;
  const above = cast(world, 'ray', from, to, pose) ? probe.position.y : Infinity;
  const ceiling = (room.ceiling = Math.max(above - radius, (ground + above) / 2));

  // The ray misses a kerb or a bank that is beside the camera, and under a corner of its near plane.
  from.y = Math.min(floor + 2 * radius, ceiling);
  to.y = ground;
  probe.radius = radius;
  if (cast(world, 'sweep', from, to, pose)) floor = probe.position.y;
  room.floor = Math.min(floor, ceiling);
  room.level = Math.min(Math.max(ground + height, floor), ceiling);
  return true;
}
