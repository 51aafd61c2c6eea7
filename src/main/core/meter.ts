import { RESULT_BUSY_MS } from '../../../shared/records.js';
import type { CameraStats } from '../api.js';

class Stats implements CameraStats {
  frames = 0;
  lateFrames = 0;
  workerMs = 0;
  restarts = 0;
}

/** Keeps the counts behind `stats`. */
export class Meter {
  readonly #stats = new Stats();
  #lastLate = 0;
  /** The time of the workers that have been replaced. */
  #earlierMs = 0;

  noteLate(frame: number): void {
    if (frame !== this.#lastLate) this.#stats.lateFrames++;
    this.#lastLate = frame;
  }

  noteRestart(result: Float64Array): void {
    this.#stats.restarts++;
    this.#earlierMs += result[RESULT_BUSY_MS];
    result[RESULT_BUSY_MS] = 0;
  }

  read(frame: number, result: Float64Array): CameraStats {
    this.#stats.frames = frame;
    this.#stats.workerMs = this.#earlierMs + result[RESULT_BUSY_MS];
    return this.#stats;
  }
}
