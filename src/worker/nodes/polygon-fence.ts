import type { Path } from '../../../shared/definition.js';
import { FENCE, MAX_FENCE_PLANES, PLANE } from '../../../shared/guide.js';
import { Vector3 } from '../math.js';

const edge = new Vector3();
const away = new Vector3();
/** The distances of the edges in the fence so far, nearest first, and of the nearest that was left out. */
const distances = new Float64Array(MAX_FENCE_PLANES + 1);

/**
 * Writes a fence at `words[at]` for a camera inside a polygon: a plane for each of the nearest edges.
 *
 * @param mask 1 on the polygon's two axes, and 0 on the third.
 * @param reach How far the view reaches from the camera along each axis.
 */
export function writePolygonFence(
  { points }: Path,
  mask: Vector3,
  position: Vector3,
  reach: Vector3,
  words: Float64Array,
  at: number,
): void {
  // The third axis, pointing so that the polygon winds anticlockwise about it: its cross product with an edge points in.
  let nx = 0;
  let ny = 0;
  let nz = 0;
  for (let i = 0; i < points.length; i++) {
    take(away, points[i])
      .sub(position)
      .cross(take(edge, points[(i + 1) % points.length]).sub(position));
    nx += away.x * (1 - mask.x);
    ny += away.y * (1 - mask.y);
    nz += away.z * (1 - mask.z);
  }

  distances.fill(Infinity);
  for (let i = 0; i < points.length; i++) {
    take(away, points[i]);
    const { x, y, z } = take(edge, points[(i + 1) % points.length])
      .sub(away)
      .multiply(mask);
    const squared = x * x + y * y + z * z;
    if (squared === 0) continue;
    away.subVectors(position, away).multiply(mask);
    const share = Math.min(Math.max((away.x * x + away.y * y + away.z * z) / squared, 0), 1);
    away.x -= x * share;
    away.y -= y * share;
    away.z -= z * share;
    const distance = Math.sqrt(away.x * away.x + away.y * away.y + away.z * away.z);
    if (distance < 1e-7) {
      away.x = ny * z - nz * y;
      away.y = nz * x - nx * z;
      away.z = nx * y - ny * x;
    }
    const scale = 1 / Math.sqrt(away.x * away.x + away.y * away.y + away.z * away.z + 1e-300);

    let rank = MAX_FENCE_PLANES + 1;
    while (rank > 0 && distances[rank - 1] > distance) rank--;
    if (rank > MAX_FENCE_PLANES) continue;
    distances.copyWithin(rank + 1, rank)[rank] = distance;
    if (rank === MAX_FENCE_PLANES) continue;
    const plane = at + FENCE.planes + rank * PLANE.size;
    words.copyWithin(plane + PLANE.size, plane, at + FENCE.size - PLANE.size);
    words[plane + PLANE.normal] = away.x * scale;
    words[plane + PLANE.normal + 1] = away.y * scale;
    words[plane + PLANE.normal + 2] = away.z * scale;
    const taken = (Math.abs(away.x) * reach.x + Math.abs(away.y) * reach.y + Math.abs(away.z) * reach.z) * scale;
    words[plane + PLANE.room] = Math.max(distance - taken, 0);
  }

  let count = 0;
  while (count < MAX_FENCE_PLANES && distances[count] < Infinity) count++;
  const { x, y, z } = edge.multiplyVectors(reach, mask);
  words[at + FENCE.count] = count;
  words[at + FENCE.room] = Math.max(distances[MAX_FENCE_PLANES] - Math.sqrt(x * x + y * y + z * z), 0);
}

/** Not `fromArray`: once that has seen a plain array, it boxes the numbers that it reads from typed ones too. */
function take(out: Vector3, point: readonly number[]): Vector3 {
  out.x = point[0];
  out.y = point[1];
  out.z = point[2];
  return out;
}
