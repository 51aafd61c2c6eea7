// Runs a stretch again, and takes a second service to any frame of it. It knows nothing of the page.

import { messageOf } from '../../../../shared/errors.js';
import { nextTask } from '../../../../shared/pieces.js';
import { TRACE_FRAME, TRACE_VIEW, TRACE_WORDS, VIEW_ID } from '../../../../shared/records.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { Service } from '../../core/service.js';
import type { Problem } from '../model/index.js';
import { PastModel } from './past-model.js';
import { Replayer, type Mark } from './replayer.js';
import type { Revision } from './revision.js';
import type { Stretch } from './stretch.js';
import { Track } from './track.js';

/** One run of the whole stretch. */
export interface Replay {
  /** Undefined for the stretch as it was played. */
  readonly revision: Revision | undefined;
  /** By the id of their view. */
  readonly tracks: Map<number, Track>;
  /** For each frame: the real seconds at its end, and its number in the game. */
  readonly times: Float64Array;
  readonly numbers: Int32Array;
  readonly marks: Mark[];
  hasColliders: boolean;
  problems: readonly Problem[];
  /** Why each call was left out that did not fit the revision. A message is listed once. */
  readonly skipped: Set<string>;
}

/** Frames between two marks, which bounds the work of a seek. A long file has no more marks than `MOST_MARKS`. */
const MARK_FRAMES = 180;
const MOST_MARKS = 600;
/** A worker may be sent this many frames ahead, and hands its trace over after this many. */
const AHEAD_FRAMES = 300;
const TRACE_FRAMES = 3600;
/** Milliseconds of work, after which the page gets a turn. */
const SLICE_MS = 8;

/** Its methods are to be called one at a time. It ends when the signal that it was opened with aborts. */
export class Past {
  readonly stretch: Stretch;
  readonly model: PastModel;
  readonly #replayer: Replayer;
  readonly #core: Core;
  /** The replay that the replayer is in the middle of. */
  #replay: Replay | undefined;
  #sliceEnd = 0;

  static async open(game: Service, stretch: Stretch, signal: AbortSignal): Promise<Past> {
    return new Past(await Replayer.open(game, stretch, signal), stretch);
  }

  private constructor(replayer: Replayer, stretch: Stretch) {
    this.stretch = stretch;
    this.model = new PastModel(replayer.service);
    this.#replayer = replayer;
    this.#core = replayer.service.core;
  }

  /** Every definition that the stretch has, each as it first was. It is complete after the first run. */
  get definitions(): Definitions {
    return this.#replayer.everDefined;
  }

  /**
   * Evaluates every frame, as it was played or under a revision.
   * @param goOn Is told the share done now and then. If it returns false, the result is undefined.
   * @param cursor A frame that `seek` is to reach at once afterward.
   */
  async run(revision: Revision | undefined, goOn: (share: number) => boolean, cursor = 0): Promise<Replay | undefined> {
    const [replayer, { count }] = [this.#replayer, this.stretch];
    const replay: Replay = {
      revision,
      tracks: new Map(),
      times: new Float64Array(count),
      numbers: new Int32Array(count),
      marks: [replayer.start],
      hasColliders: false,
      problems: [],
      skipped: new Set(),
    };
    this.#replay = undefined;
    replayer.onSkip = (error) => replay.skipped.add(messageOf(error));
    await replayer.resume(replayer.start, revision);
    const first = this.#core.frame + 1;
    const shown = this.model.problems;
    const spacing = Math.max(MARK_FRAMES, Math.ceil(count / MOST_MARKS));
    this.model.problems = [];
    try {
      await this.#trace(true);
      for (let i = 0; i < count; i++) {
        const { frame, realDt } = this.stretch.frame(i);
        replay.times[i] = (replay.times[i - 1] ?? 0) + realDt;
        replay.numbers[i] = frame;
        // The stretch's own start is dear to go back to, since it has the old definitions.
        if (i % spacing === 1 || (i > 1 && i === cursor)) replay.marks.push(replayer.mark());
        if (i > 0 && i % TRACE_FRAMES === 0) keep(await this.#trace(true), replay, first);
        const waiting = this.#step();
        replay.hasColliders ||= replayer.hasColliders;
        if (!waiting) continue;
        await waiting;
        if (!goOn(i / count)) return undefined;
      }
      await replayer.service.settled();
      keep(await this.#trace(true), replay, first);
      if (replayer.service.stats.restarts > 0) throw new Error('The worker that played it has crashed.');
      replay.problems = this.model.problems.map((each) => ({ ...each, frame: replay.numbers[each.frame - first] }));
      return (this.#replay = replay);
    } finally {
      this.model.problems = shown;
      replayer.onSkip = () => {};
      await replayer.service.settled();
      await this.#trace(false);
    }
  }

  /** Brings the model to a frame of a replay. */
  async seek(replay: Replay, index: number): Promise<void> {
    const replayer = this.#replayer;
    const mark = replay.marks.findLast((each) => each.index <= index)!;
    const isOnTheWay = replay === this.#replay && replayer.index > mark.index && replayer.index <= index + 1;
    this.#replay = undefined;
    if (!isOnTheWay) await replayer.resume(mark, replay.revision);
    while (replayer.index <= index) await this.#step();
    await this.model.refresh();
    this.#replay = replay;
    this.model.problems = replay.problems;
    this.#read();
  }

  /** Has the model give places as the game sees them now. */
  setOrigin(shift: readonly number[]): void {
    const { origin } = this.#core;
    if (shift[0] === origin.x && shift[1] === origin.y && shift[2] === origin.z) return;
    origin.moveTo(shift);
    if (this.#replay) this.#read();
  }

  #read(): void {
    for (const view of this.#core.views) view.read(0);
  }

  /** Plays a frame. It returns a promise only when there is something to wait for. */
  #step(): Promise<void> | void {
    const working = this.#replayer.step();
    if (working) return working;
    const core = this.#core;
    const { frame, link } = core;
    // Frames would merge if the worker fell far behind.
    if (frame % AHEAD_FRAMES === 0 && !link.current) return core.until(() => link.result.frame >= frame - AHEAD_FRAMES);
    if (frame % 8 !== 0 || performance.now() < this.#sliceEnd) return;
    return nextTask().then(() => {
      core.lifespan.signal.throwIfAborted();
      this.#sliceEnd = performance.now() + SLICE_MS;
    });
  }

  #trace(on: boolean): Promise<Float64Array> {
    const { lifespan, link } = this.#core;
    return lifespan.guard(() => link.ask(({ control }) => control.trace(on)));
  }
}

/** @param first The second service's number for the first frame of the stretch. */
function keep(trace: Float64Array, { tracks, times }: Replay, first: number): void {
  for (let at = 0; at < trace.length; at += TRACE_WORDS) {
    const view = trace[at + TRACE_VIEW + VIEW_ID];
    if (!tracks.has(view)) tracks.set(view, new Track(times.length));
    tracks.get(view)!.write(trace[at + TRACE_FRAME] - first, trace, at);
  }
}
