// The `shoulder` node: an over-the-shoulder boom that gives way to walls, and swaps sides without losing the aim.

import { defineNode, type Frame } from '../../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../../core/authoring/pin.js';
import { Probe } from '../../../core/authoring/world.js';
import { collisionWorld } from '../../../features/collision/collision-world.js';
import { measureNearPlane } from '../../../features/collision/near-plane.js';
import { SKIN } from '../../../features/collision/push-in.js';
import { UNSET, Vector3 } from '../../../core/math.js';
import type { Pose } from '../../../core/pose/pose.js';
import { damp } from '../../../maths/smoothing/damping.js';
import { spring } from '../../../maths/smoothing/spring.js';
import { aimAtColliders, colliderInputs } from '../collider-inputs.js';
import { Crosshair } from './crosshair.js';

const inputs = {
  offset: pin.number(0.6, 'Metres from the head to the right shoulder.'),
  side: pin.number(1, '1 is the right shoulder, and -1 the left. A change is eased, as is one of `offset`.'),
  distance: pin.number(2.5, 'Metres behind the shoulder.', { min: 0 }),
  swapTime: pin.number(0.3, 'Seconds in which a change of side goes 95% of the way.', { min: 0 }),
  keepAim: pin.boolean(true, 'Turns to keep the point under the crosshair, on activation and through a swap.'),
  aimRange: pin.number(100, 'Metres to that point, where no collider is nearer.', { min: 0 }),
  aimLayers: pin.number(-1, 'A bit mask of the collider layers that the point may lie on; -1 is all.'),
  radius: pin.number(0.2, "Metres kept clear round the shoulder: the same as `collisionPush`'s.", { min: 0 }),
  returnHalfLife: pin.number(0.2, 'Seconds for the shoulder to go half the way back out.', { min: 0 }),
  ...colliderInputs,
};

const memory = {
  seen: pin.boolean(),
  goal: pin.number(undefined, 'The offset asked for, with its side.'),
  gap: pin.vec3(undefined, 'From there to the eased offset, in x.'),
  rate: pin.vec3(),
  allowed: pin.number(1, 'How much of the eased offset the walls allow, and how much is taken.'),
  share: pin.number(1),
  shown: pin.number(undefined, 'The offset on screen.'),
  depth: pin.number(undefined, 'Metres from the shoulder to the point under the crosshair, when last measured.'),
};

type Pins = BoundPins<typeof inputs, typeof memory>;

/** A critical spring has 5% of its way left after this many swings' time. */
const SETTLING = 0.755;
/** Metres. With less than this to go, a swap is over. */
const ARRIVED = 1e-4;
/** A wall limits the offset, which sets the turn, which moves the wall. These rounds settle that. */
const ROUNDS = 12;
/** The most metres of a boom, already short, that the shoulder gives up for each metre that it goes back out. */
const STEEPEST = 10;

const ZERO = new Vector3();
const probe = new Probe();
const crosshair = new Crosshair();
const head = new Vector3();
const across = new Vector3();
const back = new Vector3();
const wall = new Vector3();
const vector = new Vector3();
const lag = new Vector3();
const move = new Vector3();
const times = new Vector3();
/** The change of side: its spring, whether it `begins` in this frame or is `moving`, and the eased `offset`. */
const swap = { frequency: UNSET, dampingRatio: 1, begins: false, moving: false, offset: UNSET };
/** The shoulder's room beside a wall's plane. Lengths are metres. */
const room = {
  /** The whole offset, and how far along it the wall is. */
  full: UNSET,
  wall: UNSET,
  /** How much nearer the wall comes for each metre of offset, and over the whole boom. */
  closing: UNSET,
  boomClosing: UNSET,
  /** How far out the shoulder may be. */
  free: UNSET,
  /** The same as a share of the whole offset, and the share that is taken. */
  allowed: UNSET,
  share: UNSET,
};
/** The boom to sweep: how far out from the head it starts, and its length. */
const boom = { from: UNSET, length: UNSET };

