import { Quaternion, Vector3 } from 'three';
import { WITH_PIVOT, WITH_POINT, WITH_POSITION } from '../../../shared/guide.js';

const STILL = new Vector3();

/** What the missed frames have done to one camera, as far along its steps as they have run. */
export class Change {
  readonly position: Vector3 = new Vector3();
  readonly pivot: Vector3 = new Vector3();
  readonly point: Vector3 = new Vector3();
  /** In world axes: the new rotation is this one, after the old. */
  readonly turn: Quaternion = new Quaternion();
  /** Degrees of pitch that look input has added. */
  pitch = 0;
  /** The factor on the picture's height. */
  zoom = 1;
  /** How far the pivot now trails its goal. */
  readonly pivotLag: Vector3 = new Vector3();
  /** Seconds missed, this frame included. */
  elapsed = 0;
  /** The same on the camera's own clock, which may be stopped. */
  ownElapsed = 0;
  /** Whether a target teleported in this frame, and whether one has taken the camera along in any. */
  warping = false;
  warped = false;
  /** How a teleport turned the camera's anchor in this frame, in degrees about up and whole; and in all frames. */
  warpYaw = 0;
  /** From a mix on, every heading turns as the mixed pose's anchor did, by this much. NaN before one. */
  mixYaw = NaN;
  readonly warpTurn: Quaternion = new Quaternion();
  readonly carried: Quaternion = new Quaternion();
  /** Where the view's fence is in the guide, if it was built round this camera alone; else -1. */
  fence = -1;
  /** Where its steps start and end. */
  first = 0;
  end = 0;
  /** Whether it has a horizon. Then that is given for this frame, for the one before, and as it was evaluated. */
  tilted = false;
  readonly horizon: Quaternion = new Quaternion();
  readonly lastHorizon: Quaternion = new Quaternion();
  readonly firstHorizon: Quaternion = new Quaternion();
  /** Where the record of its `pan` is, or -1. Then how much a flat view has grown along each axis. */
  pan = -1;
  readonly reach: Vector3 = new Vector3();
  /** Set by that `pan`: takes off its free pivot what a `confine` has cut from the camera's move. */
  takeBack: ((change: Change, words: Float64Array, excess: Vector3) => void) | null = null;

  /** Every frame starts again from the evaluated pose. What carries over is in the steps. */
  beginFrame(): void {
    this.position.copy(this.pivot.copy(this.point.copy(STILL)));
    this.turn.identity();
    this.warpTurn.identity();
    this.pitch = this.warpYaw = 0;
    this.pan = -1;
    this.mixYaw = NaN;
    this.pivotLag.copy(STILL);
    this.zoom = 1;
    this.warping = this.tilted = false;
  }

  moveOf(movesWith: number): Vector3 {
    if (movesWith === WITH_POSITION) return this.position;
    return movesWith === WITH_PIVOT ? this.pivot : movesWith === WITH_POINT ? this.point : STILL;
  }
}
