// The row of shots. Each is a block that lasts until the next one starts, with a wedge for its overlap with the one before.

import { createMenu } from '../common/menu.js';
import { resize } from '../common/resize.js';
import { cameraEntries } from '../directing/chooser.js';
import { roundTime } from '../document/key-edits.js';
import { setOverlap, startsOf, transitionInto, trimEnd, trimStart, type Sequence } from '../document/sequence-edits.js';
import { element, write } from '../dom.js';
import { drag, makeGrip, nudgeOf, tellSeconds, type Grip } from './drag.js';
import type { Timeline } from './timeline.js';

/** Each camera has a hue, so that its shots can be told at a glance. */
const HUES = [210, 150, 275, 25, 180, 330, 85, 245];

interface Block {
  readonly element: HTMLElement;
  readonly body: HTMLElement;
  readonly name: HTMLElement;
  readonly detail: HTMLElement;
  readonly grips: Record<'start' | 'overlap' | 'end', HTMLElement>;
}

export class Shots {
  readonly element: HTMLElement = element('div', 'track shots');
  readonly #timeline: Timeline;
  readonly #blocks: Block[] = [];
  readonly #list = element('div');
  /** Marks where a dragged shot will go. */
  readonly #dropMark = element('div', 'shot-drop-mark');
  readonly #add: HTMLElement;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    const cameras = cameraEntries(timeline.editor, 'Camera of the new shot', (camera) => timeline.addShot(camera));
    this.#add = createMenu('shot-add', '+', 'Add a shot at the end', cameras);
    this.#dropMark.hidden = true;
    this.element.append(this.#list, this.#dropMark, this.#add);
  }

