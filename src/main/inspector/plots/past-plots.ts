// Shows a rewound stretch in the plots.

import type { CameraPose } from '../../core/api/pose.js';
import { identityWatch, write } from '../dom.js';
import type { Replay } from '../rewind/past.js';
import type { Rewind } from '../rewind/rewind.js';
import { History } from './history.js';
import type { Plot, TimeWindow } from './plot.js';

/** A stretch of up to this many seconds is shown whole. A longer file is shown that much at a time. */
const MOST_SECONDS = 40;
const NO_SHIFT = { x: 0, y: 0, z: 0 };

export class PastPlots {
  readonly #rewind: Rewind;
  /** The list of seconds shown, the choice that it has only during a rewind, and what was chosen before. */
  readonly #length: HTMLSelectElement;
  readonly #whole = new Option('Whole stretch', `${MOST_SECONDS}`);
  #liveLength = '';
  #window: Omit<TimeWindow, 'cursor'> | undefined;
  #sourceChanged = identityWatch();
  readonly #drawingChanged = identityWatch();

  constructor(rewind: Rewind, length: HTMLSelectElement) {
    this.#rewind = rewind;
    this.#length = length;
  }

  /** Returns false, and draws nothing, while the editor shows the present. */
  draw(plots: readonly Plot[], status: HTMLElement, view: number, width: number): boolean {
    const { session } = this.#rewind;
    this.#offerWhole(session !== undefined);
    if (!session?.replay) return session !== undefined;
    const { replay, original, retried, cursor, count } = session;
    const { times, numbers } = replay;
    const seconds = Math.min(Number(this.#length.value), times[count - 1]) || 1;
    // The window turns like a page, so that it stands still under a drag.
    const end = Math.max(Math.ceil(times[cursor] / seconds), 1) * seconds;
    if (this.#sourceChanged(replay, original, retried, view, end, seconds)) {
      const range = [Math.max(session.indexAt(end - seconds) - 2, 0), session.indexAt(end)] as const;
      const other = retried && historyOf(replay === retried ? original! : retried, view, ...range);
      this.#window = { history: historyOf(replay, view, ...range), other, first: 0, end, seconds };
    }
    if (!this.#drawingChanged(this.#window, cursor, width, devicePixelRatio)) return true;
    for (const plot of plots)
      plot.draw({ ...this.#window!, cursor: this.#window!.history.nearest(times[cursor]) }, width);
    const faint = retried && `the faint curves are ${replay === retried ? 'before' : 'after'} the change`;
    const parts = [`Frame ${numbers[cursor]}`, replay.tracks.get(view)?.isCut(cursor) && 'cut', faint];
    write(status, parts.filter(Boolean).join(' · '));
    return true;
  }

  /** @param back The share of a plot's width, from its right edge. */
  point(back: number): void {
    const { session } = this.#rewind;
    if (session?.replay && this.#window)
      this.#rewind.seek(session.indexAt(this.#window.end - back * this.#window.seconds));
  }

  #offerWhole(offer: boolean): void {
    const length = this.#length;
    if (offer === (this.#whole.parentNode !== null)) return;
    if (offer) this.#liveLength = length.value;
    if (offer) length.add(this.#whole);
    else this.#whole.remove();
    length.value = offer ? this.#whole.value : this.#liveLength;
    this.#window = undefined;
    this.#sourceChanged = identityWatch();
  }
}

function historyOf({ tracks, times, numbers }: Replay, view: number, first: number, last: number): History {
  const history = new History(last - first + 1);
  const track = tracks.get(view);
  for (let i = first; track && i <= last; i++) {
    const [pose, frame] = [track.pose(i), numbers[i]];
    const read = { ...pose, frame } as unknown as CameraPose;
    history.record({ view, pose: read, frame, time: times[i], pivot: pose.pivot, origin: NO_SHIFT });
  }
  return history;
}
