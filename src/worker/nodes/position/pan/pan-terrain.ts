// What the `pan` node asks of the colliders: how high its pivot should be, and how high the ground under the cursor is.

import type { Vec2 } from '../../../../../shared/definition.js';
import type { Frame } from '../../../core/authoring/define-node.js';
import { pin, type BoundPins } from '../../../core/authoring/pin.js';
import { Probe } from '../../../core/authoring/world.js';
import { RADIANS, UNSET, Vector3, type Quaternion } from '../../../core/math.js';
import { extrasOf } from '../../../core/pose/extras.js';
import type { Pose } from '../../../core/pose/pose.js';
import type { Target } from '../../../core/targets.js';
import { damp } from '../../../maths/smoothing/damping.js';
import { axes } from './pan-axes.js';
import { MIDDLE, type PanMotion } from './pan-motion.js';
import { FURTHEST } from './pan-view.js';

export const terrainInputs = {
  terrain: pin.boolean(
    false,
    'Takes the top of the colliders as the ground, except on `xy`. Add `groundClearance` after it.',
  ),
  terrainHalfLife: pin.number(0.2, 'Seconds to follow half of a change in its height.', { min: 0 }),
  layers: pin.number(-1, 'The collision mask of the colliders that are terrain; -1 matches all.'),
};

export const terrainState = {
  surveyed: pin.boolean(undefined, 'Whether any terrain has been found.'),
  pinned: pin.boolean(undefined, 'Whether the ground under the cursor must stay there.'),
  ground: pin.point(undefined, 'Where the terrain was last measured, at the height found for the pivot.'),
  cursor: pin.point(undefined, 'The terrain under the cursor, or the point of it that is held.'),
  slid: pin.vec3(undefined, "How far changes of height have slid the pivot along the cursor's ray."),
};

type Pins = BoundPins<typeof terrainInputs, typeof terrainState> & {
  readonly target: Target | null;
  readonly state: { readonly seen: boolean; readonly pivot: Vector3; readonly rotation: Quaternion };
};

/** Metres that a ray reaches, and that many in the world's units. */
const REACH = 1e4;
const ray = { reach: UNSET };
/** The camera keeps this share of its height over the pivot away from the terrain, given time to rise. */
const HEADROOM = 0.5;
/** It keeps this share above the terrain however fast it moves. */
const LEAST_HEADROOM = 0.1;
/** Terrain that rises by more than this many metres in a metre is a cliff. */
const CLIFF = 2;
/** The most steps in the search for a lift along the cursor's ray. */
const LIFT_TRIES = 6;
/** The search gives up if a metre of rise along the ray gains less than this many metres over the terrain. */
const LEAST_GAIN = 0.1;
/** Metres. A lift this small shows no slip. */
const UNSEEN_LIFT = 1e-4;

const probe = new Probe();
const place = new Vector3();
const arm = new Vector3();
/** The pivot after this frame's move, before a change of height slides it. */
const unslid = new Vector3();
const eye = new Vector3();
const lastEye = new Vector3();
const lift = new Vector3();
const unlifted = new Vector3();
const lag = new Vector3();
const move = new Vector3();
const halfLives = new Vector3();

/** Call this before the move. A press holds the ground that was under it in the last picture. */
export function takeHold({ pivot, view }: PanMotion, { state, layers, target }: Pins, frame: Frame): void {
  ray.reach = REACH * extrasOf(frame.lastPose).scale;
  probe.layers = layers | 0;
  probe.ignore = target ? target.id : 0;
  if (!state.surveyed) state.cursor.y = state.ground.y = pivot[1];
  if (frame.input.grabbed && state.seen) {
    const hit = findOnScreen(frame.input.dragFrom, frame.lastPose, frame);
    state.cursor.y = hit ? probe.position.y : pivot[1];
  }
  view.raised = state.cursor.y - pivot[1];
}

