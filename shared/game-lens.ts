// What the engine is told of the three.js camera that draws a view, so that it reckons with the picture as it is drawn.

import { fields } from './fields.js';
import { DEFAULT_LENS } from './pose-fields.js';

/**
 * The payload of `OP_LENS`. `near` and `far` are the camera's own clip planes. `spread` is how many times wider than the
 * pose's picture the camera's zoom and offsets make it, and at least 1. `headset` is 1 while a WebXR session presents.
 */
export const GAME_LENS = fields({ near: 1, far: 1, spread: 1, headset: 1 });

/** That record, for a view whose pose has not been applied to a camera. */
export function defaultGameLens(): Float64Array {
  return Float64Array.of(DEFAULT_LENS.near, DEFAULT_LENS.far, 1, 0);
}

/** Whether a stored record is one that the main thread could have sent. */
export function isGameLens([near, far, spread]: Iterable<number>): boolean {
  return near > 0 && far > 0 && spread >= 1;
}
