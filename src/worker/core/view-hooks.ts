// The hooks by which a feature takes part in one view.

import type { CallHandlers } from '../../../shared/calls.js';
import type { Resumable } from '../../../shared/words.js';
import type { Vector3 } from './math.js';
import type { Pose } from './pose/pose.js';
import type { LoadedView } from './state/loaded-view.js';
import type { Stored } from './state/stored-fields.js';
import type { Camera } from './tree/camera.js';
import type { Context } from './tree/context.js';
import type { Tree } from './tree/tree.js';

/**
 * The stages of a view's frame, in their order. They run only once the feature has called `view.enable`, so a frame pays
 * nothing for a feature that the game does not use. None of them may allocate in a steady frame.
 */
export interface FrameHooks {
  /** May start cameras. `tick.dt` is not set yet, because it depends on the top context. */
  chooseCameras?(): void;
  beforeTree?(): void;
  /** These three run on `view.output`, which begins as a copy of the tree's pose. The lens is bounded after the first. */
  adjustPose?(root: Tree): void;
  constrainPose?(root: Tree, treePose: Pose, cut: boolean): void;
  finishPose?(): void;
  /** Comes before finished blends are dropped. It may pop a context. */
  afterTree?(): void;
  /** Comes once cameras and blends that are over have been ended. */
  settle?(): void;
  /** Comes last, when the pose is final and the frame's input is still there. It may evaluate the view's `cover`. */
  afterFrame?(): void;
  /** Adds watch records to a result, and returns where they end. */
  writeWatches?(words: Float64Array, at: number): number;
}

/** What a feature's `save` gets. Stored things refer to cameras and contexts by their places in these lists. */
export interface SavingView {
  readonly cameras: readonly Camera[];
  readonly contexts: readonly Context[];
  /** The ids of the targets that the stored state needs. */
  readonly usedTargets: Set<number>;
  /** Stores a camera that runs outside the tree. */
  saveCamera(camera: Camera): Stored;
}

/** With `capture` and `resume`, a feature keeps what a restart needs and a snapshot leaves out. */
export interface ViewHooks extends FrameHooks, Partial<Resumable> {
  readonly calls?: CallHandlers;
  /** Cameras that it runs outside the tree. Teleports carry them along. */
  readonly cameras?: readonly Camera[];
  /** Comes before a call that acts on the stack or on a camera. */
  beforeChange?(): void;
  /** A later stage has moved `view.output` from a place that was clear of the colliders. */
  keepClear?(from: Vector3): void;
  /** A live `define` has given some cameras another type. */
  retyped?(): void;
  /** A `redefine` has put other settings in force. */
  redefined?(): void;
  /** Returns keys to add to the answer of `inspect`. */
  inspect?(): object;
  /** Returns keys to add to what an open inspector is told of the view. */
  report?(): object;
  /** Returns keys to add to the stored view. Snapshots, recordings and restarts all use this and `load`. */
  save?(saving: SavingView): Stored;
  /** Reads and checks its keys. If it has something running to replace, it returns the function that does so. */
  load?(loaded: LoadedView): (() => void) | void;
  /** The view is being removed. */
  end?(): void;
}
