import { OP_LOOK } from '../../../shared/packets.js';
import type { Channels } from '../../../shared/protocol.js';
import { ViewRecord } from '../../../shared/records.js';
import type { Lifespan } from './lifespan.js';
import type { FrameLog } from './link/frame-log.js';
import type { Link } from './link/link.js';
import { PointerState } from './pointer-state.js';
import { CutFlag } from './pose/cut-flag.js';
import { carryAlong } from './pose/missed-frame.js';
import { PoseExtras } from './pose/pose-extras.js';
import { decodePose, LENS, ViewPose } from './pose/pose.js';
import { RestWatch } from './pose/rest-watch.js';
import type { ViewLens } from './pose/view-lens.js';
import type { Targets } from './targets.js';

/** What a view needs of its service. */
interface ServiceParts {
  readonly lifespan: Lifespan;
  readonly link: Link;
  readonly targets: Targets;
  readonly types: { readonly channels: Channels };
}

/** What one view has to send with the next frame, and the pose that came back for it. */
export class ViewState {
  readonly id: number;
  /** The object that the game holds. */
  readonly owner: object;
  readonly pose: ViewPose = new ViewPose();
  /** Its record in the last result that had one. */
  readonly record: ViewRecord = new ViewRecord();
  removed = false;
  /** Degrees of look input since the last `submit`. */
  yaw = 0;
  pitch = 0;
  readonly pointer: PointerState = new PointerState();
  readonly lens: ViewLens = this.pose[LENS];
  readonly #service: ServiceParts;
  readonly #extras = new PoseExtras(this.pose);
  readonly #rest = new RestWatch();
  readonly #cut = new CutFlag();
  /** The last frame that carried input. */
  #steeredAt = 0;

  constructor(id: number, owner: object, service: ServiceParts) {
    this.id = id;
    this.owner = owner;
    this.#service = service;
  }

  get alive(): boolean {
    return !this.removed && !this.#service.lifespan.ended;
  }

  /** Adds the input to the open packet. */
  write(log: FrameLog): void {
    this.pose.cut = false;
    this.#cut.noteSubmit();
    if (this.#hasInput()) this.#steeredAt = log.frame;
    if (this.yaw !== 0 || this.pitch !== 0) {
      const at = log.command(OP_LOOK, this.id, 0, 2);
      log.words.data[at] = this.yaw;
      log.words.data[at + 1] = this.pitch;
      this.yaw = this.pitch = 0;
    }
    if (this.pointer.due) this.pointer.write(log, this.id);
    this.lens.write(log, this.id);
  }

  /** Flags the cuts so far until the next `submit` only, whether the game reads them or not. */
  settleCuts(): void {
    if (this.#findRecord()) this.#cut.noteRestore(this.record.cuts);
  }

  /** Rewrites the whole pose, so that what the game did to it since the last `read` does not pile up. */
  read(maxWaitMs: number): ViewPose {
    const { pose, record } = this;
    const { link, targets, types } = this.#service;
    const { origin } = targets;
    const found = this.#findRecord();
    pose.frame = link.result.frame;
    pose.cut = this.#cut.read(record.cuts, pose.frame, maxWaitMs);
    pose.atRest = false;
    this.#extras.name(types.channels);
    if (!found) return pose;

    decodePose(pose, record.words, record.at);
    const hasExtras = this.#extras.decode(record.words, record.at);
    if (!link.current && carryAlong(pose, record, targets)) pose.cut = true;
    // This is done in the engine's world, so that the grid stays put when the origin shifts.
    if (hasExtras) this.#extras.snap(record.words, record.at);
    if (origin.shifted) {
      pose.position.x -= origin.x;
      pose.position.y -= origin.y;
      pose.position.z -= origin.z;
    }
    if (record.rest !== 0 && this.#rest.holds(pose, record.rest, link.log.frame)) {
      const { changedAt, movedAt } = link.log;
      pose.atRest = pose.frame > Math.max(this.#steeredAt, changedAt) && pose.frame >= movedAt && !this.#hasInput();
    }
    return pose;
  }

  #hasInput(): boolean {
    const { aspect, sentAspect } = this.lens;
    const resized = aspect !== sentAspect && aspect !== this.pose.aspect;
    return this.yaw !== 0 || this.pitch !== 0 || resized || this.pointer.moves;
  }

  #findRecord(): boolean {
    const { resultWords, result } = this.#service.link;
    return this.record.find(resultWords, result, this.id);
  }
}
