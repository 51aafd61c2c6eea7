// The ruler, along which the playhead is dragged.

import { keysOf, roundTime } from '../document/key-edits.js';
import { startsOf } from '../document/sequence-edits.js';
import { changeWatch, element, fill } from '../dom.js';
import { drag, nudgeOf } from './drag.js';
import { snap, stepFor } from './snap.js';
import type { Timeline } from './timeline.js';

export class Ruler {
  readonly element: HTMLElement = element('div', 'track ruler');
  readonly #timeline: Timeline;
  readonly #changed = changeWatch();

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    const ruler = Object.assign(this.element, { role: 'slider', ariaLabel: 'Playhead', tabIndex: 0 });
    ruler.title = 'Drag to scrub. The arrow keys step, and Space plays.';
    ruler.addEventListener('pointerdown', (press) => press.button === 0 && this.#scrub(press));
    ruler.addEventListener('keydown', (event) => {
      if (nudgeOf(event) === 0) return;
      event.preventDefault();
      timeline.scrub(timeline.time + nudgeOf(event));
      timeline.editor.refresh();
    });
  }

  /** Draws the marks between two pixels. */
  update(from: number, to: number): void {
    const { scale, duration } = this.#timeline;
    const step = stepFor(40, scale);
    const [first, last] = [Math.floor(from / scale / step), Math.floor(to / scale / step)];
    this.element.ariaValueMax = String(roundTime(duration));
    if (!this.#changed([scale, first, last])) return;
    this.element.style.setProperty('--tick', `${(step * scale) / 5}px`);
    const marks = Array.from({ length: Math.max(last - first + 1, 0) }, (_, i) => {
      const mark = element('span', '', `${roundTime((first + i) * step)}`);
      mark.style.left = `${(first + i) * step * scale}px`;
      return mark;
    });
    fill(this.element, ...marks);
  }

  #scrub(press: PointerEvent): void {
    const timeline = this.#timeline;
    const { value, index, time: before, previewing, playing, editor } = timeline;
    if (!value) return;
    const starts = startsOf(value);
    const shot = value.shots[index];
    const keys = Object.keys(shot.keys ?? {}).flatMap((param) => keysOf(shot, param));
    const marks = [...starts, ...keys.map(([time]) => starts[index] + time)];
    const go = ({ clientX, altKey }: PointerEvent): void => {
      const time = (clientX - this.element.getBoundingClientRect().left) / timeline.scale;
      timeline.scrub(altKey ? time : snap(time, marks, timeline.scale));
      editor.refresh();
    };
    drag(timeline, press, {
      move: (_, event) => go(event),
      end(outcome) {
        if (outcome !== 'cancelled') return;
        timeline.scrub(before);
        if (playing) timeline.togglePlay();
        if (!previewing) editor.preview.stop();
      },
    });
    go(press);
  }
}
