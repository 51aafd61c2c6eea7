import { POINTER } from '../../../shared/pointer.js';
import * as R from '../../../shared/records.js';
import type { Occluder } from '../features/collision/api.js';
import type { CameraView } from '../api.js';
import type { Core } from './core.js';
import { CutFlag } from './pose/cut-flag.js';
import type { FrameLog } from './link/frame-log.js';
import { carryAlong } from './pose/missed-frame.js';
import { PointerState } from './pointer-state.js';
import { PoseExtras } from './pose/pose-extras.js';
import { decodePose, ViewPose } from './pose/pose.js';
import { RestWatch } from './pose/rest-watch.js';

/** What one view has to send with the next frame, and the pose that came back for it. */
export class ViewState {
  readonly id: number;
  readonly owner: CameraView;
  readonly pose: ViewPose = new ViewPose();
  removed = false;
  occluders: readonly Occluder[] = [];
  /** Degrees of look input since the last `submit`. */
  yaw = 0;
  pitch = 0;
  readonly pointer: PointerState = new PointerState();
  /** The aspect to send; 0 if it has not changed. */
  aspect = 0;
  /** The last aspect that the game gave, or 0. A restore keeps it. */
  viewport = 0;
  /** Where its record was in the last result that had one. */
  #at: number = R.RESULT_HEADER;
  readonly #extras = new PoseExtras(this.pose);
  readonly #rest = new RestWatch();
  /** The last frame that carried input. */
  #steeredAt = 0;
  readonly #cut = new CutFlag();

  constructor(id: number, owner: CameraView) {
    this.id = id;
    this.owner = owner;
  }

  /** Adds the input to the open packet. */
  write(log: FrameLog): void {
    this.pose.cut = false;
    this.#cut.noteSubmit();
    if (this.#hasInput()) this.#steeredAt = log.frame;
    if (this.yaw !== 0 || this.pitch !== 0) {
      const at = log.command(R.OP_LOOK, this.id, 0, 2);
      log.words.data[at] = this.yaw;
      log.words.data[at + 1] = this.pitch;
      this.yaw = this.pitch = 0;
    }
    if (this.pointer.due) this.pointer.write(log, this.id);
    if (this.aspect !== 0) {
      const at = log.command(R.OP_ASPECT, this.id, 0, 1);
      log.words.data[at] = this.aspect;
      this.aspect = 0;
    }
  }

  noteRestore(result: Float64Array): void {
    if (this.#locate(result)) this.#cut.noteRestore(result[this.#at + R.VIEW_CUTS] | 0);
  }

  /** Rewrites the whole pose, so that what the game did to it since the last `read` does not pile up. */
  read(core: Core, maxWaitMs: number): ViewPose {
    const { pose } = this;
    const { link, origin } = core;
    const result = link.result;
    pose.frame = result[R.RESULT_FRAME] | 0;
    if (pose.frame < core.frame) core.meter.noteLate(core.frame);
    this.#extras.name(core.types.channels);
    pose.atRest = false;
    const located = this.#locate(result);
    pose.cut = this.#cut.read(located ? result[this.#at + R.VIEW_CUTS] | 0 : 0, pose.frame, maxWaitMs);
    if (!located) return pose;
    decodePose(pose, result, this.#at);
    const hasExtras = this.#extras.decode(result, this.#at);
    if (pose.frame < core.frame && carryAlong(pose, result, this.#at, core.targets)) pose.cut = true;
    // In the engine's world, so that the grid stays put when the origin shifts.
    if (hasExtras) this.#extras.snap(result, this.#at);
    if (origin.shifted) {
      pose.position.x -= origin.x;
      pose.position.y -= origin.y;
      pose.position.z -= origin.z;
    }
    const spell = result[this.#at + R.VIEW_REST] | 0;
    if (spell !== 0 && this.#rest.holds(pose, spell, core.frame)) {
      const { stirredAt, movedAt } = link.log;
      pose.atRest = pose.frame > Math.max(this.#steeredAt, stirredAt) && pose.frame >= movedAt && !this.#hasInput();
    }
    return pose;
  }

  /** Whether the next frame has input. A cursor that only hovers is none. */
  #hasInput(): boolean {
    if (this.yaw !== 0 || this.pitch !== 0 || (this.aspect !== 0 && this.aspect !== this.pose.aspect)) return true;
    const { due, words } = this.pointer;
    if (!due) return false;
    const dragged = words[POINTER.from] !== words[POINTER.to] || words[POINTER.from + 1] !== words[POINTER.to + 1];
    return dragged || words[POINTER.pan] !== 0 || words[POINTER.pan + 1] !== 0 || words[POINTER.zoom] !== 0;
  }

  /** Finds its record. A view that is new or removed has none. */
  #locate(result: Float64Array): boolean {
    for (let i = 0, at = R.RESULT_HEADER; i < result[R.RESULT_VIEWS]; i++, at += R.VIEW_WORDS) {
      if (result[at + R.VIEW_ID] !== this.id) continue;
      this.#at = at;
      return true;
    }
    return false;
  }
}
