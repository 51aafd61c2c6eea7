// Keeps the camera's near plane out of walls, so that the picture never shows what is behind one.

import { Probe } from '../../core/authoring/world.js';
import { Quaternion, RADIANS, UNSET, Vector3 } from '../../core/math.js';
import { extrasOf } from '../../core/pose/extras.js';
import type { Pose } from '../../core/pose/pose.js';
import { aimProbe } from './push-in.js';
import { COPLANAR, type Queries } from './queries.js';
import { MAX_PLANES } from './search.js';
import { units } from './units.js';

/** Metres kept between the near plane and a surface. */
export const MARGIN = 1e-3;

/** From the eye to the near plane's furthest corner, and the radius that holds all four clear. */
export const nearPlane = { x: UNSET, y: UNSET, z: UNSET, radius: UNSET };

/** The last field of view, and the tangent of half of it. */
const lens = { fov: NaN, slope: NaN };

/** Sets `nearPlane`. An orthographic one is as wide as the view, and no boom could keep it clear; it counts as a point. */
export function measureNearPlane(pose: Pose, view: { readonly aspect: number }): typeof nearPlane {
  const z = (nearPlane.z = pose.projection === 'perspective' ? pose.near : 0);
  if (pose.fov !== lens.fov) lens.slope = Math.tan(((lens.fov = pose.fov) * RADIANS) / 2);
  const extras = pose.givenExtras;
  const half = z * lens.slope * pose.spread;
  const y = (nearPlane.y = extras ? half * (1 + Math.abs(extras.shiftY)) : half);
  const x = (nearPlane.x = (extras ? half * (1 + Math.abs(extras.shiftX)) : half) * view.aspect);
  units.metre = extrasOf(pose).scale;
  nearPlane.radius = Math.sqrt(x * x + y * y + z * z) + MARGIN * units.metre;
  return nearPlane;
}

/** How often the camera is moved before the near plane is drawn in, and how many passes look for each move. */
const MOST_SHIFTS = 3;
const MOST_PASSES = 16;

const probe = new Probe();
const shift = new Vector3();
const normal = new Vector3();
const inverse = new Quaternion();
/** For each contact, how far the near plane reaches toward it. */
const reaches = new Float64Array(MAX_PLANES);

/**
 * For a camera that is nearer to a surface than its radius, because its pivot is: moves it just enough to get the near
 * plane out. In a gap too narrow for that, the near plane is drawn in instead. Call `measureNearPlane` first.
 */
export function clearNearPlane(pose: Pose, world: Queries): void {
  const { search } = world;
  const planes = search.planes;
  aimProbe(probe, pose).radius = nearPlane.radius;
  inverse.copy(pose.quaternion).conjugate();
  for (let round = 0; ; round++) {
    probe.from.copy(pose.position);
    world.findContacts(probe);
    let fit = 1;
    for (let i = 0; i < search.planeCount; i++) {
      const { x, y, z } = normal.fromArray(planes, i * 4).applyQuaternion(inverse);
      reaches[i] = Math.max(0, Math.abs(x) * nearPlane.x + Math.abs(y) * nearPlane.y + z * nearPlane.z);
      fit = Math.min(fit, (planes[i * 4 + 3] + COPLANAR) / (reaches[i] + (MARGIN * units.metre) / 2));
    }
    if (fit === 1) return;
    if (round === MOST_SHIFTS || !findShift(planes, search.planeCount)) {
      pose.mostNear = pose.near *= Math.max(fit, 1e-3);
      return;
    }
    pose.position.add(shift);
  }
}

/** Finds `shift` by projecting onto each contact's half-space in turn. Returns false if they leave no room. */
function findShift(planes: Float64Array, count: number): boolean {
  shift.x = shift.y = shift.z = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let moved = false;
    for (let i = 0; i < count; i++) {
      const { x, y, z } = normal.fromArray(planes, i * 4);
      const lacking = reaches[i] + MARGIN * units.metre - (planes[i * 4 + 3] + x * shift.x + y * shift.y + z * shift.z);
      if (lacking < (MARGIN * units.metre) / 4) continue;
      shift.x += x * lacking;
      shift.y += y * lacking;
      shift.z += z * lacking;
      moved = true;
    }
    // A longer way could cross a surface that was too far off to be a contact.
    if (!moved)
      return shift.x * shift.x + shift.y * shift.y + shift.z * shift.z < nearPlane.radius * nearPlane.radius * 4;
  }
  return false;
}