/** Call this after the move. It takes the pivot toward the terrain's height. */
export function followTerrain(motion: PanMotion, pins: Pins, rotation: Quaternion, frame: Frame): void {
  const { state } = pins;
  const { ground } = state;
  const { pivot } = motion;
  let lastGround = ground.y;
  survey(motion, pins, rotation, frame);
  if (!state.seen || frame.teleported) pivot[1] = lastGround = ground.y;

  lag.y = pivot[1] - lastGround;
  move.y = ground.y - lastGround;
  halfLives.y = pins.terrainHalfLife;
  damp(lag, move, halfLives, frame);
  move.y = ground.y + lag.y - pivot[1];
  if (motion.pinned) riseAlongRay(motion, move, state.cursor);
  else pivot[1] += move.y;
  keepCameraOut(motion, pins, frame);
}

/** Damping can leave the camera too low. This raises the pivot until the camera is over the terrain. */
function keepCameraOut(motion: PanMotion, pins: Pins, frame: Frame): void {
  measureLift(motion, pins, frame);
  if (motion.pinned && lift.y > 0) liftAlongRay(motion, pins, frame);
  if (!(lift.y > 0)) return;
  motion.pivot[1] += lift.y;
  if (lift.y < UNSEEN_LIFT) return;
  // The ground has slipped from the cursor, so there is no slide left to allow for.
  motion.pinned = false;
  pins.state.slid.set(0, 0, 0);
}

/** Sets `lift.y` to the metres by which the camera is too low. */
function measureLift(motion: PanMotion, { state }: Pins, frame: Frame): void {
  const { pivot, view } = motion;
  const clearance = Math.max(arm.y, 0) * LEAST_HEADROOM;
  eye.fromArray(pivot).add(arm);
  const found = findGround(eye, frame);
  lift.y = found ? probe.position.y + clearance - eye.y : 0;
  lastEye.x = lastEye.y = 0;
  lastEye.z = view.distance * (view.perspective ? motion.lastScale : 1);
  lastEye.applyQuaternion(state.rotation).add(state.pivot);
  if (state.seen && !frame.teleported && !eye.equals(lastEye) && findObstacle(eye, frame)) {
    // So as not to leap at the foot of a cliff, it climbs by the share of the way there that it has just come.
    const { x, y, z } = probe.point;
    const before = Math.sqrt((lastEye.x - x) ** 2 + (lastEye.z - z) ** 2);
    const now = Math.sqrt((eye.x - x) ** 2 + (eye.z - z) ** 2);
    // A mere slope needs no early start, which would take held ground from under the cursor.
    const slope = found && y + clearance - eye.y - lift.y < CLIFF * now;
    if (now < before && !(slope && motion.pinned))
      lift.y = Math.max(lift.y, (y + clearance - eye.y) * (1 - now / before));
  }
}

/**
 * Gains the lift by backing away along the cursor's ray, which keeps the ground under the cursor, and leaves what is
 * still wanted in `lift.y`. That may back into the hill, so the secant method finds how far to go. If the hill is nearly
 * as steep as the ray, it moves nothing.
 */
function liftAlongRay(motion: PanMotion, pins: Pins, frame: Frame): void {
  const wanted = lift.y;
  unlifted.fromArray(motion.pivot);
  let gain = 1;
  for (let tries = 0; tries < LIFT_TRIES && lift.y >= UNSEEN_LIFT; tries++) {
    const before = lift.y;
    move.y = before / gain;
    slideAlongRay(motion, move);
    measureLift(motion, pins, frame);
    gain = (before - lift.y) / move.y;
    if (gain >= LEAST_GAIN) continue;
    unlifted.toArray(motion.pivot);
    lift.y = wanted;
    return;
  }
}

/** Sets `state.ground` to the height for the pivot. Off the edge of the terrain, the last one holds. */
function survey({ pivot, target, view }: PanMotion, { state }: Pins, rotation: Quaternion, frame: Frame): void {
  const { slid, ground } = state;
  // Measured where the pivot has slid to, the edge of a cliff would push it off and pull it back for ever.
  // So a slide counts only little by little, as the player moves on.
  unslid.fromArray(pivot);
  const x = unslid.x - state.pivot.x;
  const z = unslid.z - state.pivot.z;
  const reach = view.height * view.scale;
  place.x = place.y = place.z = reach > 0 ? Math.exp(-Math.sqrt(x * x + z * z) / reach) : 0;
  slid.multiply(place);
  place.subVectors(unslid, slid);

  arm.x = arm.y = 0;
  arm.z = view.distance * (view.perspective ? view.scale : 1);
  arm.applyQuaternion(rotation);
  ground.x = place.x;
  ground.z = place.z;
  const found = findGround(place, frame);
  if (found) ground.y = probe.position.y;
  else if (!state.surveyed) ground.y = target[1];
  state.surveyed ||= found;
  place.add(arm).y = ground.y + arm.y;
  if (found && findObstacle(place, frame)) ground.y = probe.position.y - arm.y;
}

