// What `collisionPush` does once it has a subject. In each frame it takes four steps:
//
// 1. It feels where the boom is about to be, and eases the boom's length and height to fit in time.
// 2. It puts a goal on that boom, and lifts the goal over the subject if there is no room behind.
// 3. It moves the camera after the goal as a solid sphere, so that no surprise makes it jump or cross a wall.
// 4. It turns the view as little as it can to keep the subject on screen.
//
// With nothing in the way, it leaves the pose exactly as it was.

import type { Frame } from '../../../core/authoring/define-node.js';
import { pin, type ValuesOf } from '../../../core/authoring/pin.js';
import { RADIANS, UNSET, Vector3 } from '../../../core/math.js';
import { fromHorizon } from '../../../core/pose/level.js';
import type { Pose } from '../../../core/pose/pose.js';
import type { Target } from '../../../core/targets.js';
import { Chase, HAIR, scaleOf, TOP_SPEED } from '../../../features/collision/chase.js';
import { nearPlane } from '../../../features/collision/near-plane.js';
import { aimProbe, SKIN } from '../../../features/collision/push-in.js';
import { units } from '../../../features/collision/units.js';
import { Feeler, GAP } from './feeler.js';
import { Forecast } from './forecast.js';
import { keepInView } from './keep-in-view.js';
import { Leeway } from './leeway.js';
import { Rise } from './rise.js';
import { SubjectSpace } from './subject-space.js';

export const anticipationState = {
  anticipating: pin.boolean(undefined, 'Whether the rest of these are from the last frame.'),
  feet: pin.point(undefined, 'Where the subject was.'),
  pivotOffset: pin.vec3(undefined, 'From there to the pivot, and on to the camera as it came in.'),
  arm: pin.vec3(),
  velocity: pin.vec3(undefined, "The subject's, smoothed."),
  turnRate: pin.number(undefined, "The boom's, in radians a second."),
  turned: pin.number(undefined, 'Its radians in frames of no time, as between the steps of a subject that has them.'),
  reach: pin.vec3(undefined, "The `Leeway` of the boom's length."),
  reachHold: pin.vec3(),
  height: pin.vec3(undefined, "The `Leeway` of the camera's height."),
  heightHold: pin.vec3(),
  lift: pin.number(undefined, 'Metres by which the camera is raised over the subject.'),
  duck: pin.number(undefined, 'Metres by which the point that is kept in view is lowered.'),
  viewTurn: pin.vec3(),
  waypoint: pin.point(),
  lostFor: pin.number(),
};

type State = ValuesOf<typeof anticipationState> & { readonly place: Vector3 };

interface Pins {
  readonly subjectRadius: number;
  readonly aiming: boolean;
  readonly returnHalfLife: number;
  readonly state: State;
}

/** Seconds over which the subject's level motion, its climb and the boom's turn are smoothed. Stairs make the climb jerky. */
const HALF_LIVES = { run: 0.04, climb: 0.15, turn: 0.03 };
/** While there is room, the boom is at least this many keep-out radii long, which leaves the camera behind the subject. */
const LEAST_BOOM = 1.3;
/** A greater turn in no time was made in a pause, and tells nothing of what is coming. */
const MOST_BETWEEN_STEPS = 6 * RADIANS;
/** A turn of this many radians a second doubles the pace at which the camera goes back out. */
const BRISK_TURN = 60 * RADIANS;
/**
 * Shares of the pivot's height: that of a point which is surely in the open, and the most that the hinge trails by. The
 * point is above the knees, since legs sink into steps.
 */
const ROOT = 0.4;
const MOST_LAG = 1 / 3;
/** The point that is kept in view is at this share of the hinge's height. */
const CHEST = 0.8;
/** A shoulder slides in to keep the subject within this share of the way to the screen's side. */
const SIDE_OF_SCREEN = 0.75;
/** Seconds for the point that is kept in view to go half the way down under a ceiling. */
const DUCK_HALF_LIFE = 0.07;
/** Metres. On a stair whose steps are up to `highest`, the subject moves by at most `shown` against the camera in a frame. */
const STEP = { shown: 0.32, highest: 0.5 };

const space = new SubjectSpace();
const feeler = new Feeler();
const reach = new Leeway();
const height = new Leeway();
const chase = new Chase();
const { keepOut } = chase;
const rise = new Rise(keepOut);
const forecast = new Forecast(space, feeler, reach, height, rise);

/** In the subject's space: the camera as it came in, the pivot's lag, and the goal. */
const wanted = new Vector3();
const lag = new Vector3();
const goal = new Vector3();
/** The subject's move in this frame. */
const stride = new Vector3();
const vector = new Vector3();
const other = new Vector3();
/** The frame's seconds, or Infinity in the first frame, in which all is settled at once. */
const now = { dt: UNSET, aspect: UNSET };

