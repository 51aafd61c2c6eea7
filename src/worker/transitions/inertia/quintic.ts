// The curve along which an `inertialized` blend loses its offset from the target.

import type { Vec3 } from '../../../../shared/definition.js';

/** Below this, an offset has no direction. */
const NONE = 1e-9;

/**
 * Brings an offset and its velocity to rest along a quintic (Bollo, "Inertialization", GDC 2018), and writes what is
 * left of the offset to `out`.
 *
 * Along the offset, a velocity that would carry past zero shortens the time and starts braking at once, as in the
 * paper. Unlike the paper, a velocity away from zero or across the offset is kept, so that none is ever broken.
 */
export function decay(
  out: Vec3,
  offset: Vec3,
  velocity: Vec3,
  clock: { readonly elapsed: number; readonly duration: number },
): void {
  const { elapsed, duration } = clock;
  const { x, y, z } = offset;
  const x0 = Math.sqrt(x * x + y * y + z * z);
  const inverse = x0 > NONE ? 1 / x0 : 0;
  const v0 = (velocity.x * x + velocity.y * y + velocity.z * z) * inverse;

  const time = v0 < 0 ? Math.min(duration, (-5 * x0) / v0) : duration;
  const u = elapsed < time ? elapsed / time : 1;
  const braking = Math.max(0, -8 * v0 * time - 20 * x0);
  const along =
    (1 - u) * (1 - u) * (1 - u) * (x0 * (1 + 3 * u + 6 * u * u) + v0 * time * u * (1 + 3 * u) + (braking * u * u) / 2);

  const t = elapsed < duration ? elapsed / duration : 1;
  const across = (1 - t) * (1 - t) * (1 - t) * duration * t * (1 + 3 * t);
  const scale = (along - v0 * across) * inverse;
  out.x = x * scale + velocity.x * across;
  out.y = y * scale + velocity.y * across;
  out.z = z * scale + velocity.z * across;
}
