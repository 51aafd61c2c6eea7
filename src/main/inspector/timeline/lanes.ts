// A lane of keys for each parameter of the selected shot's camera that can be keyed.

import { own } from '../../../../shared/errors.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { createMenu } from '../common/menu.js';
import { resize } from '../common/resize.js';
import { defaultOf } from '../directing/rows.js';
import { entryAt } from '../document/directing-edits.js';
import { toParameter } from '../document/graph-edits.js';
import { addKey, isKeyable, keysOf, moveKey, roundTime, TICK } from '../document/key-edits.js';
import { startsOf, type Sequence } from '../document/sequence-edits.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import { startOf } from '../fields/start-values.js';
import type { GraphPin } from '../model/index.js';
import { makeGrip, tellSeconds } from './drag.js';
import { snap } from './snap.js';
import type { Timeline } from './timeline.js';

interface Lane {
  readonly shape: ParamManifest;
  readonly element: HTMLElement;
  readonly track: HTMLElement;
  readonly keys: { readonly element: HTMLElement }[];
}

export class Lanes {
  readonly element: HTMLElement = element('div', 'lanes');
  readonly #timeline: Timeline;
  readonly #changed = changeWatch();
  readonly #hint = element('p', 'lane-hint');
  readonly #more: HTMLElement;
  #lanes: Lane[] = [];

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    const menu = createMenu('', 'Key an input…', "Turn an input of this shot's camera into a parameter, and key it", {
      heading: 'Input to key',
      none: 'This camera has no input left that can be keyed.',
      entries: () => this.#freeInputs().map(([label, pin]) => [label, () => this.#keyInput(pin)]),
    });
    this.#more = element('div', 'lane', element('div', 'lane-head lane-more', menu), this.#hint);
  }

  update(sequence: Sequence): void {
    const { index, scale, paramsOf, key } = this.#timeline;
    const shot = sequence.shots[index];
    const params = paramsOf(shot.camera).filter(isKeyable);
    if (this.#changed(params)) {
      this.#lanes = params.map((shape) => this.#makeLane(shape));
      fill(this.element, ...this.#lanes.map((lane) => lane.element), this.#more);
    }
    write(this.#hint, params.length > 0 ? '' : `To move or zoom during this shot, key an input of "${shot.camera}".`);
    const start = startsOf(sequence)[index];
    // A camera runs on while the next shot blends in, and so do its keys.
    const seconds = shot.duration + this.#timeline.overlapOf(sequence, index + 1);
    this.element.style.setProperty('--from', `${start * scale}px`);
    this.element.style.setProperty('--span', `${seconds * scale}px`);
    for (const lane of this.#lanes) {
      const { name } = lane.shape;
      const keys = keysOf(shot, name);
      resize(lane.keys, keys.length, lane.track, (i) => ({ element: this.#makeKey(lane, i) }));
      keys.forEach(([time, value, way = 'linear'], i) => {
        const mark = lane.keys[i].element;
        mark.style.left = `${(start + time) * scale}px`;
        mark.style.setProperty('--gap', `${(time - keys[Math.max(i - 1, 0)][0]) * scale}px`);
        mark.className = `key ${way}${key?.param === name && key.index === i ? ' selected' : ''}${time > seconds ? ' late' : ''}`;
        mark.title = `${name} is ${JSON.stringify(value)} at ${time} s${time > seconds ? ', after the shot has ended' : ''}`;
        tellSeconds(mark, time);
      });
    }
  }

  /** Gives the keyboard to the selected key. */
  focus(): void {
    const { key } = this.#timeline;
    this.#lanes.find(({ shape }) => shape.name === key?.param)?.keys[key!.index]?.element.focus();
  }

  #makeLane(shape: ParamManifest): Lane {
    const timeline = this.#timeline;
    const name = Object.assign(element('span', 'name', shape.name), { title: shape.name });
    const add = button(
      'lane-add',
      '◆',
      `Key ${shape.name} at the playhead`,
      () => void this.#addKey(shape, timeline.time),
    );
    const track = Object.assign(element('div', 'track lane-track'), { title: 'Double-click to add a key.' });
    track.addEventListener('dblclick', ({ target, clientX }) => {
      const time = (clientX - track.getBoundingClientRect().left) / timeline.scale;
      if (target === track) void this.#addKey(shape, snap(time, [timeline.time], timeline.scale));
    });
    const row = element('div', 'lane', element('div', 'lane-head', name, add), track);
    row.dataset.type = shape.type;
    return { shape, element: row, track, keys: [] };
  }

  #makeKey({ shape: { name } }: Lane, index: number): HTMLElement {
    const timeline = this.#timeline;
    const mark = Object.assign(element('div'), { tabIndex: 0, ariaLabel: `Key ${index + 1} of ${name}` });
    const select = (at: number): void => {
      timeline.selectKey(name, at);
      this.focus();
    };
    mark.addEventListener('focus', () => {
      if (timeline.key?.param !== name || timeline.key.index !== index) timeline.selectKey(name, index);
    });
    makeGrip(timeline, mark, () => {
      const shot = timeline.index;
      let now = index;
      select(index);
      return {
        label: 'Move key',
        place(sequence) {
          const [base, end] = startsOf(sequence).slice(shot);
          const others = Object.entries(sequence.shots[shot].keys!).flatMap(([param, keys]) =>
            param === name ? [] : keys,
          );
          const time = base + keysOf(sequence.shots[shot], name)[index][0];
          return { time, base, marks: [base, end, ...others.map(([at]) => base + at)] };
        },
        move(sequence, seconds) {
          const [time] = keysOf(sequence.shots[shot], name)[index];
          const last = Math.max(sequence.shots[shot].duration + timeline.overlapOf(sequence, shot + 1), time);
          now = moveKey(sequence.shots[shot], name, index, Math.min(time + seconds, last));
        },
        moved: (cancelled) =>
          void (cancelled ? timeline.editor.document.settled().then(() => select(index)) : select(now)),
      };
    });
    return mark;
  }

  /** A moment outside the shot counts as the shot's nearer end. */
  #secondsInto(sequence: Sequence, shot: number, time: number): number {
    const { duration } = entryAt(sequence.shots, shot);
    const seconds = time - startsOf(sequence)[shot];
    // The playhead stands a tick before a key at the end of a shot.
    if (roundTime(duration - seconds) === TICK) return duration;
    return Math.min(seconds, duration + this.#timeline.overlapOf(sequence, shot + 1));
  }

  async #addKey(shape: ParamManifest, time: number): Promise<void> {
    const timeline = this.#timeline;
    const { editor, index } = timeline;

    const edited = timeline.edit(`Key ${shape.name}`, (sequence) => {
      const shot = entryAt(sequence.shots, index);
      const written = own({ ...sequence.params, ...shot.params }, shape.name);
      const first = written ?? defaultOf(editor, shot.camera, shape.name) ?? startOf(shape, editor);
      return addKey(shot, shape, this.#secondsInto(sequence, index, time), first);
    });
    await editor.attempt(edited.then((added) => timeline.selectKey(shape.name, added)));
  }

  /** The inputs of the shot's camera that nothing feeds. Those that its definition gives a value come first. */
  #freeInputs(): [label: string, pin: GraphPin][] {
    const { editor, value, index } = this.#timeline;
    const nodes = editor.live.graph(value!.shots[index].camera)?.nodes.filter(({ onStart }) => !onStart) ?? [];
    return (['literal', 'default'] as const).flatMap((source) =>
      nodes.flatMap(({ id, type, inputs }) =>
        inputs
          .filter((pin) => pin.source === source && pin.value !== undefined && isKeyable(pin))
          .map((pin): [string, GraphPin] => [`${id ?? type} · ${pin.name}`, pin]),
      ),
    );
  }

  /** One edit makes the parameter, and gives it a key at the playhead with the value that the input had. */
  async #keyInput(pin: GraphPin): Promise<void> {
    const timeline = this.#timeline;
    const { editor, index, time } = timeline;

    const edited = timeline.edit(`Key ${pin.name}`, (sequence, draft) => {
      const shot = entryAt(sequence.shots, index);
      const name = toParameter(draft, { kind: 'camera', name: shot.camera }, pin.key, editor.live.catalog!);
      const first = own(own(draft.cameras, shot.camera)!.params!, name)!.default ?? pin.value;
      addKey(shot, { name, type: pin.type, required: false }, this.#secondsInto(sequence, index, time), first);
      return name;
    });
    await editor.attempt(edited.then((name) => timeline.selectKey(name, 0)));
  }
}