export function anticipate(pins: Pins, subject: Target, pose: Pose, frame: Frame): void {
  const { state } = pins;
  const fresh = !state.anticipating || frame.teleported;
  rise.needed = rise.ample = 0;
  rise.generous = !pins.aiming;
  rise.dt = now.dt = fresh ? Infinity : frame.dt;
  now.aspect = frame.aspect;
  layBoom(pins, subject, pose, frame);
  if (fresh) forget(state, pose);
  measureMotion(pins, subject, pose, frame);
  fitBoom(pins, frame);
  placeGoal(pins, pose);

  if (fresh) {
    chase.arrive(state, frame.world);
  } else if (!chase.move(state, frame.world)) {
    state.anticipating = false;
    pose.cut = true;
    return anticipate(pins, subject, pose, frame);
  } else if (chase.blocked) {
    // The boom gives way to where the camera is, or the camera would go straight back to what stopped it.
    const { x, y, z } = vector.subVectors(state.place, chase.landmark);
    state.reach.x = Math.max(state.reach.x, reach.full - Math.sqrt(x * x + y * y + z * z));
  }
  state.anticipating = true;
  pose.jolted ||= !fresh && chase.rushing;
  finish(pins, pose);
}

/** Describes the incoming pose to the feeler. The boom is hinged over the subject, since a pivot that trails cuts corners. */
function layBoom(pins: Pins, subject: Target, pose: Pose, frame: Frame): void {
  const { side, arm } = feeler;
  space.world = frame.world;
  space.origin.copy(subject.position);
  space.horizon = pose.givenExtras?.horizon;
  aimProbe(space.probe, pose);
  aimProbe(chase.probe, pose).radius -= HAIR;
  scaleOf(chase, pose);
  feeler.scale = reach.scale = height.scale = chase.scale;
  space.toLocal(wanted.copy(pose.position));
  space.turnToLocal(lag.copy(frame.pivotLag));
  space.toLocal(side.copy(pose.pivot)).sub(lag);
  const head = Math.max(side.y, 0);
  feeler.hingeHeight = side.y + Math.min(Math.max(lag.y, -MOST_LAG * head), MOST_LAG * head);
  feeler.rootHeight = Math.min(feeler.hingeHeight, Math.max(ROOT * head, 1.25 * pose.clearance));
  feeler.standingHeight = head + pins.subjectRadius / 2;
  side.y = 0;
  if (Math.abs(side.x) + Math.abs(side.z) < 1e-4) side.x = side.z = 0;
  arm.subVectors(wanted, side).y -= feeler.hingeHeight;
  reach.full = Math.sqrt(arm.x * arm.x + arm.y * arm.y + arm.z * arm.z);
  height.full = Math.max(feeler.hingeHeight, wanted.y);

  keepOut.feet.copy(subject.position);
  keepOut.up.x = keepOut.up.z = 0;
  keepOut.up.y = 1;
  fromHorizon(keepOut.up, pose);
  keepOut.height = head;
  keepOut.holds(pose.position);
  // A camera that asks to be nearer than this may be.
  pose.keepOut = keepOut.radius = Math.min(
    pins.subjectRadius + nearPlane.radius + 0.02 * units.metre,
    keepOut.distance,
  );
  reach.least = LEAST_BOOM * keepOut.radius;
  feeler.subjectRadius = pins.subjectRadius;
}

function forget(state: State, pose: Pose): void {
  state.feet.copy(space.origin);
  state.pivotOffset.subVectors(pose.pivot, space.origin);
  state.arm.subVectors(state.place.copy(pose.position), pose.pivot);
  state.turnRate = state.turned = state.lift = state.duck = 0;
  state.velocity.set(0, 0, 0);
  state.viewTurn.set(0, 0, 0);
  state.reach.set(0, 0, 0);
  state.reachHold.set(0, 0, 0);
  state.height.set(0, 0, 0);
  state.heightHold.set(0, 0, 0);
}

