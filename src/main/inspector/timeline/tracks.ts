// The scrolling area of the timeline: the ruler, the shots and the lanes, with the playhead across them.

import type { Sequence } from '../document/sequence-edits.js';
import { element, write } from '../dom.js';
import { tellSeconds } from './drag.js';
import { Lanes } from './lanes.js';
import { Ruler } from './ruler.js';
import { Shots } from './shots.js';
import type { Timeline } from './timeline.js';

/** Pixels: from the left edge to the moment 0, and of the room after the last shot. The style sheet has the first too. */
const MARGIN = 120;
const SPARE = 64;
/** The bounds of the scale, in pixels a second, and of the whole sequence's width. */
const SCALES = { least: 1e-6, most: 2000, widest: 1e6 };
const ZOOM_STEP = 1.5;

export class Tracks {
  readonly element: HTMLElement = element('div', 'timeline');
  readonly #timeline: Timeline;
  readonly #ruler: Ruler;
  readonly #shots: Shots;
  readonly #lanes: Lanes;
  readonly #content: HTMLElement;
  readonly #clock = element('div', 'lane-head value');
  /** Marks where the game itself is in this sequence. */
  readonly #inGame = element('div', 'game-time', 'game');
  #shownTime = 0;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#ruler = new Ruler(timeline);
    this.#shots = new Shots(timeline);
    this.#lanes = new Lanes(timeline);
    const top = element(
      'div',
      'tracks-top',
      element('div', 'lane', this.#clock, this.#ruler.element),
      element('div', 'lane', element('div', 'lane-head dim', 'Shots'), this.#shots.element),
      element('div', 'playhead'),
      this.#inGame,
    );
    this.#content = element('div', 'tracks', top, this.#lanes.element, element('div', 'playhead'));
    const area = this.element;
    area.append(this.#content);
    area.tabIndex = -1;
    area.dataset.keys = 'Space ArrowLeft ArrowRight Home End Delete Backspace Enter + = - f';
    area.addEventListener('keydown', (event) => this.#onKey(event));
    area.addEventListener('scroll', () => this.#drawRuler());
    area.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
  }

  update(sequence: Sequence): void {
    const timeline = this.#timeline;
    const { duration } = timeline;
    if (timeline.fits && !timeline.dragging) timeline.scale = this.#bound(this.#fitScale());
    const width = MARGIN + duration * timeline.scale + SPARE;
    // A drag that shortens the sequence must not scroll it.
    const least = timeline.dragging ? this.element.scrollLeft + this.element.clientWidth : 0;
    this.#content.style.width = `${Math.floor(Math.max(width, least))}px`;
    this.#drawRuler();
    this.#shots.update(sequence);
    this.#lanes.update(sequence);
    const started = timeline.started();
    this.#inGame.hidden = !started;
    if (started) this.#inGame.style.left = `${MARGIN + started.time * timeline.scale}px`;
    this.drawPlayhead();
  }

  /** A playhead that moves is kept in view. */
  drawPlayhead(): void {
    const { time, scale, duration, dragging, previewing } = this.#timeline;
    const area = this.element;
    this.#content.style.setProperty('--playhead', `${time * scale}px`);
    this.#content.classList.toggle('previewing', previewing);
    write(this.#clock, `${time.toFixed(2)} / ${duration.toFixed(2)}`);
    tellSeconds(this.#ruler.element, time);
    const x = time * scale - area.scrollLeft;
    if (time !== this.#shownTime && !dragging && (x < 0 || x > area.clientWidth - MARGIN)) area.scrollLeft += x - SPARE;
    this.#shownTime = time;
  }

  /** @param around The pixel of the area that stays where it is; else the playhead's. */
  zoom(steps: number, around?: number): void {
    const timeline = this.#timeline;
    const area = this.element;
    const before = timeline.scale;
    const time = around === undefined ? timeline.time : (area.scrollLeft + around - MARGIN) / before;
    timeline.scale = this.#bound(Math.max(before * ZOOM_STEP ** steps, this.#fitScale() / 8));
    timeline.fits = false;
    const scrolled = area.scrollLeft + time * (timeline.scale - before);
    timeline.editor.refresh();
    area.scrollLeft = scrolled;
  }

  fit(): void {
    this.#timeline.fits = true;
    this.#timeline.editor.refresh();
  }

  #fitScale(): number {
    return Math.max(this.element.clientWidth - MARGIN - SPARE, SPARE) / this.#timeline.duration;
  }

  #bound(scale: number): number {
    return Math.max(Math.min(scale, SCALES.most, SCALES.widest / this.#timeline.duration), SCALES.least);
  }

  #drawRuler(): void {
    const { scrollLeft, clientWidth } = this.element;
    this.#ruler.update(scrollLeft, scrollLeft + clientWidth - MARGIN);
  }

  #onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const steps = Math.min(Math.max(-event.deltaY / 50, -1), 1);
    if (!this.#timeline.dragging) this.zoom(steps, event.clientX - this.element.getBoundingClientRect().left);
  }

  #onKey(event: KeyboardEvent): void {
    const timeline = this.#timeline;
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || (event.target as Element).closest('.menu')) return;
    if (event.repeat && [' ', 'Delete', 'Backspace'].includes(event.key)) return event.preventDefault();
    if (event.key === ' ' && !onButton) timeline.togglePlay();
    else if (event.key === 'Home' || event.key === 'End') timeline.scrub(event.key === 'End' ? timeline.duration : 0);
    else if (event.key === 'Delete' || event.key === 'Backspace') void this.#deleteSelected();
    else if (event.key === '+' || event.key === '=' || event.key === '-') this.zoom(event.key === '-' ? -1 : 1);
    else if (event.key === 'f') this.fit();
    else if (event.key === 'Escape' && timeline.previewing) timeline.editor.preview.stop();
    else return;
    event.preventDefault();
    timeline.editor.refresh();
  }

  async #deleteSelected(): Promise<void> {
    const timeline = this.#timeline;
    await (timeline.key ? timeline.deleteKey() : timeline.remove());
    this.#shots.focus();
  }
}
