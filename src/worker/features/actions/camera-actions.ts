import type { Frame } from '../../core/authoring/define-node.js';
import type { Pose } from '../../core/pose/pose.js';
import type { CameraExtension } from '../../core/tree/camera.js';
import type { Action } from './action.js';

/** Steers one camera by its actions, before its nodes run. */
export class CameraActions implements CameraExtension {
  /** Oldest first. */
  actions: Action[] = [];

  get turning(): boolean {
    for (let i = 0; i < this.actions.length; i++) if (!this.actions[i].moves) return true;
    return false;
  }

  /** An action needs the heading and the pose that a first tick makes. */
  get needsPose(): boolean {
    return this.actions.length > 0;
  }

  beforeNodes(frame: Frame, start: Pose): void {
    const { actions } = this;
    const { dragging, pan } = frame.input;
    for (let i = 0; i < actions.length; i++) {
      // The ground must stay under the player's finger.
      if (actions[i].moves && (dragging || pan.x !== 0 || pan.y !== 0) && actions[i].fadeIn > 0) actions[i].exit();
      actions[i].steer(frame, start);
      actions[i].advance(frame, actions);
    }
  }
}
