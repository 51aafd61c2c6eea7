// The collision world as the engine sees it. Only types: the code comes with the nodes that need it.

import type { ColliderCall } from '../../../shared/colliders.js';
import type { Control } from '../../../shared/protocol.js';
import type { Resumable } from '../../../shared/words.js';
import type { World } from './authoring/world.js';
import type { Vector3 } from './math.js';
import type { Pose } from './pose/pose.js';
import type { Tick } from './tree/tick.js';
import type { Tree } from './tree/tree.js';

export interface WorldHost extends Pick<Control, 'stageGeometries' | 'stageCollider'>, Resumable {
  readonly queries: World;
  call(call: ColliderCall): void;
  /** Gives a dynamic collider the matrix at `words[at]`. */
  move(collider: number, words: Float64Array, at: number): void;
  createGuard(): ViewGuard;
}

/** What the world does for one view. */
export interface ViewGuard {
  /** Comes before the view's cameras tick. */
  begin(): void;
  /** Comes after them. What a trial tick finds in the way is then not reported. */
  end(): void;
  /** The last sweep, on the pose that is about to be published. */
  apply(pose: Pose, root: Tree, tick: Tick, cut: boolean): void;
  /** Keeps a pose clear that has been shaken since `apply` left it at `from`. */
  sweepFrom(from: Vector3, pose: Pose, tick: Tick): void;
  /** `finish` ends the frame, and returns its pairs of collider id and part if they have changed. */
  readonly occluders: Resumable & { finish(): number[] | null };
}
