// Applies a pose's lens shift to a three.js camera, whose nearest equivalent is the view offset.

import type { OrthographicCamera, PerspectiveCamera } from 'three';
import type { CameraPose } from '../core/api/pose.js';

type Lensed = PerspectiveCamera | OrthographicCamera;

/**
 * The height that a view offset is measured in. Any would do, but three.js's anti-aliasing passes add their jitter to
 * the offset as if it were in pixels.
 */
const FULL_HEIGHT = 1080;

/** A view offset, as three.js keeps it. */
class Offset {
  enabled = false;
  fullWidth = 1;
  fullHeight = 1;
  offsetX = 0;
  offsetY = 0;
  width = 1;
  height = 1;
}

/** For each camera that has been shifted: the game's own view offset, and the one that was last written over it. */
const offsets = new WeakMap<Lensed, { own: Offset; written: Offset }>();
const next = new Offset();

/**
 * Puts the pose's lens shift into the camera's view offset, on top of any that the game has set, and takes it out again when
 * the shift ends. Returns whether the projection has changed.
 */
export function shiftLens({ lensShift, aspect }: CameraPose, camera: Lensed): boolean {
  // A pose that a game has put together itself may have none.
  const shifts = lensShift !== undefined && (lensShift.x !== 0 || lensShift.y !== 0);
  if (!shifts && !camera.view) return false;
  let kept = offsets.get(camera);
  if (!shifts && !kept?.written.enabled) return false;
  if (!kept) offsets.set(camera, (kept = { own: new Offset(), written: new Offset() }));
  const { own, written } = kept;
  const view = (camera.view ??= new Offset());
  // An offset that differs from the one written last time was set by the game.
  if (!written.enabled || !same(view, written)) copy(own, view);

  copy(next, own);
  if (shifts) {
    if (!own.enabled) {
      next.enabled = true;
      next.fullWidth = next.width = FULL_HEIGHT * aspect;
      next.fullHeight = next.height = FULL_HEIGHT;
      next.offsetX = next.offsetY = 0;
    }
    next.offsetX += (lensShift.x * next.fullWidth) / 2;
    next.offsetY -= (lensShift.y * next.fullHeight) / 2;
  }
  copy(written, next);
  written.enabled = shifts;
  if (same(view, next)) return false;
  copy(view, next);
  return true;
}

function same(a: Offset, b: Offset): boolean {
  const sized =
    a.fullWidth === b.fullWidth && a.fullHeight === b.fullHeight && a.width === b.width && a.height === b.height;
  return sized && a.enabled === b.enabled && a.offsetX === b.offsetX && a.offsetY === b.offsetY;
}

function copy(to: Offset, from: Offset): void {
  to.enabled = from.enabled;
  to.fullWidth = from.fullWidth;
  to.fullHeight = from.fullHeight;
  to.offsetX = from.offsetX;
  to.offsetY = from.offsetY;
  to.width = from.width;
  to.height = from.height;
}
