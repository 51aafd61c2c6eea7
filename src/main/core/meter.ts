// The counts behind `cameras.stats`.

import type { ResultHeader } from '../../../shared/records.js';
import type { CameraStats } from './api/service.js';

class Stats implements CameraStats {
  frames = 0;
  lateFrames = 0;
  workerMs = 0;
  restarts = 0;
}

export class Meter {
  readonly #stats = new Stats();
  #lastLate = 0;
  /** The time of the workers that have been replaced. */
  #earlierMs = 0;

  noteLate(frame: number): void {
    if (frame !== this.#lastLate) this.#stats.lateFrames++;
    this.#lastLate = frame;
  }

  noteRestart(result: ResultHeader): void {
    this.#stats.restarts++;
    this.#earlierMs += result.busyMs;
    result.busyMs = 0;
  }

  read(frame: number, result: ResultHeader): CameraStats {
    this.#stats.frames = frame;
    this.#stats.workerMs = this.#earlierMs + result.busyMs;
    return this.#stats;
  }
}
