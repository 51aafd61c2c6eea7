// Keeps a view's pose out of the colliders when patches have moved it from where the tree put it.

import type { ViewGuard } from '../../core/world-host.js';
import { Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Tree } from '../../core/tree/tree.js';

const patched = { position: new Vector3(), pivot: new Vector3(), cleared: new Vector3() };
const swept = new Vector3();
const push = new Vector3();

/**
 * Runs the last sweep on the tree's place with the patched lens. The patches' move then slides along walls, as shake
 * does: a sweep that stopped would let a sideways lean jump in and out as the camera turns against one.
 */
export function sweepPatched(guard: ViewGuard, tree: Pose, pose: Pose, root: Tree, tick: Tick, cut: boolean): void {
  copyPlaces(patched, pose);
  copyPlaces(pose, tree);
  guard.apply(pose, root, tick, cut);
  patched.position.add(push.subVectors(swept.copy(pose.position), tree.position));
  copyPlaces(pose, patched);
  guard.sweepFrom(swept, pose, tick);
}

function copyPlaces(to: typeof patched, from: typeof patched): void {
  to.position.copy(from.position);
  to.pivot.copy(from.pivot);
  to.cleared.copy(from.cleared);
}
