import type { Frame } from '../../core/authoring/define-node.js';
import type { Pose } from '../../core/pose/pose.js';
import type { CameraExtension } from '../../core/tree/camera.js';
import type { Action } from './action.js';
import { TripAction } from './trip-action.js';

/** Steers one camera by its actions, before its nodes run. */
export class CameraActions implements CameraExtension {
  /** Oldest first. */
  actions: Action[] = [];
  /** Those of them that are trips. */
  trips: TripAction[] = [];

  get turning(): boolean {
    for (let i = 0; i < this.actions.length; i++) if (!this.actions[i].moves) return true;
    return false;
  }

  /** An action needs the heading and the pose that a first tick makes. */
  get needsPose(): boolean {
    return this.actions.length > 0;
  }

  add(action: Action): void {
    this.actions.push(action);
    if (action instanceof TripAction) this.trips.push(action);
  }

  remove(action: Action): void {
    this.actions = this.actions.filter((each) => each !== action);
    this.trips = this.trips.filter((each) => each !== action);
  }

  noteSet(input: string): void {
    for (let i = 0; i < this.actions.length; i++) this.actions[i].yieldInput(input);
  }

  beforeNodes(frame: Frame, start: Pose): void {
    const { actions } = this;
    const { dragging, pan } = frame.input;
    frame.cutting = false;
    for (let i = 0; i < actions.length; i++) {
      frame.cutting ||= actions[i].cuts;
      // The ground must stay under the player's finger.
      if (actions[i].moves && (dragging || pan.x !== 0 || pan.y !== 0) && actions[i].fadeIn > 0) actions[i].exit();
      actions[i].steer(frame, start);
      if (!(actions[i] instanceof TripAction)) actions[i].advance(frame, actions);
    }
  }

  /** A trip ends only now, because the nodes make part of its move. */
  afterNodes(pose: Pose, frame: Frame): void {
    const { trips } = this;
    pose.cut ||= frame.cutting;
    frame.cutting = false;
    for (let i = 0; i < trips.length; i++) trips[i].advance(frame, this.actions);
  }
}
