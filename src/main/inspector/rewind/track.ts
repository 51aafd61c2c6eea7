// The poses that one run of a stretch has given.

import { Quaternion, Vector3 } from 'three';
import { fields } from '../../../../shared/fields.js';
import { POSE_AT } from '../../../../shared/pose-fields.js';
import { TRACE_HIDDEN, TRACE_VIEW, VIEW_CUTS, VIEW_POSE } from '../../../../shared/records.js';
import type { CameraPose } from '../../core/api/pose.js';
import { PoseExtras } from '../../core/pose/pose-extras.js';
import { decodePose, ViewPose } from '../../core/pose/pose.js';

const ROW = fields({
  position: 3,
  quaternion: 4,
  pivot: 3,
  fov: 1,
  near: 1,
  far: 1,
  aspect: 1,
  flat: 1,
  orthoHeight: 1,
  lensShift: 2,
  ready: 1,
  cut: 1,
  hidden: 1,
});

type Drawn = 'fov' | 'near' | 'far' | 'aspect' | 'projection' | 'orthoHeight' | 'lensShift' | 'ready' | 'cut';

/** What it takes to draw and plot a frame. Places are in the engine's world, which no `shiftOrigin` has moved. */
export interface PastPose extends Pick<CameraPose, Drawn> {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly pivot: Vector3;
}

const decoded = new ViewPose();
const extras = new PoseExtras(decoded);

/** One view's pose in each frame. A frame in which the view did not exist is not `ready`. */
export class Track {
  readonly count: number;
  readonly #rows: Float64Array;
  /** The engine's count of cuts in the frame before. */
  #cuts = Infinity;

  constructor(count: number) {
    this.count = count;
    this.#rows = new Float64Array(count * ROW.size);
  }

  /** Takes the trace record at `words[at]`, and reads its pose as the game's `read` does. Frames come in order. */
  write(index: number, words: Float64Array, at: number): void {
    const view = at + TRACE_VIEW;
    decodePose(decoded, words, view);
    if (extras.decode(words, view)) extras.snap(words, view);
    const { position, quaternion, lensShift } = decoded;
    const rows = this.#rows;
    const row = index * ROW.size;
    Vector3.prototype.toArray.call(position, rows, row + ROW.position);
    Vector3.prototype.toArray.call(quaternion, rows, row + ROW.quaternion);
    rows[row + ROW.quaternion + 3] = quaternion.w;
    for (let i = 0; i < 3; i++) rows[row + ROW.pivot + i] = words[view + VIEW_POSE + POSE_AT.pivot + i];
    rows[row + ROW.fov] = decoded.fov;
    rows[row + ROW.near] = decoded.near;
    rows[row + ROW.far] = decoded.far;
    rows[row + ROW.aspect] = decoded.aspect;
    rows[row + ROW.flat] = +(decoded.projection === 'orthographic');
    rows[row + ROW.orthoHeight] = decoded.orthoHeight;
    rows[row + ROW.lensShift] = lensShift.x;
    rows[row + ROW.lensShift + 1] = lensShift.y;
    rows[row + ROW.ready] = +decoded.ready;
    rows[row + ROW.cut] = +(words[view + VIEW_CUTS] > this.#cuts);
    rows[row + ROW.hidden] = words[at + TRACE_HIDDEN];
    this.#cuts = words[view + VIEW_CUTS];
  }

  isReady(index: number): boolean {
    return this.#rows[index * ROW.size + ROW.ready] === 1;
  }

  /** Whether the picture does not continue from the frame before, because of a cut or a teleport. */
  isCut(index: number): boolean {
    return this.#rows[index * ROW.size + ROW.cut] === 1;
  }

  /** Undefined if the camera has no subject. */
  isHidden(index: number): boolean | undefined {
    const hidden = this.#rows[index * ROW.size + ROW.hidden];
    return this.isReady(index) && !Number.isNaN(hidden) ? hidden === 1 : undefined;
  }

  position(index: number, out: Vector3): Vector3 {
    return out.fromArray(this.#rows, index * ROW.size + ROW.position);
  }

  quaternion(index: number, out: Quaternion): Quaternion {
    return out.fromArray(this.#rows, index * ROW.size + ROW.quaternion);
  }

  pose(index: number): PastPose {
    const row = this.#rows.subarray(index * ROW.size);
    return {
      position: this.position(index, new Vector3()),
      quaternion: this.quaternion(index, new Quaternion()),
      pivot: new Vector3().fromArray(row, ROW.pivot),
      fov: row[ROW.fov],
      near: row[ROW.near],
      far: row[ROW.far],
      aspect: row[ROW.aspect],
      projection: row[ROW.flat] ? 'orthographic' : 'perspective',
      orthoHeight: row[ROW.orthoHeight],
      lensShift: { x: row[ROW.lensShift], y: row[ROW.lensShift + 1] },
      ready: this.isReady(index),
      cut: this.isCut(index),
    };
  }
}
