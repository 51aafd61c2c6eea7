import type { Probe, World } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';

const crease = new Vector3();

/**
 * Moves a probe's sphere from `from` toward `to`, and slides it along what it meets. It ends at `probe.position`, and
 * `from` and `to` are overwritten.
 */
export function slide(probe: Probe, world: World): void {
  if (!world.sweep(probe)) return;
  const { from, to, normal, position } = probe;
  const depth = (position.x - to.x) * normal.x + (position.y - to.y) * normal.y + (position.z - to.z) * normal.z;
  from.copy(position);
  to.x += normal.x * depth;
  to.y += normal.y * depth;
  to.z += normal.z * depth;
  crease.copy(normal);
  if (!world.sweep(probe)) return;
  // In a corner, what is left runs along the line where the two surfaces meet.
  const { x, y, z } = crease.cross(normal);
  const size = x * x + y * y + z * z;
  if (size <= 1e-4) return;
  const along = ((to.x - position.x) * x + (to.y - position.y) * y + (to.z - position.z) * z) / size;
  from.copy(position);
  to.x = from.x + x * along;
  to.y = from.y + y * along;
  to.z = from.z + z * along;
  world.sweep(probe);
}
