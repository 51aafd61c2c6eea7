// What the `pan` node asks of the colliders: how high its pivot should be, and how high the ground under the cursor is.

import type { Vec2 } from '../../../shared/definition.js';
import { PAN } from '../../../shared/pan.js';
import type { Frame } from '../authoring/define-node.js';
import { pin, type BoundPins } from '../authoring/pin.js';
import { Probe } from '../authoring/world.js';
import type { Target } from '../engine/targets.js';
import { RADIANS, Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';

export const terrainInputs = {
  terrain: pin.boolean(false, 'Takes the top of the colliders as the ground, on `xz`. Add `groundClearance` after it.'),
  terrainHalfLife: pin.number(0.2, 'Seconds to follow half of a change in its height.', { min: 0 }),
  layers: pin.number(-1, 'A bit mask of the collider layers that are terrain; -1 is all.'),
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
  readonly state: { readonly seen: boolean; readonly pivot: Vector3 };
};

/** Metres to look. */
const REACH = 1e4;
/** The camera keeps this share of its height over the pivot above whatever it passes over. */
const HEADROOM = 0.5;
const MIDDLE: Vec2 = { x: 0, y: 0 };

const probe = new Probe();
const place = new Vector3();
const arm = new Vector3();
const unslid = new Vector3();

/** Before the move. A press holds the ground that was under it in the last picture. */
export function takeHold(record: Float64Array, { state, layers, target }: Pins, frame: Frame): void {
  probe.layers = layers | 0;
  probe.ignore = target ? target.id : 0;
  if (!state.surveyed) state.cursor.y = state.ground.y = record[PAN.pivot + 1];
  if (frame.input.grabbed && state.seen) {
    const hit = look(frame.input.dragFrom, frame.lastPose, frame);
    state.cursor.y = hit ? probe.position.y : record[PAN.pivot + 1];
  }
  record[PAN.level] = state.cursor.y;
  record[PAN.lastGround] = state.ground.y;
  record[PAN.pinned] = state.pinned ? 1 : 0;
}

/** After the move: finds the height for the pivot. Off the edge of the terrain, the last one holds. */
export function survey(record: Float64Array, { state }: Pins, pose: Pose, frame: Frame): void {
  const { slid, ground } = state;
  // Measured where the pivot has slid to, the edge of a cliff would push it off and pull it back for ever.
  // So a slide counts only little by little, as the player moves on.
  unslid.fromArray(record, PAN.pivot);
  const x = unslid.x - state.pivot.x;
  const z = unslid.z - state.pivot.z;
  const reach = record[PAN.height] * record[PAN.scale];
  place.x = place.y = place.z = reach > 0 ? Math.exp(-Math.sqrt(x * x + z * z) / reach) : 0;
  slid.multiply(place);
  place.subVectors(unslid, slid);

  arm.x = arm.y = 0;
  arm.z = record[PAN.distance] * (record[PAN.perspective] === 0 ? 1 : record[PAN.scale]);
  arm.applyQuaternion(pose.quaternion);
  ground.x = place.x;
  ground.z = place.z;
  const found = drop(frame);
  if (found) ground.y = probe.position.y;
  else if (!state.surveyed) ground.y = record[PAN.target + 1];
  place.add(arm);
  if (found && drop(frame)) ground.y = Math.max(ground.y, probe.position.y - arm.y * (1 - HEADROOM));

  state.surveyed ||= found;
  record[PAN.ground] = ground.y;
  if (!state.seen || frame.teleported) record[PAN.pivot + 1] = record[PAN.lastGround] = ground.y;
}

/** Once the pose is set. */
export function findCursor(record: Float64Array, { state }: Pins, pose: Pose, frame: Frame): void {
  const { cursor, hasCursor, dragging, grabbed, dragTo } = frame.input;
  state.slid.add(place.subVectors(pose.pivot, unslid)).y = 0;
  state.pinned = record[PAN.pinned] !== 0;
  // A stroke that began after another in the same frame has yet to find its ground.
  const holding = dragging && state.seen && !(grabbed && (dragTo.x !== cursor.x || dragTo.y !== cursor.y));
  const hit = look(hasCursor ? cursor : MIDDLE, pose, frame);
  if (hit) probe.position.toArray(record, PAN.underCursor);
  if (!holding) state.cursor.fromArray(record, PAN.underCursor);
  record[PAN.level] = state.cursor.y;
}

/** Finds the highest surface at `place`. */
function drop({ world }: Frame): boolean {
  probe.from.copy(place).y += REACH;
  probe.to.copy(place).y -= REACH;
  return world.ray(probe);
}

/** Finds the surface that a pose shows at a point on the screen. */
function look(screen: Readonly<Vec2>, pose: Pose, { aspect, world }: Frame): boolean {
  const flat = pose.projection === 'orthographic';
  const half = flat ? pose.orthoHeight / 2 : REACH * Math.tan((pose.fov * RADIANS) / 2);
  const { from, to } = probe;
  to.x = screen.x * half * aspect;
  to.y = screen.y * half;
  to.z = -REACH;
  from.x = flat ? to.x : 0;
  from.y = flat ? to.y : 0;
  from.z = 0;
  from.applyQuaternion(pose.quaternion).add(pose.position);
  to.applyQuaternion(pose.quaternion).add(pose.position);
  return world.ray(probe);
}
