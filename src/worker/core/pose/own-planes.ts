// Starts a pose from the clip planes of the game's own camera, and keeps track of whether a node has replaced them.
// `applyPose` needs to know, since it may meet a camera whose planes the engine has not heard of yet.

import { GAME_LENS } from '../../../../shared/game-lens.js';
import type { Pose } from './pose.js';

/** Gives a starting pose the planes of a `GAME_LENS` record, except one that the service's `lens` option has set. */
export function takeOwnPlanes(start: Pose, lens: Float64Array): void {
  if (start.ownNear > 0) start.near = lens[GAME_LENS.near];
  if (start.ownFar > 0) start.far = lens[GAME_LENS.far];
  start.spread = lens[GAME_LENS.spread];
}

/** Gives a starting pose a definition's `scale`, which sets the planes that the service's `lens` option has not. */
export function scaleStart(start: Pose, defaults: Pose, scale: number): void {
  if (scale !== 1 || start.givenExtras) start.extras.scale = scale;
  start.near = defaults.near * (defaults.ownNear > 0 ? scale : 1);
  start.far = defaults.far * (defaults.ownFar > 0 ? scale : 1);
  start.orthoHeight = defaults.orthoHeight * scale;
  start.ownNear = scale === 1 ? defaults.ownNear : 0;
  start.ownFar = scale === 1 ? defaults.ownFar : 0;
}

/** A plane that the nodes have moved, other than to hold a subject, is no longer the game's own. */
export function noteSetPlanes(pose: Pose, start: Pose): void {
  if (pose.near !== start.near && pose.near !== pose.mostNear) pose.ownNear = 0;
  if (pose.far !== start.far && pose.far !== pose.leastFar) pose.ownFar = 0;
}
