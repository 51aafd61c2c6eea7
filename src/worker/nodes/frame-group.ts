import { frameMembers } from '../../../shared/framing/group.js';
import { FIT as F, LENS, MEMBER, STEP_FIT } from '../../../shared/framing/records.js';
import { MAX_STEP_WORDS, SIGHT } from '../../../shared/guide.js';
import { get, put, rotate, Triple } from '../../../shared/triple.js';
import { defineNode } from '../authoring/define-node.js';
import { pin, type BoundPins, type WeightedTarget } from '../authoring/pin.js';
import type { Target } from '../engine/targets.js';
import { putLens, putSight, putTurn, tell } from '../framing/record.js';
import { coast, coastState } from '../late/coast.js';
import { DEGREES, RADIANS, Vector3 } from '../math.js';
import { fromHorizon } from '../pose/level.js';
import { NO_EXTRAS } from '../pose/extras.js';
import { LENS_BOUNDS } from '../pose/lens-bounds.js';
import type { Pose } from '../pose/pose.js';

/** Words to leave for the steps of later nodes. */
const SPARE_WORDS = 48;

const inputs = {
  targets: pin.targets('Handles, or `{ target, weight }`.', { required: true }),
  target: pin.target('One more member, which leads: a loose fit that cannot hold them all keeps this one in view.'),
  tight: pin.boolean(true, 'If not, the camera keeps its place and lens, and gives way only to keep them in view.'),
  radius: pin.number(0, 'Metres round each member to keep in view.', { min: 0 }),
  by: pin.choice(['distance', 'zoom'], 'Move along the view axis, or change the lens. Orthographic always zooms.'),
  padding: pin.number(0, 'The margin at each edge, in screen units.', { min: 0, max: 0.99 }),
  offset: pin.vec3([0, 0, 0], 'Metres added to each member, in world axes or those of `worldUp`.'),
  center: pin.boolean(true, 'Whether to slide across to centre the group. If not, the view axis stays where it is.'),
  halfLife: pin.number(0, 'Seconds to close half the gap. A loose fit gives way at once, and eases back.', { min: 0 }),
  zoomHalfLife: pin.number(undefined, 'The same for the distance or the zoom alone.', { min: 0 }),
  minDistance: pin.number(0, "The fewest metres from the group's centre, along the view axis.", { min: 0 }),
  maxDistance: pin.number(undefined, 'The most.', { min: 0 }),
  minFov: pin.number(1, 'The narrowest zoom, in degrees.', LENS_BOUNDS.fov),
  maxFov: pin.number(170, 'The widest.', LENS_BOUNDS.fov),
  minHeight: pin.number(0.01, 'The least orthographic height, in metres.', LENS_BOUNDS.orthoHeight),
  maxHeight: pin.number(undefined, 'The greatest.', LENS_BOUNDS.orthoHeight),
  min: pin.point(undefined, 'The lowest corner of a room, which an orthographic view does not outgrow.'),
  max: pin.point(undefined, 'Its highest corner.'),
  joinTime: pin.number(0, 'Seconds over which a member added to the end of the list fades in.', { min: 0 }),
  released: pin.choice(['hold', 'drop'], 'Whether a released member counts at its last place, or leaves the group.'),
};

let record = new Float64Array(MAX_STEP_WORDS);
const eye = new Vector3();
const moment = { dt: 0.5, carried: false };
const side = new Triple();
const leader = { target: null as Target | null, place: null as Vector3 | null, weight: 1 };

/** Writes the `leader` and the members that count, and returns the record's size. */
function putMembers(members: readonly WeightedTarget[], holds: boolean): number {
  const room = F.size + (members.length + 1) * MEMBER.size;
  if (record.length < room) record = new Float64Array(2 * room);
  let size = F.size;
  record[F.live] = record[F.led] = 0;
  for (let i = leader.place ? -1 : 0; i < members.length; i++) {
    const { target, place, weight } = i < 0 ? leader : members[i];
    if (!place || !(weight > 0) || !(target || holds)) continue;
    if (i < 0) record[F.led] = 1;
    if (target) record[F.live] = 1;
    putSight(target, record, size);
    put(place, record, size + SIGHT.position);
    record[size + MEMBER.weight] = weight;
    size += MEMBER.size;
  }
  return (record[1] = size) | 0;
}

/** Lowers the record's widest zoom to what the room holds. Its lens and its frame are written already. */
function fitRoom({ min, max }: BoundPins<typeof inputs, {}>, pose: Pose): void {
  const { pixelsPerUnit } = pose.givenExtras ?? NO_EXTRAS;
  for (let i = 0; i < 2; i++) {
    side.x = 1 - i;
    side.y = i;
    side.z = 0;
    rotate(side, record, F.frame, 1);
    let half =
      (Math.abs(side.x * (max.x - min.x)) + Math.abs(side.y * (max.y - min.y)) + Math.abs(side.z * (max.z - min.z))) /
      2;
    // Snapping may move a view by half a pixel either way.
    if (pixelsPerUnit > 0) half -= 0.505 / pixelsPerUnit;
    if (i === 0) half /= record[F.lens + LENS.aspect];
    record[F.most + 1] = Math.min(record[F.most + 1], Math.max(half, LENS_BOUNDS.orthoHeight.min / 2));
  }
}

