import { CALLS, type Call, type Row } from '../../../../shared/calls.js';
import { fail, isRecord } from '../../../../shared/errors.js';
import { missingFeature, type FeatureName } from '../../../../shared/features.js';
import { checkLimit } from '../../../../shared/limits.js';
import { EVERY_VIEW } from '../../../../shared/packets.js';
import type { EngineConfig, Manifest } from '../../../../shared/protocol.js';
import { checkValue } from '../../../../shared/values.js';
import { isCurve, pathOf } from '../curve-path.js';
import type { Lifespan } from '../lifespan.js';
import type { FrameLog } from './frame-log.js';

/** Sends calls to the engine, each as its row in the table of calls says. */
export class Sender {
  readonly log: FrameLog;
  /** What each of the worker's features has said of itself. */
  readonly features: Manifest['features'];
  readonly #lifespan: Lifespan;
  readonly #stored: boolean;
  #lastId = 0;

  constructor(log: FrameLog, { features }: Manifest, { stored }: EngineConfig, lifespan: Lifespan) {
    this.log = log;
    this.features = features;
    this.#lifespan = lifespan;
    this.#stored = stored === true;
  }

  /** Checks a value that a call is to carry. A replay takes a path of any length, since its calls have run before. */
  readonly checkValue: typeof checkValue = (shape, given, path, ids) => {
    const value = shape.type === 'path' && isCurve(given) ? pathOf(given) : given;
    const points = isRecord(value) ? value.points : value;
    if (shape.type === 'path' && Array.isArray(points) && !this.#stored) checkLimit('points', points.length, path);
    return checkValue(shape, value, path, ids);
  };

  /** Returns a new number by which both threads can name a camera, a view, a watch or the like. */
  nextId(): number {
    return ++this.#lastId;
  }

  /** Throws if the worker does not hold that feature. */
  require(feature: FeatureName | undefined, path: string): void {
    if (feature && !(feature in this.features)) fail(path, missingFeature(feature));
  }

  /**
   * Adds a call to the next frame. It throws if the call cannot be taken, so send it before changing anything else.
   * @param path Names the game's call in an error.
   */
  send(call: Call, view = 0, path: string = call.call): void {
    const { feature, check, bookkeeping, everyView }: Row<unknown> = CALLS[call.call];
    const checked = check ? ({ call: call.call, ...(check({ ...call }) as object) } as Call) : call;
    this.require(feature, path);
    if (this.#lifespan.ended) return;
    if (!bookkeeping) this.log.checkRoom(path);
    this.log.call(everyView ? EVERY_VIEW : view, checked, !bookkeeping);
  }
}