/** Lets a sphere down onto a place for the camera. It meets a hill or a tower before the camera itself would. */
function findObstacle(at: Vector3, { world }: Frame): boolean {
  probe.from.copy(probe.to.copy(at)).y += ray.reach;
  probe.radius = Math.max(arm.y, 0) * HEADROOM;
  return axes.ask(world, 'sweep', probe);
}

/**
 * Moves the pivot up or down along the cursor's ray, so that whatever is on that ray stays under the cursor.
 *
 * @param rise Its y is the change of height that the terrain asks for. It becomes the change that is made.
 * @param held The terrain under the cursor.
 */
function riseAlongRay(motion: PanMotion, rise: Vector3, held: Vector3): void {
  const { back, distance, scale, perspective } = motion.view;
  const steepness = Math.max(back[1], 1 / FURTHEST);
  const above = held.y - motion.pivot[1];
  // Zooming in nears the ground under the cursor by the zoom's factor, and sinking stops well short of it.
  const shrunk = perspective && motion.zoomToCursor ? Math.max(1 - scale / motion.lastScale, 0) : 0;
  rise.y = Math.max(rise.y, Math.min(above - (steepness * distance * scale) / 2, 0)) + above * shrunk;
  slideAlongRay(motion, rise);
}

/** Moves the pivot parallel to the cursor's ray, by `rise.y` in height, as far as the bounds allow. */
function slideAlongRay({ pivot, cursor, min, max, view }: PanMotion, rise: Vector3): void {
  const { back, distance, perspective } = view;
  const steepness = Math.max(back[1], 1 / FURTHEST);
  const risen = rise.y;
  pivot[1] += risen;
  for (let axis = 0; axis < 3; axis += 2) {
    const spread = perspective && distance > 0 ? cursor[axis] / distance : 0;
    const slid = pivot[axis] + (risen * (back[axis] - spread)) / steepness;
    if (min[axis] <= max[axis]) pivot[axis] = Math.min(Math.max(slid, min[axis]), max[axis]);
  }
}

/** Call this once the pose is set. It moves `out` to the terrain under the cursor, if there is any. */
export function findCursor(out: Vector3, motion: PanMotion, { state }: Pins, pose: Pose, frame: Frame): void {
  const { cursor, hasCursor, dragging, grabbed, dragTo } = frame.input;
  state.slid.add(place.subVectors(state.pivot, unslid)).y = 0;
  state.pinned = motion.pinned;
  // A stroke that began after another in the same frame has yet to find its ground.
  const holding = dragging && state.seen && !(grabbed && (dragTo.x !== cursor.x || dragTo.y !== cursor.y));
  if (findOnScreen(hasCursor ? cursor : MIDDLE, pose, frame)) out.copy(probe.position);
  if (!holding) state.cursor.copy(out);
}

/** Finds the highest surface above or below a point. */
function findGround(at: Vector3, { world }: Frame): boolean {
  probe.from.copy(at).y += ray.reach;
  probe.to.copy(at).y -= ray.reach;
  return axes.ask(world, 'ray', probe);
}

/** Finds the surface that a pose shows at a point on the screen. */
function findOnScreen(screen: Readonly<Vec2>, pose: Pose, { aspect, world }: Frame): boolean {
  const flat = pose.projection === 'orthographic';
  const half = flat ? pose.orthoHeight / 2 : ray.reach * Math.tan((pose.fov * RADIANS) / 2);
  const { from, to } = probe;
  to.x = screen.x * half * aspect;
  to.y = screen.y * half;
  to.z = -ray.reach;
  from.x = flat ? to.x : 0;
  from.y = flat ? to.y : 0;
  from.z = 0;
  axes.enter(from.applyQuaternion(pose.quaternion).add(pose.position));
  axes.enter(to.applyQuaternion(pose.quaternion).add(pose.position));
  return axes.ask(world, 'ray', probe);
}
