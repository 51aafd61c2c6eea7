// One visit to the past: its stretch, its cursor, and its replays. It knows nothing of the page.

import { messageOf } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import type { Service } from '../../core/service.js';
import type { Hold } from '../model/holds.js';
import { measure, type Measures } from './measures.js';
import { Past, type Replay } from './past.js';
import { Revision } from './revision.js';
import type { Stretch } from './stretch.js';

/** A run that has lasted this many milliseconds is given up for a newer edit. A shorter one is shown first. */
const PATIENCE_MS = 500;

/** Does the work that its state calls for, one piece at a time. So a drag never builds a queue. */
export class Session {
  readonly count: number;
  /** The name of the file, if the stretch is from one. */
  readonly file: string | undefined;
  /** The frame on show, by its place in the stretch. */
  cursor: number;
  /** Undefined until it has started. */
  past: Past | undefined;
  /** The stretch as it was played, and under the newest definitions that it could be run with. */
  original: Replay | undefined;
  retried: Replay | undefined;
  /** The share of a run that is done, while one is under way. */
  progress: number | undefined = 0;
  /** Why the newest definitions could not be tried. */
  refusal: string | undefined;
  /** Called when the model has reached the cursor. */
  onArrive: () => void = () => {};
  /** Called if the stretch cannot be played. The session is then over. */
  onFail: (error: unknown) => void = () => {};
  readonly #life = new AbortController();
  readonly #measures = new WeakMap<object, Measures>();
  #showsRetry = true;
  #wanted: { definitions: Definitions; holds: readonly Hold[] } | undefined;
  #reached: [replay?: Replay, index?: number] = [];
  #working: Promise<void> | undefined;

  constructor(game: Service, stretch: Stretch | Promise<Stretch>, count: number, file?: string) {
    this.count = count;
    this.file = file;
    this.cursor = file === undefined ? count - 1 : 0;
    this.#work(async () => {
      this.past = await Past.open(game, await stretch, this.#life.signal);
      this.original = await this.past.run(undefined, (share) => (this.progress = share) >= 0);
      this.progress = undefined;
    });
  }

  /** The replay on show. */
  get replay(): Replay | undefined {
    return (this.#showsRetry && this.retried) || this.original;
  }

  seek(index: number): void {
    this.cursor = Math.max(0, Math.min(Math.round(index), this.count - 1));
    this.#work();
  }

  /** The last frame that has ended by that time, or else the first. */
  indexAt(seconds: number): number {
    const times = this.original!.times;
    let [low, high] = [0, this.count - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (times[middle] <= seconds) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  show(which: 'original' | 'retried'): void {
    this.#showsRetry = which === 'retried';
    this.#work();
  }

  /** Has the stretch run again under these definitions, and shows the result. */
  retry(definitions: Definitions, holds: readonly Hold[] = []): void {
    this.#wanted = { definitions, holds };
    this.show('retried');
  }

  /** Undefined if the replay has no such view. */
  measures(replay: Replay | undefined, view: number): Measures | undefined {
    const track = replay?.tracks.get(view);
    if (track && !this.#measures.has(track)) this.#measures.set(track, measure(track, replay!.times));
    return track && this.#measures.get(track);
  }

  async settled(): Promise<void> {
    while (this.#working) await this.#working;
  }

  close(): void {
    this.#life.abort();
  }

  #work(first?: () => Promise<void>): void {
    if (this.#working || this.#life.signal.aborted) return;
    const work = async (): Promise<void> => {
      try {
        await first?.();
        while (this.#wanted || this.#reached[0] !== this.replay || this.#reached[1] !== this.cursor) {
          if (this.#wanted) await this.#run();
          const [replay, index] = [this.replay!, this.cursor];
          if (!(await this.#reach(replay, index))) continue;
          this.#reached = [replay, index];
          if (!this.#life.signal.aborted) this.onArrive();
        }
      } catch (error) {
        if (!this.#life.signal.aborted) this.onFail(error);
        this.close();
      }
      this.#working = undefined;
    };
    this.#working = work();
  }

  /** A retry that cannot be taken to a frame is given up, so that the stretch itself is not lost. */
  async #reach(replay: Replay, index: number): Promise<boolean> {
    try {
      await this.past!.seek(replay, index);
      return true;
    } catch (error) {
      if (replay === this.original) throw error;
      this.#refuse(error);
      this.#reached = [];
      return false;
    }
  }

  #refuse(error: unknown): void {
    this.#life.signal.throwIfAborted();
    this.retried = undefined;
    this.refusal = messageOf(error);
  }

  async #run(): Promise<void> {
    const [past, { definitions, holds }] = [this.past!, this.#wanted!];
    const deadline = performance.now() + PATIENCE_MS;
    const goOn = (share: number): boolean => {
      this.progress = share;
      return !this.#wanted || share > 0.5 || performance.now() < deadline;
    };
    this.#wanted = undefined;
    this.progress = 0;
    try {
      const replay = await past.run(new Revision(past.definitions, definitions, holds), goOn, this.cursor);
      this.retried = replay ?? this.retried;
      this.refusal = undefined;
    } catch (error) {
      this.#refuse(error);
    }
    this.progress = undefined;
  }
}