function putSettings(pins: BoundPins<typeof inputs, {}>, pose: Pose, zooms: boolean): void {
  const flat = pose.projection === 'orthographic';
  const { halfLife, given } = pins;
  const zoomHalfLife = given.zoomHalfLife ? pins.zoomHalfLife : halfLife;
  const { fov, orthoHeight } = LENS_BOUNDS;
  const narrowest = Math.tan((Math.min(Math.max(pins.minFov, fov.min), fov.max) * RADIANS) / 2);
  const widest = Math.tan((Math.min(Math.max(pins.maxFov, fov.min), fov.max) * RADIANS) / 2);
  const tallest = given.maxHeight ? Math.max(pins.maxHeight, orthoHeight.min) : 1e9;
  record[F.zooms] = zooms ? 1 : 0;
  record[F.centers] = pins.center ? 1 : 0;
  record[F.tight] = pins.tight ? 1 : 0;
  record[F.radius] = Math.max(pins.radius, 0);
  record[F.padding] = Math.min(pins.padding, 0.99);
  record[F.least] = pins.minDistance;
  record[F.most] = given.maxDistance ? pins.maxDistance : Infinity;
  record[F.most + 1] = flat ? tallest / 2 : widest;
  if (flat && given.min && given.max) fitRoom(pins, pose);
  record[F.least + 1] = Math.min(flat ? Math.max(pins.minHeight, orthoHeight.min) / 2 : narrowest, record[F.most + 1]);
  if (!pins.tight) {
    record[F.least + 1] = Math.max(record[F.least + 1], record[F.lens]);
    record[F.most + 1] = Math.max(record[F.most + 1], record[F.lens]);
  }
  if (!zooms) record[F.least + 1] = record[F.most + 1] = record[F.lens];
  record[F.halfLife] = record[F.halfLife + 1] = pins.center ? halfLife : 0;
  record[F.halfLife + 2] = zooms ? 0 : zoomHalfLife;
  record[F.halfLife + 3] = zooms ? zoomHalfLife : 0;
}

/**
 * Keeps the rotation, and fits a group into the picture so that its outermost member touches the edge. A weight under 1
 * draws a member in toward the group's centre, so that it can fade in or out; at 0 it does not count.
 */
export const frameGroup = defineNode({
  inputs,
  outputs: {
    pivot: pin.point(undefined, "The group's weighted centre."),
  },
  state: {
    seen: pin.boolean(),
    led: pin.boolean(),
    place: pin.point(undefined, 'Where the leader last was.', { hangsFrom: 'target' }),
    members: pin.vec3(undefined, 'How many there were, how many of them had settled, and how far the rest had joined.'),
    center: pin.point(),
    goal: pin.vec3(undefined, "From the centre to where the eye belongs, in the camera's axes."),
    lag: pin.vec3(),
    zoom: pin.vec2(undefined, "The lens's half height that fits, and the lag from it."),
    ...coastState,
  },
  durable: true,
  tick(pins, pose, frame) {
    const { target, targets, offset, state, out } = pins;
    const flat = pose.projection === 'orthographic';
    const zooms = flat || pins.by === 'zoom';
    if (target) state.place.copy(target.position);
    state.led ||= target !== null;
    leader.target = target;
    leader.place = state.led ? state.place : null;
    const size = putMembers(targets, pins.released === 'hold');
    leader.target = leader.place = null;
    if (size === F.size && !state.seen) return void out.pivot.copy(pose.pivot);

    putLens(pose, frame, record, F.lens);
    putTurn(pose.quaternion, record, F.frame);
    putSettings(pins, pose, zooms);
    put(state.center, record, F.center);
    put(state.goal, record, F.goal);
    put(state.lag, record, F.lag);
    record[F.goal + 3] = state.zoom.x;
    record[F.lag + 3] = state.zoom.y;
    // Moving the eye the other way stands for moving every member.
    put(eye.subVectors(pose.position, fromHorizon(offset, pose)), record, F.eye);

    const { members } = state;
    const count = (size - F.size) / MEMBER.size;
    if (members.z === 1 || members.x === 0) members.y = members.x || count;
    if (members.y >= count) members.z = 1;
    else if (members.z === 1) members.z = 0;
    members.x = count;
    record[F.settled] = members.y;
    record[F.joined] = members.z;
    record[F.joinTime] = pins.joinTime;

    if (size > F.size) {
      moment.dt = frame.dt;
      moment.carried = !state.seen || frame.teleported;
      frameMembers(record, 0, eye, moment);
      state.seen = true;
      members.z = record[F.joined];
      get(state.center, record, F.center);
      get(state.goal, record, F.goal);
      get(state.lag, record, F.lag);
      state.zoom.x = record[F.goal + 3];
      state.zoom.y = record[F.lag + 3];
    } else {
      eye.addVectors(state.goal, state.lag).applyQuaternion(pose.quaternion).add(state.center);
      record[F.half] = Math.min(Math.max(state.zoom.x + state.zoom.y, record[F.least + 1]), record[F.most + 1]);
    }

    if (flat) pose.orthoHeight = 2 * record[F.half];
    else if (zooms) pose.fov = 2 * Math.atan(record[F.half]) * DEGREES;
    pose.position.addVectors(eye, offset);
    out.pivot.copy(pose.aim.copy(pose.pivot.addVectors(state.center, offset)));
    pose.aimed = true;
    frame.pivotReach.copy(frame.pivotLag.set(0, 0, 0));
    if (size > F.size && (pins.given.target || size === F.size + MEMBER.size))
      pose.anchor = record[F.size + SIGHT.id] | 0;

    // A crowd is too much to send with every pose, and its outline changes smoothly.
    const { late } = frame;
    const sent = size > F.size && late !== null && late.length + size + SPARE_WORDS <= MAX_STEP_WORDS;
    if (!sent) late?.hold('position');
    const mark = late ? late.length : 0;
    coast(state, pose.position, null, frame);
    if (!sent) return;
    late.length = mark;
    putTurn(pose.quaternion, record, F.given);
    put(state.center, record, F.firstCenter);
    put(eye, record, F.result);
    put(offset, record, F.offset);
    record[F.result + 3] = record[F.half];
    tell(late, STEP_FIT, record, size);
  },
});
