// A view's link to the three.js camera that draws it. `applyPose` reports the camera's own lens here, and the view sends
// what has changed with its next frame. The engine's answer says which parts of the pose's lens are still that camera's.

import { defaultGameLens, GAME_LENS } from '../../../../shared/game-lens.js';
import { OP_ASPECT, OP_LENS } from '../../../../shared/packets.js';
import { POSE_AT } from '../../../../shared/pose-fields.js';
import { VIEW_OWN_PLANES, VIEW_POSE } from '../../../../shared/records.js';
import type { FrameLog } from '../link/frame-log.js';

/** One clip plane of the pose that was last read. */
export class PosePlane {
  /** The share of it that no definition has set. */
  share = NaN;
  /** The game's own plane, as the engine knew it. */
  known = NaN;
  /** How far in a near plane must be to hold the subject, or how far out a far plane; 0 if nothing asks. */
  limit = NaN;
}

export class ViewLens {
  readonly near: PosePlane = new PosePlane();
  readonly far: PosePlane = new PosePlane();
  /** The last aspect from `setViewport`, and the last one of a camera; 0 if there has been none. */
  viewport = 0;
  ownAspect = 0;
  /** Whether a frame has carried an aspect from `setViewport`. Until then, each camera keeps its own. */
  setsAspect = false;
  /** The aspect that was last sent; 0 if it is to be sent again. */
  sentAspect = 0;
  /** The `GAME_LENS` record that was last sent, or null. */
  sent: Float64Array | null = null;
  readonly #next = defaultGameLens();
  /** Whether a camera has been reported since the last frame. */
  #reported = false;

  /** The aspect that the next frame is to have, or 0 if nobody has given one. A restore keeps it. */
  get aspect(): number {
    return this.viewport || this.ownAspect;
  }

  /** Takes a camera's `GAME_LENS` record. Of several cameras in one frame, the greatest of each number counts. */
  report(lens: Float64Array): void {
    const next = this.#next;
    for (let i = 0; i < GAME_LENS.size; i++) next[i] = this.#reported ? Math.max(next[i], lens[i]) : lens[i];
    this.#reported = true;
  }

  /** Adds what has changed to the open packet. */
  write(log: FrameLog, view: number): void {
    this.setsAspect = this.viewport !== 0;
    if (this.aspect !== this.sentAspect) {
      const at = log.command(OP_ASPECT, view, 0, 1);
      log.words.data[at] = this.sentAspect = this.aspect;
    }
    if (!this.#reported) return;
    this.#reported = false;
    let changed = false;
    for (let i = 0; i < GAME_LENS.size; i++) changed ||= !this.sent || this.sent[i] !== this.#next[i];
    if (!changed) return;
    (this.sent ??= defaultGameLens()).set(this.#next);
    log.wordsCommand(OP_LENS, view, 0, this.#next, GAME_LENS.size);
  }

  /** Fills the planes from the view's record at `words[at]`. */
  decode(words: Float64Array, at: number): void {
    const { near, far } = this;
    near.known = words[at + VIEW_OWN_PLANES];
    far.known = words[at + VIEW_OWN_PLANES + 1];
    near.share = words[at + VIEW_POSE + POSE_AT.ownNear];
    far.share = words[at + VIEW_POSE + POSE_AT.ownFar];
    near.limit = words[at + VIEW_POSE + POSE_AT.mostNear];
    far.limit = words[at + VIEW_POSE + POSE_AT.leastFar];
  }
}
