// Puts the pose that the game reads on whole pixels, for the `pixelSnap` node. The worker never sees the snapped place.

import { Quaternion, Vector3 } from 'three';
import { finite } from '../../../../shared/finite.js';
import type { ViewPose } from './pose.js';

/** The most pixels of the screen to one of the art, for which a view is known to be drawn at a whole zoom. */
const MAX_ZOOM = 16;
/** A bias in pixels. A camera often rests exactly between two, where rounding error must not tip it to and fro. */
const TIE = 1e-4;

const axis = new Vector3();
const rotation = new Quaternion();

/** Moves the pose to the nearest whole pixel along its own right and up. `words[at]` is the pixels in a metre. */
export function snapToPixels(pose: ViewPose, words: Float64Array, at: number): void {
  const scale = words[at];
  if (scale <= 0) return;
  const { position, snapRemainder } = pose;
  const high = pose.orthoHeight * scale;
  const wide = high * pose.aspect;
  // The middle of a screen with an odd number of pixels is the middle of one, so the grid lies half of one over.
  let zoom = pose.projection === 'orthographic' ? 1 : MAX_ZOOM + 1;
  for (; zoom <= MAX_ZOOM; zoom++) {
    if (Math.abs(Math.round(high * zoom) - high * zoom) + Math.abs(Math.round(wide * zoom) - wide * zoom) < 1e-6) break;
  }
  rotation.copy(pose.quaternion);
  for (let i = 0; i < 2; i++) {
    const { x, y, z } = axis.set(1 - i, i, 0).applyQuaternion(rotation);
    const along = position.x * x + position.y * y + position.z * z;
    const over = zoom > MAX_ZOOM ? 0 : (Math.round((i ? high : wide) * zoom) % 2) / (2 * zoom);
    const pixels = Math.round(along * scale - over + TIE) + over;
    const snapped = pixels / scale;
    if (!finite(2 * snapped)) return;
    // Taking off the whole distance, rather than the remainder, lands exactly on the grid along a world axis.
    position.x = position.x - x * along + x * snapped;
    position.y = position.y - y * along + y * snapped;
    position.z = position.z - z * along + z * snapped;
    if (i === 0) snapRemainder.x = along * scale - pixels;
    else snapRemainder.y = along * scale - pixels;
  }
}
