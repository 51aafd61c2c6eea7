import { Quaternion, Vector3 } from 'three';
import { clampToBox, clampToSphere, edge, soften } from '../../../shared/confine.js';
import { finite } from '../../../shared/finite.js';
import { CONFINE, FENCE, FENCE_STEP, MAX_FENCE_PLANES, PLANE } from '../../../shared/guide.js';
import type { ViewPose } from '../pose.js';
import type { Change } from './change.js';
import { load } from './words.js';

/** Metres of rounding. A plane stands further than this in front of its surface. */
const SLACK = 1e-6;

const normal = new Vector3();
const excess = new Vector3();
const inverse = new Quaternion();
/** How far the camera may move toward each plane. Negative if it must move away. */
const rooms = new Float64Array(MAX_FENCE_PLANES);
/** How far the near plane reaches toward each. */
const reaches = new Float64Array(MAX_FENCE_PLANES);

const bounds = { center: new Vector3(), radius: 0.5, min: new Vector3(), max: new Vector3(), softEdge: 0.5 };

export function confine(change: Change, words: Float64Array, at: number): void {
  const { position } = change;
  load(bounds.center, words, at + CONFINE.center).add(change.moveOf(words[at + CONFINE.centerMoves] | 0));
  load(bounds.min, words, at + CONFINE.min);
  load(bounds.max, words, at + CONFINE.max);
  bounds.radius = words[at + CONFINE.radius];
  bounds.softEdge = words[at + CONFINE.softEdge];
  position.add(load(excess, words, at + CONFINE.before));
  if (change.pan >= 0) {
    bounds.min.add(change.reach);
    bounds.max.sub(change.reach);
  }
  excess.x = excess.y = excess.z = 0;
  if (finite(bounds.radius)) clampToSphere(position, bounds, excess);
  clampToBox(position, bounds, excess);
  if (change.pan >= 0) change.takeBack!(change, words, excess);
  position.sub(load(excess, words, at + CONFINE.result));
}

/** Mirrors a node that keeps the camera within bounds. Its `excess` is how far out the camera would have been. */
export function fenceStep(change: Change, words: Float64Array, at: number): void {
  if (change.warped) return;
  const fence = at + FENCE_STEP.fence;
  for (let i = 0; i < words[fence + FENCE.count]; i++)
    rooms[i] = words[fence + FENCE.planes + i * PLANE.size + PLANE.room];
  const move = change.position.add(load(excess, words, at + FENCE_STEP.excess));
  if (words[at + FENCE_STEP.softEdge] > 0) {
    // Planes round a corner off otherwise than the node does, so only the difference that the move makes is used.
    softenWithin(move, words, at);
    softenWithin(excess, words, at);
    move.sub(excess);
  }
  keepWithin(move, words, fence);
}

function softenWithin(move: Vector3, words: Float64Array, at: number): void {
  const fence = at + FENCE_STEP.fence;
  edge.width = words[at + FENCE_STEP.softEdge];
  for (let i = 0; i < words[fence + FENCE.count]; i++) {
    const { x, y, z } = load(normal, words, fence + FENCE.planes + i * PLANE.size + PLANE.normal);
    edge.depth = edge.width - rooms[i] - (x * move.x + y * move.y + z * move.z);
    if (edge.depth <= 0) continue;
    soften();
    move.x += x * (edge.depth - edge.kept);
    move.y += y * (edge.depth - edge.kept);
    move.z += z * (edge.depth - edge.kept);
  }
}

/**
 * Cuts a move back to the free space round the evaluated pose, given the rotation and lens that the pose now has. In a gap
 * too narrow for the near plane, that is drawn in, as the worker would.
 */
export function keepClear(
  move: Vector3,
  rotation: Quaternion,
  pose: ViewPose,
  words: Float64Array,
  fence: number,
): void {
  if (isWellWithin(move, words, fence)) return;
  const near = pose.projection === 'perspective' ? pose.near : 0;
  const half = near * Math.tan((pose.fov * Math.PI) / 360);
  const halfHeight = half * (1 + Math.abs(pose.lensShift.y));
  const halfWidth = half * (1 + Math.abs(pose.lensShift.x)) * pose.aspect;
  inverse.copy(rotation).conjugate();
  for (let i = 0; i < words[fence + FENCE.count]; i++) {
    const plane = fence + FENCE.planes + i * PLANE.size;
    const { x, y, z } = load(normal, words, plane + PLANE.normal).applyQuaternion(inverse);
    reaches[i] = Math.max(Math.abs(x) * halfWidth + Math.abs(y) * halfHeight + z * near, 0);
    rooms[i] = Math.min(words[plane + PLANE.room], words[plane + PLANE.depth] - reaches[i]);
  }
  keepWithin(move, words, fence);

  const radius = Math.sqrt(near * near + halfHeight * halfHeight + halfWidth * halfWidth);
  const left = words[fence + FENCE.depth] - Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
  let fit = left < radius - SLACK && near > 0 ? left / radius : 1;
  for (let i = 0; i < words[fence + FENCE.count]; i++) {
    const plane = fence + FENCE.planes + i * PLANE.size;
    const { x, y, z } = load(normal, words, plane + PLANE.normal);
    const depth = words[plane + PLANE.depth] + x * move.x + y * move.y + z * move.z;
    if (depth < reaches[i] - SLACK && reaches[i] > 0) fit = Math.min(fit, depth / reaches[i]);
  }
  if (fit < 1) pose.near *= Math.max(fit, 1e-3);
}

/** Whether the move ends with the camera's whole clearance to spare, so that its rotation does not matter. */
function isWellWithin({ x, y, z }: Vector3, words: Float64Array, fence: number): boolean {
  const room = words[fence + FENCE.room];
  if (!(x * x + y * y + z * z < room * room)) return false;
  for (let i = 0; i < words[fence + FENCE.count]; i++) {
    const plane = fence + FENCE.planes + i * PLANE.size;
    const away =
      x * words[plane + PLANE.normal] + y * words[plane + PLANE.normal + 1] + z * words[plane + PLANE.normal + 2];
    if (words[plane + PLANE.room] <= 0 || words[plane + PLANE.room] + away <= 0) return false;
  }
  return true;
}

function keepWithin(move: Vector3, words: Float64Array, fence: number): void {
  const count = words[fence + FENCE.count] | 0;
  // Sliding along each plane in turn converges on a place inside them all.
  for (let pass = 0, slid = true; slid && pass < 4; pass++) {
    slid = false;
    for (let i = 0; i < count; i++) {
      const { x, y, z } = load(normal, words, fence + FENCE.planes + i * PLANE.size + PLANE.normal);
      const beyond = -(x * move.x + y * move.y + z * move.z) - rooms[i];
      if (beyond <= 1e-9) continue;
      move.x += x * beyond;
      move.y += y * beyond;
      move.z += z * beyond;
      slid = true;
    }
  }

  // The evaluated place is inside, so whatever is still out is mended by going less far from it.
  let share = Math.min(
    1,
    words[fence + FENCE.room] / Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z + 1e-30),
  );
  for (let i = 0; i < count; i++) {
    const { x, y, z } = load(normal, words, fence + FENCE.planes + i * PLANE.size + PLANE.normal);
    const toward = -(x * move.x + y * move.y + z * move.z);
    const room = Math.max(rooms[i], 0);
    if (toward > room + 1e-7) share = Math.min(share, room / toward);
  }
  move.x *= share;
  move.y *= share;
  move.z *= share;
}
