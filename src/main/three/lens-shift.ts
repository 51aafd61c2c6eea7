// Applies a pose's lens shift to a three.js camera, whose nearest equivalent is the view offset.

import type { CameraPose } from '../core/api/pose.js';

type Lensed = { view: Offset | null };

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

const next = new Offset();

/** The lens shift of one camera. */
export class LensShift {
  /** The game's own view offset, and the one that was last written over it. */
  readonly #own = new Offset();
  readonly #written = new Offset();

  /** The view offset that the game has set, if any. One that differs from the one written last time is the game's. */
  ownOffset({ view }: Lensed): Readonly<Offset> | null {
    return view && this.#written.enabled && same(view, this.#written) ? this.#own : view;
  }

  /**
   * Puts the pose's lens shift into the camera's view offset, on top of any that the game has set, and takes it out again
   * when the shift ends. Returns whether the projection has changed.
   */
  apply({ lensShift }: CameraPose, aspect: { readonly drawn: number }, camera: Lensed): boolean {
    const own = this.#own;
    const written = this.#written;
    // A pose that a game has put together itself may have none.
    const shifts = lensShift !== undefined && (lensShift.x !== 0 || lensShift.y !== 0);
    if (!shifts && !written.enabled) return false;
    const view = (camera.view ??= new Offset());
    copy(own, this.ownOffset(camera)!);

    copy(next, own);
    if (shifts) {
      if (!own.enabled) {
        next.enabled = true;
        next.fullWidth = next.width = FULL_HEIGHT * aspect.drawn;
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
