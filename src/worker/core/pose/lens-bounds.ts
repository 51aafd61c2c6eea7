import { LENS_BOUNDS } from '../../../../shared/pose-fields.js';

export { LENS_BOUNDS };

/** A far plane that is not beyond the near plane is put this many times as far off. */
export const LEAST_FAR_RATIO = 1.001;

/** Brings a lens within its bounds. A game's own node may have set it to anything. */
export function boundLens(lens: { fov: number; near: number; far: number; orthoHeight: number }): void {
  lens.fov = Math.min(Math.max(lens.fov, LENS_BOUNDS.fov.min), LENS_BOUNDS.fov.max);
  lens.near = Math.max(lens.near, LENS_BOUNDS.near.min);
  lens.orthoHeight = Math.max(lens.orthoHeight, LENS_BOUNDS.orthoHeight.min);
  if (lens.far <= lens.near) lens.far = lens.near * LEAST_FAR_RATIO;
}