/** Measures how the subject and the incoming boom have moved, for the forecast and for the chase. */
function measureMotion({ state, aiming }: Pins, { carried }: Target, pose: Pose, { dt, input }: Frame): void {
  const { velocity, arm, pivotOffset } = state;
  const { lead } = chase;
  const { x, y, z } = vector.subVectors(state.place, state.feet).sub(pivotOffset);
  const length = Math.sqrt(arm.x * arm.x + arm.y * arm.y + arm.z * arm.z);
  // The share of the boom that was in use. A turn or a zoom moves the camera by that share of what it moves the boom's end.
  const shown = length > 0 ? Math.min(Math.max((x * arm.x + y * arm.y + z * arm.z) / length / length, 0), 1) : 1;
  chase.dt = dt;
  stride.copy(chase.carry.subVectors(space.origin, state.feet));
  state.feet.copy(space.origin);

  lead.subVectors(pose.pivot, space.origin).sub(pivotOffset);
  pivotOffset.subVectors(pose.pivot, space.origin);
  if (pose.jolted) lead.x = lead.y = lead.z = 0;
  takeStep();
  other.copy(arm);
  arm.subVectors(pose.position, pose.pivot);
  lead.x += (arm.x - other.x) * shown;
  lead.y += (arm.y - other.y) * shown;
  lead.z += (arm.z - other.z) * shown;
  const moved = Math.sqrt(lead.x * lead.x + lead.y * lead.y + lead.z * lead.z);
  chase.turn = Math.min(Math.sqrt(input.yaw * input.yaw + input.pitch * input.pitch) * RADIANS * length * shown, moved);
  chase.drift = moved - chase.turn;

  space.turnToLocal(other);
  space.turnToLocal(vector.copy(arm));
  const turned =
    state.turned + Math.atan2(other.z * vector.x - other.x * vector.z, other.x * vector.x + other.z * vector.z);
  state.turned = dt > 1e-6 ? 0 : Math.min(Math.max(turned, -MOST_BETWEEN_STEPS), MOST_BETWEEN_STEPS);
  if (dt > 1e-6) {
    const run = 1 - 2 ** (-dt / HALF_LIVES.run);
    state.turnRate += (turned / dt - state.turnRate) * (1 - 2 ** (-dt / HALF_LIVES.turn));
    // The walls of a ferry or a lift come along, so only the subject's own motion brings them nearer.
    vector.copy(stride);
    if (carried) vector.sub(carried.to).add(carried.from);
    space.turnToLocal(vector);
    velocity.x += (vector.x / dt - velocity.x) * run;
    velocity.y += (vector.y / dt - velocity.y) * (1 - 2 ** (-dt / HALF_LIVES.climb));
    velocity.z += (vector.z / dt - velocity.z) * run;
  }
  // What is too slow to matter counts as still, so that the forecast ends.
  const still = 0.1 * chase.scale;
  forecast.velocity.copy(velocity);
  if (Math.abs(velocity.x) + Math.abs(velocity.z) < still) forecast.velocity.x = forecast.velocity.z = 0;
  if (Math.abs(velocity.y) < still) forecast.velocity.y = 0;
  forecast.turnRate = aiming || Math.abs(state.turnRate) < RADIANS ? 0 : state.turnRate;
}

/**
 * A subject that snaps up or down a step leaves a damped pivot behind. The camera stays behind with it: that comes off
 * the chase's `carry`, since as a `lead` it would let the camera move as far in any other direction.
 */
function takeStep(): void {
  const { lead, carry, dt, scale } = chase;
  const { x, y, z } = keepOut.up;
  const climb = lead.x * x + lead.y * y + lead.z * z;
  const size = Math.abs(climb);
  if (size <= TOP_SPEED * scale * dt) return;
  const shown = size < STEP.highest * units.metre ? Math.sign(climb) * Math.min(size, STEP.shown * units.metre) : climb;
  carry.x += x * shown;
  carry.y += y * shown;
  carry.z += z * shown;
  lead.x -= x * climb;
  lead.y -= y * climb;
  lead.z -= z * climb;
}

/** Eases the boom's height and then its length, and leaves the feeler on the boom as it is now. */
function fitBoom({ state, returnHalfLife }: Pins, { dt }: Frame): void {
  reach.dt = height.dt = dt;
  reach.returnHalfLife = height.returnHalfLife = returnHalfLife;
  reach.pace = 1 + Math.abs(forecast.turnRate) / BRISK_TURN;
  height.pace = 1;
  reach.begin(state.reach);
  height.begin(state.height);
  feeler.cameraAt = reach.value / Math.max(reach.full, 1e-9);

  // A camera that has ducked stays down for as long as it is under something.
  forecast.ceiling = Infinity;
  if (state.height.x > 0) {
    space.to.copy(space.toLocal(space.from.copy(state.place)));
    space.to.y = Math.max(height.full + GAP * units.metre, space.from.y);
    if (space.sweep()) forecast.ceiling = space.stop.y - GAP * units.metre;
  }
  forecast.run();

  feeler.feet.x = feeler.feet.y = feeler.feet.z = 0;
  feeler.ceiling = forecast.ceiling;
  feeler.feel(space);
  height.limit = feeler.ceiling;
  height.advance(state.height, state.heightHold);
  if (height.value < Math.min(feeler.ceiling, height.full)) {
    feeler.ceiling = height.value;
    feeler.sweepBoom(space);
  }
  reach.limit = feeler.share * reach.full;
  reach.advance(state.reach, state.reachHold);
}

