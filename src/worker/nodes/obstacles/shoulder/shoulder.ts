// The `shoulder` node: an over-the-shoulder boom that gives way to walls, and swaps sides without losing the aim.

import { defineNode, type Frame } from '../../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../../core/authoring/pin.js';
import { RADIANS, UNSET, Vector3 } from '../../../core/math.js';
import type { Pose } from '../../../core/pose/pose.js';
import { collisionWorld } from '../../../features/collision/index.js';
import { measureNearPlane } from '../../../features/collision/near-plane.js';
import { SKIN } from '../../../features/collision/push-in.js';
import { spring } from '../../../maths/smoothing/spring.js';
import { units } from '../../../features/collision/units.js';
import { aimAtColliders, colliderInputs } from '../collider-inputs.js';
import { Crosshair } from './crosshair.js';
import { ShoulderRoom } from './shoulder-room.js';

const inputs = {
  offset: pin.number(0.6, 'Metres from the head to the right shoulder.', { inMetres: true }),
  side: pin.number(1, '1 is the right shoulder, and -1 the left. A change is eased, as is one of `offset`.'),
  distance: pin.number(2.5, 'Metres behind the shoulder.', { inMetres: true, min: 0 }),
  swapTime: pin.number(0.3, 'Seconds in which a change of side goes 95% of the way.', { min: 0 }),
  keepAim: pin.boolean(true, 'Turns to keep the point under the crosshair, on activation and through a swap.'),
  aimRange: pin.number(100, 'Metres to that point, where no collider is nearer.', { inMetres: true, min: 0 }),
  aimLayers: pin.number(-1, 'The collision mask of the colliders that the point may lie on; -1 matches all.'),
  radius: pin.number(0.2, "Metres kept clear round the shoulder: the same as `collisionPush`'s.", {
    inMetres: true,
    min: 0,
  }),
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
/** Metres a second. A wall that moves the shoulder faster than this has made it jump. */
const SNAP_SPEED = 16;
/** Degrees in a `swapTime`. A wall may move the shoulder at once, and the turn that keeps the aim must not jump with it. */
const MOST_SWAP_TURN = 120;
/** A wall limits the offset, which sets the turn, which moves the wall. These rounds settle that. */
const ROUNDS = 12;

const ZERO = new Vector3();
const scale = new Vector3();
const crosshair = new Crosshair();
const room = new ShoulderRoom();
/** The change of side: its spring, whether it `begins` in this frame or is `moving`, and the eased `offset`. */
const swap = { frequency: UNSET, dampingRatio: 1, begins: false, moving: false, offset: UNSET };

/** Eases the offset toward the side that is asked for, and sets `swap`. */
function ease({ offset, side, swapTime, state }: Pins, frame: Frame): void {
  const { gap, rate } = state;
  const goal = offset * side;
  swap.begins = state.seen && goal !== state.goal;
  if (swap.begins) gap.x += state.goal - goal;
  swap.moving = gap.x !== 0 || rate.x !== 0;
  if (swap.moving) {
    swap.frequency = SETTLING / swapTime;
    spring(gap, rate, ZERO, swap, frame);
    if (swapTime <= 0 || Math.abs(gap.x) + Math.abs(rate.x) * swapTime < ARRIVED * units.metre) gap.x = rate.x = 0;
  }
  swap.offset = (state.goal = goal) + gap.x;
  room.offset = swap.offset;
  room.full = Math.max(Math.abs(swap.offset), Math.abs(goal));
}

/** Finds the point to keep, if there is one: the screen's at the start, and the camera's own when a swap begins. */
function findPoint({ keepAim, swapTime, aimRange, aimLayers, state }: Pins, pose: Pose, frame: Frame): boolean {
  crosshair.range = aimRange;
  crosshair.turned = 0;
  crosshair.mostTurn = state.seen && swapTime > 0 ? (MOST_SWAP_TURN * frame.dt) / swapTime : Infinity;
  crosshair.reach = Math.max(room.full, Math.abs(state.shown));
  crosshair.probe.layers = aimLayers | 0;
  crosshair.probe.ignore = room.probe.ignore;
  crosshair.probe.alsoIgnore = room.probe.alsoIgnore;
  if (!state.seen) state.depth = aimRange;
  if (!keepAim) return false;
  if (!state.seen) return crosshair.takeFromScreen(room.head, pose, frame);
  if (!swap.moving) return false;
  crosshair.offset = state.shown;
  crosshair.depth = state.depth;
  crosshair.takeOwn(room.head, pose, swap.begins ? frame.world : null);
  return true;
}

/** Puts the camera and its pivot on the shoulder. */
function place({ state }: Pins, pose: Pose): void {
  const { head, across, back } = room;
  scale.x = scale.y = scale.z = Math.abs((state.shown = swap.offset * (state.share = room.share)));
  pose.position.multiplyVectors(across, scale).add(head);
  pose.pivot.copy(pose.position);
  scale.x = scale.y = scale.z = -state.depth;
  pose.aim.multiplyVectors(back, scale).add(pose.pivot);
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
    const { probe, head } = room;
    aimAtColliders(probe, pins, pose).radius = Math.max(pins.radius, measureNearPlane(pose, frame).radius);
    // A head that trails its target may be in a wall, so it is swept out from the target first.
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
      room.measure(pins, pose, frame);
      room.takeShare(pins, frame);
      const gap = swap.offset * room.share - crosshair.offset;
      if (!keeps || round === ROUNDS || (round > 0 && Math.abs(gap) < 1e-6)) break;
      crosshair.offset += round === 0 ? gap : gap / 2;
      crosshair.turn(pose, frame);
      state.depth = crosshair.depth;
    }

    // The turn that keeps the aim swings the camera too, and adds to a wall's push.
    const swing = Math.abs(crosshair.turned) * RADIANS * pins.distance;
    const snap = room.share === state.share ? 0 : Math.abs(state.shown - swap.offset * room.share) + swing;
    pose.jolted ||= state.seen && snap > SNAP_SPEED * units.metre * frame.dt + SKIN;
    place(pins, pose);
    scale.x = scale.y = scale.z = pins.distance;
    pose.position.add(scale.multiply(room.back));
    pins.out.pivot.copy(pose.pivot);
    pins.out.offset = state.shown;
  },
});