function ease({ offset, side, swapTime, state }: Pins, frame: Frame): void {
  const { gap, rate } = state;
  const goal = offset * side;
  swap.begins = state.seen && goal !== state.goal;
  if (swap.begins) gap.x += state.goal - goal;
  swap.moving = gap.x !== 0 || rate.x !== 0;
  if (swap.moving) {
    swap.frequency = SETTLING / swapTime;
    spring(gap, rate, ZERO, swap, frame);
    if (swapTime <= 0 || Math.abs(gap.x) + Math.abs(rate.x) * swapTime < ARRIVED) gap.x = rate.x = 0;
  }
  swap.offset = (state.goal = goal) + gap.x;
  room.full = Math.max(Math.abs(swap.offset), Math.abs(goal));
}

/** Sweeps back from a shoulder that is `boom.from` metres out. */
function sweepBoom({ world }: Frame): boolean {
  times.x = times.y = times.z = boom.from;
  probe.from.multiplyVectors(across, times).add(head);
  times.x = times.y = times.z = boom.length;
  probe.to.multiplyVectors(back, times).add(probe.from);
  return world.sweep(probe);
}

/**
 * Sets `room.free`.
 *
 * A boom that grazes the wall beside the shoulder would be cut to nothing by one degree of turn. So the two share the
 * push: they take the least change, each in units of its own length, that clears the plane. A wall that is two offsets
 * away is left to the boom alone.
 */
function giveWay(): void {
  const { full, wall, closing, boomClosing } = room;
  const free = (room.free = Math.min(wall, full));
  const depth = (free - wall) * closing + boomClosing;
  if (!(closing > 0 && depth > 0 && wall < 2 * full)) return;
  const slope = boomClosing / full;
  const push = (Math.min(2 - wall / full, 1) * depth * closing) / (closing * closing + slope * slope);
  room.free = Math.max(free - push, 0);
}

/** Sets `room.free` and `wall` for the pose's present rotation. */
function measureRoom({ distance, state }: Pins, pose: Pose, frame: Frame): void {
  const { full } = room;
  across.set(swap.offset < 0 ? -1 : 1, 0, 0).applyQuaternion(pose.quaternion);
  back.set(0, 0, 1).applyQuaternion(pose.quaternion);
  times.x = times.y = times.z = 2 * full;
  probe.from.copy(head);
  probe.to.multiplyVectors(across, times).add(head);
  wall.copy(full > 0 && frame.world.sweep(probe) ? probe.normal : ZERO);
  // A hair short, or rounding would let the boom catch on the wall that it runs along.
  room.wall = wall.equals(ZERO) ? full : Math.max(probe.distance - SKIN, 0);
  room.closing = -(wall.x * across.x + wall.y * across.y + wall.z * across.z);
  room.boomClosing = -(wall.x * back.x + wall.y * back.y + wall.z * back.z) * distance;
  boom.length = distance;
  giveWay();
  const free = Math.min(room.wall, full);
  if (room.free === free) return;

  // The plane may be that of a post or a corner. A boom that is clear where it stands has no need to go further in.
  boom.from = swap.offset * state.shown > 0 ? Math.min(free, Math.abs(state.shown)) : free;
  if (boom.from < room.free || sweepBoom(frame)) return;
  room.free = boom.from;
}

