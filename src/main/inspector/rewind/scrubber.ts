// The slider of the strip, with marks for cuts and for the frames in which the subject was hidden.

import { element, identityWatch } from '../dom.js';
import { css } from '../gizmos/colors.js';
import { MARKS } from '../plots/plot.js';
import { PAST_COLORS } from './colors.js';
import type { Measures } from './measures.js';
import type { Rewind } from './rewind.js';

/** Frames that the arrows move with Shift, and that Page Up and Page Down move. */
const STRIDE = { shift: 10, page: 60 };

export class Scrubber {
  readonly #canvas = element('canvas');
  readonly #thumb = element('div', 'thumb');
  readonly element: HTMLElement = element('div', 'scrubber', this.#canvas, this.#thumb);
  readonly #rewind: Rewind;
  readonly #changed = identityWatch();

  constructor(rewind: Rewind) {
    const slider = this.element;
    this.#rewind = rewind;
    Object.assign(slider, { role: 'slider', tabIndex: 0, ariaLabel: 'Rewind', ariaValueMin: '0' });
    slider.title = 'Drag back to rewind. The arrow keys step by one frame, Space plays, and Esc goes back to live.';
    const point = ({ clientX }: PointerEvent): void => {
      const { left, width } = slider.getBoundingClientRect();
      if (rewind.session) rewind.seek(((clientX - left) / width) * (rewind.session.count - 1));
    };
    slider.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || !rewind.enter()) return;
      slider.setPointerCapture(event.pointerId);
      point(event);
    });
    slider.addEventListener('pointermove', (event) => slider.hasPointerCapture(event.pointerId) && point(event));
  }

  /** Returns whether the key is one of the slider's. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    const step = shiftKey ? STRIDE.shift : 1;
    const steps = { ArrowLeft: -step, ArrowRight: step, PageDown: -STRIDE.page, PageUp: STRIDE.page };
    const frames = { ...steps, Home: -Infinity, End: Infinity }[key];
    if (frames !== undefined) this.#rewind.step(frames);
    return frames !== undefined;
  }

  /** @param takes The measures of the original and of the retry, as far as there are any. */
  draw(text: string, replays: (Measures | undefined)[], shown: Measures | undefined): void {
    const { session, log } = this.#rewind;
    const last = Math.max((session?.count ?? log?.count ?? 0) - 1, 0);
    const at = session?.cursor ?? last;
    Object.assign(this.element, { ariaValueMax: `${last}`, ariaValueNow: `${at}`, ariaValueText: text });
    this.element.style.setProperty('--at', `${last > 0 ? (100 * at) / last : 100}%`);

    const { clientWidth, clientHeight } = this.#canvas;
    if (!this.#changed(...replays, shown, clientWidth, devicePixelRatio)) return;
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
    const context = Object.assign(this.#canvas, { width, height }).getContext('2d')!;
    const xOf = (index: number): number => Math.round(((width - 1) * index) / Math.max(last, 1));
    [PAST_COLORS.original, PAST_COLORS.retried].forEach((color, row) => {
      context.fillStyle = css(color);
      for (const [from, to] of replays[row]?.spans ?? [])
        context.fillRect(xOf(from), (row * 3 * height) / 4, Math.max(xOf(to) - xOf(from), 1), height / 4);
    });
    context.fillStyle = MARKS.cut;
    for (const cut of shown?.cuts ?? []) context.fillRect(xOf(cut) - 1, 0, Math.round(1.5 * devicePixelRatio), height);
  }
}
