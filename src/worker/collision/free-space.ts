import { FENCE, MAX_FENCE_PLANES, PLANE } from '../../../shared/guide.js';
import { Probe } from '../authoring/world.js';
import { Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';
import type { Collider } from './collider.js';
import { measureNearPlane } from './near-plane.js';
import { aimProbe } from './push-in.js';
import { COPLANAR, type Queries } from './queries.js';

/** Metres beyond the far side of the boom's reach: two late frames at 240 m/s. */
const EXTRA_REACH = 8;

/** Metres beyond the clearance within which a surface is found exactly. Further off, by this share less will do. */
const EXACT_WITHIN = 0.5;
const LEEWAY = 0.25;

const probe = new Probe();
const touched = new Vector3();
const row = new Vector3();
const column = new Vector3();

/**
 * Writes a fence round the pose: planes that hide the nearest surfaces, and the distance to whatever they do not hide.
 *
 * Each plane hides a little more than lies behind it, so that one will do for a stretch of uneven ground. Close up, that
 * is only what the clearance has to spare over the near plane, so a camera slides along a flat wall exactly.
 */
export function writeFence(
  pose: Pose,
  view: { readonly aspect: number },
  world: Queries,
  words: Float64Array,
  at: number,
): void {
  const { search } = world;
  const { clearance, position, pivot } = pose;
  const spare = Math.max(clearance - measureNearPlane(pose, view).radius, COPLANAR);
  const x = position.x - pivot.x;
  const y = position.y - pivot.y;
  const z = position.z - pivot.z;
  const reach = 2 * Math.sqrt(x * x + y * y + z * z) + clearance + EXTRA_REACH;
  aimProbe(probe, pose).from.copy(position);
  search.exactWithin = clearance + EXACT_WITHIN;
  search.leeway = LEEWAY;

  for (search.planeCount = 0; ; search.planeCount++) {
    search.radius = reach;
    const found = world.findNext(probe);
    const far = LEEWAY * Math.max(search.radius - search.exactWithin, 0);
    if (!found || search.planeCount === MAX_FENCE_PLANES) {
      words[at + FENCE.room] = Math.max(search.radius - far - clearance + spare - COPLANAR, 0);
      words[at + FENCE.depth] = search.radius - far - COPLANAR;
      break;
    }
    // The triangle found may not be the very nearest, but on a flat surface its face is the same plane.
    const { point, face, side } = search;
    const height = -(face.x * point.x + face.y * point.y + face.z * point.z);
    const flat = far > 0 && Math.abs(height) >= search.radius - far;
    const normal = !flat ? side : height < 0 ? face.negate() : face;
    const distance = flat ? Math.abs(height) : search.radius;
    const lost = LEEWAY * Math.max(distance - search.exactWithin, 0);
    const depth = Math.max(distance - lost - spare, Math.min(distance - COPLANAR, clearance - spare));

    const plane = at + FENCE.planes + search.planeCount * PLANE.size;
    normal.toArray(search.planes, search.planeCount * 4);
    search.planes[search.planeCount * 4 + 3] = depth;
    normal.toArray(words, plane + PLANE.normal);
    words[plane + PLANE.room] = Math.max(distance - lost - clearance, 0);
    words[plane + PLANE.depth] = depth;
    const mover = world.colliders.moving.members.get(search.collider);
    words[plane + PLANE.collider] = mover ? mover.id : 0;
    if (!mover) continue;
    touched.addVectors(position, point);
    words[plane + PLANE.level] = normal.x * touched.x + normal.y * touched.y + normal.z * touched.z;
    writeTouched(mover, words, plane + PLANE.point);
  }
  words[at + FENCE.count] = search.planeCount;
  search.leeway = 0;
}

/** Writes `touched` in the collider's own frame. Each row of the inverse is the cross product of the other two columns. */
function writeTouched({ matrix }: Collider, words: Float64Array, at: number): void {
  const { x, y, z } = touched.sub(column.fromArray(matrix, 9));
  for (let i = 0; i < 9; i += 3) {
    row.fromArray(matrix, (i + 3) % 9).cross(column.fromArray(matrix, (i + 6) % 9));
    const volume = row.x * matrix[i] + row.y * matrix[i + 1] + row.z * matrix[i + 2];
    words[at + i / 3] = (row.x * x + row.y * y + row.z * z) / volume;
  }
}