/** Sets `room.share`: in at once, out smoothly. */
function takeShare({ returnHalfLife, state }: Pins, frame: Frame): void {
  const allowed = (room.allowed = room.full > 0 ? room.free / room.full : 1);
  room.share = allowed;
  if (!state.seen || frame.teleported || swap.offset * state.shown < 0) return;
  // As in `collisionPush`, a wall that stays is a goal on the move, and one that has gone leaves a gap.
  move.x = allowed < 1 ? allowed - state.allowed : 0;
  lag.x = state.share - allowed + move.x;
  times.x = times.y = times.z = returnHalfLife;
  damp(lag, move, times, frame);
  room.share = Math.max(allowed + Math.min(lag.x, 0), 0);
  if (!(room.share > state.share)) return;

  // Past a door frame it stays in until the camera is through, since going out would put the frame across the boom.
  const out = (boom.from = room.share * Math.abs(swap.offset));
  if (!sweepBoom(frame)) return;
  const reach = probe.distance;
  boom.from = state.share * Math.abs(swap.offset);
  if (!sweepBoom(frame) || probe.distance - reach > STEEPEST * (out - boom.from)) room.share = state.share;
}

/** Finds the point to keep, if there is one: the screen's at the start, and the camera's own when a swap begins. */
function findPoint({ keepAim, aimRange, aimLayers, state }: Pins, pose: Pose, frame: Frame): boolean {
  crosshair.range = aimRange;
  crosshair.reach = Math.max(room.full, Math.abs(state.shown));
  crosshair.probe.layers = aimLayers | 0;
  crosshair.probe.ignore = probe.ignore;
  crosshair.probe.alsoIgnore = probe.alsoIgnore;
  if (!state.seen) state.depth = aimRange;
  if (!keepAim) return false;
  if (!state.seen) return crosshair.takeFromScreen(head, pose, frame);
  if (!swap.moving) return false;
  crosshair.offset = state.shown;
  crosshair.depth = state.depth;
  crosshair.takeOwn(head, pose, swap.begins ? frame.world : null);
  return true;
}

/** Puts the camera and its pivot on the shoulder. */
function place({ state }: Pins, pose: Pose): void {
  times.x = times.y = times.z = Math.abs((state.shown = swap.offset * (state.share = room.share)));
  pose.position.multiplyVectors(across, times).add(head);
  pose.pivot.copy(pose.position);
  times.x = times.y = times.z = -state.depth;
  pose.aim.multiplyVectors(back, times).add(pose.pivot);
  pose.aimed = true;
  state.allowed = room.allowed;
  state.seen = true;
}

/**
 * Stands behind a shoulder, in place of a `boom`: put it after `lookInput`, and `collisionPush` after it. It sweeps from
 * the head to the shoulder first, so a wall at the side slides the camera in and the boom keeps its length.
 */
export const shoulder = defineNode({
  world: collisionWorld,
  inputs,
  outputs: {
    pivot: pin.point(undefined, 'The shoulder.'),
    offset: pin.number(undefined, 'Metres to the right of the head, after easing and walls.'),
  },
  state: memory,
  tick(pins, pose, frame) {
    const { state } = pins;
    const { pivotLag, pivotReach } = frame;
    aimAtColliders(probe, pins, pose).radius = Math.max(pins.radius, measureNearPlane(pose, frame).radius);
    // As in `collisionPush`: a head that trails its target may be in a wall.
    head.copy(pose.position);
    if (!pivotLag.add(pivotReach).equals(ZERO)) {
      probe.from.subVectors(probe.to.copy(head), pivotLag);
      if (frame.world.sweep(probe)) head.copy(probe.position);
    }
    pose.position.copy(head);
    pivotLag.copy(pivotReach.copy(ZERO));

    ease(pins, frame);
    const keeps = findPoint(pins, pose, frame);
    for (let round = 0; ; round++) {
      measureRoom(pins, pose, frame);
      takeShare(pins, frame);
      const gap = swap.offset * room.share - crosshair.offset;
      if (!keeps || round === ROUNDS || (round > 0 && Math.abs(gap) < 1e-6)) break;
      crosshair.offset += round === 0 ? gap : gap / 2;
      crosshair.turn(pose, frame);
      state.depth = crosshair.depth;
    }

    place(pins, pose);
    times.x = times.y = times.z = pins.distance;
    pose.position.add(vector.multiplyVectors(back, times));
    pins.out.pivot.copy(pose.pivot);
    pins.out.offset = state.shown;
  },
});
