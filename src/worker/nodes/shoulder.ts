import { damp } from '../../../shared/damping.js';
import { PUSH, WITH_PIVOT } from '../../../shared/guide.js';
import { giveWay } from '../../../shared/shoulder.js';
import { spring } from '../../../shared/spring.js';
import { defineNode, type Frame } from '../authoring/define-node.js';
import { pin, type BoundPins } from '../authoring/pin.js';
import { Probe } from '../authoring/world.js';
import { collisionWorld } from '../collision/collision-world.js';
import { measureNearPlane } from '../collision/near-plane.js';
import { SKIN } from '../collision/push-in.js';
import { Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';
import { aimAtColliders, colliderInputs } from './collider-inputs.js';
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
const swap = { frequency: 0.5, dampingRatio: 1, begins: false, moving: false, offset: 0.5 };
const room = { full: 0.5, wall: 0.5, closing: 0.5, boom: 0.5, boomClosing: 0.5, free: 0.5, allowed: 0.5, share: 0.5 };
const boom = { from: 0.5, length: 0.5, holds: false };
const push = { seen: true, place: ZERO, limit: 0.5, shortfall: 0.5, lag: 0.5, blockedFor: -1 };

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
  room.boom = boom.length = distance;
  giveWay(room);
  const free = Math.min(room.wall, full);
  if (room.free === free) return;

  // The plane may be that of a post or a corner. A boom that is clear where it stands has no need to go further in.
  boom.from = swap.offset * state.shown > 0 ? Math.min(free, Math.abs(state.shown)) : free;
  if (boom.from < room.free || sweepBoom(frame)) return;
  room.free = boom.from;
  room.boom = 0;
}

/** Sets `room.share`: in at once, out smoothly. */
function takeShare({ returnHalfLife, state }: Pins, frame: Frame): void {
  const allowed = (room.allowed = room.full > 0 ? room.free / room.full : 1);
  room.share = allowed;
  boom.holds = false;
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
  boom.holds = !sweepBoom(frame) || probe.distance - reach > STEEPEST * (out - boom.from);
  if (boom.holds) room.share = state.share;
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

function place(pins: Pins, pose: Pose, frame: Frame): void {
  const { state } = pins;
  times.x = times.y = times.z = Math.abs(swap.offset);
  vector.multiplyVectors(across, times);
  frame.late?.boom(head, vector, pose);
  times.x = times.y = times.z = Math.abs((state.shown = swap.offset * (state.share = room.share)));
  pose.position.multiplyVectors(across, times).add(pose.pivot.copy(head));
  if (frame.late) tellWall(pins, pose, frame);
  pose.pivot.copy(pose.position);
  times.x = times.y = times.z = -state.depth;
  pose.aim.multiplyVectors(back, times).add(pose.pivot);
  pose.aimed = true;
  state.allowed = room.allowed;
  state.seen = true;
}

/** Tells a late pose of the wall, with the whole arm in `vector`. */
function tellWall({ returnHalfLife, state }: Pins, pose: Pose, { late }: Frame): void {
  const length = Math.abs(swap.offset);
  const shown = Math.abs(state.shown);
  push.limit = length * room.allowed;
  push.shortfall = length - push.limit;
  push.lag = shown - push.limit;
  pose.returnHalfLife = returnHalfLife;
  const at = late!.push(WITH_PIVOT, vector, wall, push, pose);
  late!.words[at + PUSH.wallRoom] = room.closing * (room.wall - shown);
  if (boom.holds) late!.words[at + PUSH.halfLife] = Infinity;
  late!.words[at + PUSH.full] = room.full;
  times.x = times.y = times.z = room.boom;
  late!.put(vector.multiplyVectors(back, times), at + PUSH.boom);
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
  durable: true,
  tick(pins, pose, frame) {
    const { state } = pins;
    const { late, pivotLag, pivotReach } = frame;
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

    crosshair.rate = state.rate.x * room.share;
    if (late && keeps && swap.moving) late.spin(crosshair.spin(pose));
    place(pins, pose, frame);
    if (late && swap.moving) {
      times.x = times.y = times.z = swap.offset < 0 ? -crosshair.rate : crosshair.rate;
      late.drift(vector.multiplyVectors(across, times));
    }
    times.x = times.y = times.z = pins.distance;
    vector.multiplyVectors(back, times);
    late?.boom(pose.position, vector, pose);
    pose.position.add(vector);
    pins.out.pivot.copy(pose.pivot);
    pins.out.offset = state.shown;
  },
});