function placeGoal({ state }: Pins, pose: Pose): void {
  const { hinge, end } = feeler;
  const share = reach.full > 0 ? reach.value / reach.full : 1;
  goal.x = hinge.x + (end.x - hinge.x) * share;
  goal.y = hinge.y + (end.y - hinge.y) * share;
  goal.z = hinge.z + (end.z - hinge.z) * share;
  pose.subjectHeight = keepOut.height = Math.min(keepOut.height, feeler.crouch);
  rise.foresee(feeler, space);
  rise.advance(state);
  space.to.copy(space.from.copy(goal));
  // It does not rise above a ceiling that the subject is about to pass under.
  const ceiling = state.heightHold.x < height.full ? state.heightHold.x : Infinity;
  space.to.y = Math.max(Math.min(goal.y + state.lift, ceiling), goal.y);
  if (share < 1) drawShoulderIn(pose);
  if (!space.to.equals(goal)) raiseGoal();
  space.toWorld(chase.landmark.copy(feeler.head));
  if (Math.abs(goal.x - wanted.x) + Math.abs(goal.y - wanted.y) + Math.abs(goal.z - wanted.z) < 1e-9) {
    chase.goal.copy(pose.position);
  } else {
    keepOut.eject(
      space.toWorld(chase.goal.copy(goal)),
      vector.addVectors(state.place, chase.carry),
      space.probe,
      space.world,
    );
  }
}

/** Sweeps the goal to `space.to`. If a ledge on the wall is in the way, it goes up over the subject and out from there. */
function raiseGoal(): void {
  const { from, to, stop } = space;
  const blocked = space.sweep();
  goal.copy(stop);
  if (!blocked || to.y <= goal.y) return;
  other.copy(to);
  to.copy(from.copy(feeler.head)).y = Math.max(other.y, from.y);
  space.sweep();
  if (stop.y <= goal.y + GAP * units.metre) return;
  from.copy(stop);
  to.copy(other).y = from.y;
  space.sweep();
  goal.copy(stop);
}

/** Moves `space.to` toward the middle, if a short boom would leave the subject off the side of the screen. */
function drawShoulderIn(pose: Pose): void {
  const { hinge, arm } = feeler;
  const offset = Math.sqrt(hinge.x * hinge.x + hinge.z * hinge.z);
  if (offset === 0) return;
  const back = Math.sqrt((goal.x - hinge.x) ** 2 + (goal.y - hinge.y) ** 2 + (goal.z - hinge.z) ** 2);
  const slope = Math.max((SIDE_OF_SCREEN * nearPlane.x) / pose.near, offset / reach.full);
  const level = (back * Math.sqrt(arm.x * arm.x + arm.z * arm.z)) / reach.full;
  const kept = Math.max(back * slope, Math.sqrt(Math.max(keepOut.radius ** 2 - level * level, 0)));
  const share = Math.max(1 - kept / offset, 0);
  space.to.x -= hinge.x * share;
  space.to.z -= hinge.z * share;
}

/** Writes the camera's place, its turn and its pivot to the pose. */
function finish({ state, aiming }: Pins, pose: Pose): void {
  const { place, viewTurn } = state;
  const { probe } = space;
  const moved = !place.equals(pose.position);
  const duck = feeler.hingeHeight - feeler.hinge.y;
  const soon = Math.max(duck, feeler.hingeHeight - forecast.lowestHinge);
  state.duck = soon + (state.duck - soon) * 2 ** (-now.dt / DUCK_HALF_LIFE);
  if (state.duck < 1e-4 * units.metre) state.duck = 0;
  if (!aiming && (moved || state.duck > 0 || viewTurn.x !== 0 || viewTurn.y !== 0)) {
    vector.copy(wanted).negate().y += CHEST * feeler.hingeHeight;
    space.toLocal(other.copy(place)).negate().y += CHEST * (feeler.hingeHeight - state.duck);
    keepInView(viewTurn, vector, other, pose, now);
  }
  pose.position.copy(place);

  // Blends sweep from the pivot, so it must be in the open too.
  probe.from.copy(chase.landmark);
  space.toLocal(probe.to.copy(pose.pivot)).y -= duck;
  space.toWorld(probe.to);
  if (space.world.sweep(probe) || duck > 0) pose.pivot.copy(probe.position);
  // A moving collider, or a wall that the subject stands in, can be nearer than the radius.
  probe.from.copy(place);
  probe.radius -= 4 * SKIN * units.metre;
  pose.cramped ||= space.world.nearest(probe);
}
