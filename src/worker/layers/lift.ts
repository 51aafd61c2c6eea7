import type { ViewGuard } from '../engine/world-host.js';
import { Quaternion, Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';
import type { Tick } from '../tree/tick.js';
import type { Tree } from '../tree/tree.js';

const patched = { position: new Vector3(), pivot: new Vector3(), cleared: new Vector3() };
const swept = new Vector3();

/** What the patches have done to a view's place and rotation in this frame. */
export class Lift {
  /** The move that was made, and the rest of the one asked for, which a collider stopped. */
  readonly move: Vector3 = new Vector3();
  readonly blocked: Vector3 = new Vector3();
  /** In the camera's own frame. */
  readonly turn: Quaternion = new Quaternion();

  measure(tree: Pose, pose: Pose): void {
    this.move.subVectors(pose.position, tree.position);
    this.blocked.x = this.blocked.y = this.blocked.z = 0;
    this.turn.copy(tree.quaternion).conjugate().multiply(pose.quaternion);
  }

  /**
   * The last sweep, on the tree's place with the patched lens. The patches' move then slides along walls, as shake does:
   * a sweep that stopped would let a sideways lean jump in and out as the camera turns against one.
   */
  sweep(guard: ViewGuard, tree: Pose, pose: Pose, root: Tree, tick: Tick, cut: boolean): void {
    if (pose.position.equals(tree.position)) return guard.apply(pose, root, tick, cut);
    copyPlaces(patched, pose);
    copyPlaces(pose, tree);
    guard.apply(pose, root, tick, cut);
    patched.position.add(this.move.subVectors(swept.copy(pose.position), tree.position));
    copyPlaces(pose, patched);
    guard.sweepFrom(swept, pose, tick);
    this.move.subVectors(pose.position, swept);
    this.blocked.subVectors(patched.position, pose.position);
  }
}

function copyPlaces(to: typeof patched, from: typeof patched): void {
  to.position.copy(from.position);
  to.pivot.copy(from.pivot);
  to.cleared.copy(from.cleared);
}