  update(sequence: Sequence): void {
    const { scale, index, editor, gameCamera } = this.#timeline;
    const definitions = editor.document.value;
    const cameras = Object.keys(definitions.cameras);
    const hueOf = (camera?: string): string => String(HUES[cameras.indexOf(camera!) % HUES.length] ?? HUES[0]);
    const starts = startsOf(sequence);
    resize(this.#blocks, sequence.shots.length, this.#list, (i) => this.#makeBlock(i));
    sequence.shots.forEach(({ camera, duration }, i) => {
      const { element: block, body, name, detail, grips } = this.#blocks[i];
      const { transition, seconds } = transitionInto(definitions, sequence, i, gameCamera);
      const blend = transition === 'cut' ? 'cut' : `${transition.type} ${roundTime(seconds)} s`;
      block.style.left = `${starts[i] * scale}px`;
      block.style.width = `${duration * scale}px`;
      block.style.setProperty('--overlap', `${seconds * scale}px`);
      block.style.setProperty('--hue', hueOf(camera));
      block.style.setProperty('--hue-before', hueOf(sequence.shots[i - 1]?.camera ?? gameCamera));
      block.classList.toggle('selected', i === index);
      write(name, camera);
      write(detail, `${roundTime(duration)} s · ${blend}`);
      body.ariaLabel = `Shot ${i + 1}: ${camera}`;
      body.ariaPressed = String(i === index);
      body.title = `${camera}: ${roundTime(duration)} s, ${blend}. Drag to reorder; double-click to open its camera.`;
      for (const part of [body, ...Object.values(grips)]) part.tabIndex = i === index ? 0 : -1;
      tellSeconds(grips.start, starts[i]);
      tellSeconds(grips.overlap, seconds);
      tellSeconds(grips.end, starts[i + 1]);
    });
    this.#add.style.left = `${starts.at(-1)! * scale + 6}px`;
  }

  /** Gives the keyboard to the selected shot, and brings it into view. */
  focus(): void {
    this.#blocks[this.#timeline.index]?.body.focus();
  }

  #makeBlock(index: number): Block {
    const timeline = this.#timeline;
    const [name, detail] = [element('b', 'name'), element('span', 'name')];
    const body = Object.assign(element('div', 'shot-body', name, detail), { role: 'button' });
    const grip = (kind: string, label: string, hint: string, describe: Grip): HTMLElement => {
      const made = Object.assign(element('div', `shot-${kind}`), {
        ariaLabel: `${label} of shot ${index + 1}`,
        title: hint,
      });
      makeGrip(timeline, made, () => (timeline.selectShot(index), describe));
      return made;
    };
    const grips = {
      start: grip('start', 'Start', 'Drag to move the start. The shot before takes up the difference.', {
        label: 'Trim shot',
        place: (sequence) => ({ time: startsOf(sequence)[index], marks: [], base: 0 }),
        move: (sequence, seconds) => trimStart(sequence, index, seconds, timeline.paramsOf),
      }),
      overlap: grip('overlap', 'Overlap', 'Drag to blend in from what comes before.', this.#overlapGrip(index)),
      end: grip('end', 'End', 'Drag to change the length. Later shots move along.', {
        label: 'Trim shot',
        place(sequence) {
          const [base, time] = startsOf(sequence).slice(index);
          const keys = Object.values(sequence.shots[index].keys ?? {}).flat();
          return { time, base, marks: keys.map(([at]) => base + at) };
        },
        move: (sequence, seconds) => trimEnd(sequence, index, sequence.shots[index].duration + seconds),
      }),
    };
    const block = element('div', 'shot', body, ...Object.values(grips));
    body.addEventListener('pointerdown', (press) => press.button === 0 && this.#reorder(press, index, block));
    body.addEventListener('dblclick', () => this.#openCamera(index));
    body.addEventListener('keydown', (event) => {
      const way = Math.sign(nudgeOf(event));
      if (way === 0 && event.key !== 'Enter') return;
      event.preventDefault();
      if (way === 0) return this.#openCamera(index);
      const done = event.shiftKey ? timeline.move(index + way) : timeline.selectShot(index + way);
      void Promise.resolve(done).then(() => this.focus());
    });
    return { element: block, body, name, detail, grips };
  }

  /** A drag keeps an overlap within its shot. A longer one can be typed. */
  #overlapGrip(index: number): Grip {
    const timeline = this.#timeline;
    const shown = (sequence: Sequence): number =>
      Math.min(timeline.overlapOf(sequence, index), sequence.shots[index].duration);
    return {
      label: 'Overlap shots',
      place(sequence) {
        const [base, end] = startsOf(sequence).slice(index);
        return { time: base + shown(sequence), marks: [base, end], base };
      },
      move(sequence, seconds) {
        const overlap = Math.min(shown(sequence) + seconds, sequence.shots[index].duration);
        setOverlap(timeline.editor.document.value, sequence, index, overlap, timeline.gameCamera);
      },
    };
  }

  #openCamera(index: number): void {
    const { editor, value } = this.#timeline;
    if (value?.shots[index]) editor.open({ kind: 'camera', name: value.shots[index].camera });
  }

  /** The block follows the pointer, and the one edit is made when it is dropped. */
  #reorder(press: PointerEvent, index: number, block: HTMLElement): void {
    const timeline = this.#timeline;
    timeline.selectShot(index);
    if (!timeline.value) return;
    const starts = startsOf(timeline.value);
    const pressed = (press.clientX - this.element.getBoundingClientRect().left) / timeline.scale;
    const middles = timeline.value.shots.map(({ duration }, i) => starts[i] + duration / 2).toSpliced(index, 1);
    let to = index;
    drag(timeline, press, {
      move: (seconds) => {
        to = middles.filter((middle) => middle < pressed + seconds).length;
        const shift = Math.min(Math.max(seconds, -starts[index]), starts.at(-1)! - starts[index + 1]);
        block.classList.add('lifted');
        block.style.translate = `${shift * timeline.scale}px`;
        this.#dropMark.hidden = to === index;
        this.#dropMark.style.left = `${starts[to > index ? to + 1 : to] * timeline.scale}px`;
      },
      end: (outcome) => {
        block.classList.remove('lifted');
        block.style.translate = '';
        this.#dropMark.hidden = true;
        if (outcome === 'dropped' && to !== index) void timeline.move(to).then(() => this.focus());
      },
    });
  }
}
