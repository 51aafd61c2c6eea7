// The values of the selected key, the selected shot and the sequence, for the properties column.

import type { ParamManifest } from '../../../../shared/protocol.js';
import type { Tracked } from '../../core/targets.js';
import { deleteButton } from '../common/delete-button.js';
import { withHelpStrip } from '../common/help-strip.js';
import { isTarget } from '../common/pin-types.js';
import { codeOf } from '../directing/code.js';
import { Form } from '../directing/form.js';
import {
  addCode,
  addEntryHeading,
  addEntryParams,
  addNameRow,
  addSharedParams,
  allParamsOf,
} from '../directing/rows.js';
import { entryAt, type Key } from '../document/directing-edits.js';
import { keysOf, moveKey, setKeyValue, setKeyWay, WAYS } from '../document/key-edits.js';
import { fitRail, railFitOf } from '../document/rail-timing.js';
import {
  chooseTransition,
  SHORTEST_SHOT,
  transitionInto,
  type Used,
  type Sequence,
  type Shot,
} from '../document/sequence-edits.js';
import { button, element, write } from '../dom.js';
import { createSelect } from '../fields/plain-controls.js';
import type { KeyPlace, Timeline } from './timeline.js';

const TRANSITION = { type: 'transition' };

export class SequenceSide {
  readonly #rows = element('div', 'side directing-side');
  readonly element: HTMLElement = withHelpStrip('Sequence values', this.#rows);
  readonly #timeline: Timeline;
  readonly #key: Form<Sequence>;
  readonly #shot: Form<Sequence>;
  readonly #sequence: Form<Sequence>;
  readonly #empty = element('p', 'empty', 'The values of a sequence and its shots appear here.');
  #shownKey: KeyPlace | undefined;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    [this.#key, this.#shot, this.#sequence] = [0, 1, 2].map(() => new Form(timeline));
    this.#rows.append(this.#key.element, this.#shot.element, this.#sequence.element, this.#empty);
  }

  update(sequence: Sequence | undefined): void {
    for (const form of [this.#key, this.#shot, this.#sequence]) form.element.hidden = !sequence;
    this.#empty.hidden = Boolean(sequence);
    if (!sequence) return;
    const timeline = this.#timeline;
    const { key, index, paramsOf, editor } = timeline;
    const { cameras, contexts } = editor.document.value;
    const { camera } = sequence.shots[index];
    const shape = paramsOf(camera).find(({ name }) => name === key?.param);
    this.#key.show(sequence, [key?.shot, shape], () => shape && this.#buildKey(shape));
    const shotKey = [index, sequence.shots.length, camera, paramsOf(camera), Object.keys(cameras)];
    this.#shot.show(sequence, shotKey, () => this.#buildShot(sequence));
    this.#sequence.show(sequence, [contexts, allParamsOf(timeline, sequence)], () => this.#buildSequence(sequence));
    if (key && key !== this.#shownKey) this.#rows.scrollTop = 0;
    this.#shownKey = key;
  }

  /** Its rows go by whichever key of this parameter is selected, since a change of time may change its index. */
  #buildKey({ name, ...shape }: ParamManifest): void {
    const [timeline, form] = [this.#timeline, this.#key];
    const { index } = timeline;
    const shot = ({ shots }: Sequence): Shot => entryAt(shots, index);
    const at = (): number => timeline.key?.index ?? -1;
    const key = (sequence: Sequence): Key => keysOf(shot(sequence), name)[at()];
    form.heading(
      `Key of ${name}`,
      deleteButton('✕', 'Delete the key', () => timeline.deleteKey()),
    );
    form.field({
      name: 'value',
      shape: { ...shape, required: true },
      get: (sequence) => key(sequence)[1],
      set: (sequence, value) => setKeyValue(shot(sequence), name, at(), value),
    });
    const move = async (_: string, time: unknown, gesture: object = {}): Promise<void> => {
      if (time === undefined) throw new Error('A key needs a time.');
      let now = at();
      timeline.reshape(
        'Move key',
        timeline.value!,
        (each) => (now = moveKey(shot(each), name, now, time as number)),
        gesture,
      );
      timeline.selectKey(name, now);
    };
    const help = 'Seconds into the shot.';
    form.addValue({ name: 'time', shape: { type: 'number', min: 0 }, help, get: (of) => key(of)[0], edit: move });
    if (shape.type === 'boolean' || shape.type === 'choice') return;
    form.field({
      name: 'easing',
      shape: { type: 'choice', options: WAYS },
      help: 'How the value is reached from the key before.',
      get: (sequence) => key(sequence)[2] ?? 'linear',
      set: (sequence, way) => setKeyWay(shot(sequence), name, at(), way),
    });
  }

  #buildShot(sequence: Sequence): void {
    const [timeline, form] = [this.#timeline, this.#shot];
    const { index, editor } = timeline;
    const shot = ({ shots }: Sequence): Shot => entryAt(shots, index);
    const used = (of: Sequence): Used => transitionInto(editor.document.value, of, index, timeline.gameCamera);
    addEntryHeading(form, sequence);
    form.field({
      name: 'duration',
      shape: { type: 'number', min: SHORTEST_SHOT },
      help: 'Seconds from its start to the start of the next shot.',
      get: (of) => shot(of).duration,
      set(of, seconds: number | undefined) {
        if (seconds === undefined) throw new Error('A shot needs a duration.');
        shot(of).duration = seconds;
      },
    });
    addRailFit(form, index);
    form.field({
      name: 'transition',
      shape: TRANSITION,
      help: 'How it comes in. It overlaps the shot before for this long.',
      get: (of) => shot(of).transition,
      fallback: (of) => used(of).transition,
      set: (of, transition) => (shot(of).transition = transition),
    });
    form.note((of) => explain(used(of), of.shots[index - 1]?.camera ?? timeline.gameCamera, shot(of).camera));
    addEntryParams(form, sequence);
  }

  #buildSequence(sequence: Sequence): void {
    const [timeline, form] = [this.#timeline, this.#sequence];
    const { editor, name, paramsOf } = timeline;
    const last = ({ shots }: Sequence): string => shots.at(-1)!.camera;
    const exit = (of: Sequence): Used =>
      chooseTransition(editor.document.value, of.exit, last(of), timeline.gameCamera);
    form.heading('Sequence');
    addNameRow(form);
    form.field({
      name: 'context',
      shape: { type: 'choice', options: editor.document.value.contexts?.slice(1) },
      help: 'The game pushes this context to play it, and pops it at the end.',
      get: (of) => of.context,
      set: (of, context) => (of.context = context),
    });
    form.field({
      name: 'loop',
      shape: { type: 'boolean' },
      help: 'Whether it starts again in the game, instead of ending.',
      get: (of) => of.loop === true,
      set: (of, loop: boolean) => (of.loop = loop || undefined),
    });
    form.field({
      name: 'exit',
      shape: TRANSITION,
      help: "The transition back to the game's camera.",
      get: (of) => of.exit,
      fallback: (of) => exit(of).transition,
      set: (of, transition) => (of.exit = transition),
    });
    form.note((of) => explain(exit(of), last(of), timeline.gameCamera));
    addSharedParams(form, sequence);
    const targets = allParamsOf(timeline, sequence).filter(isTarget);
    if (targets.length > 0) form.element.append(element('h2', '', 'Targets in the preview'));
    for (const shape of targets) this.#addTargetPicker(shape);
    addCode(form, (of) => codeOf(name, of, paramsOf));
  }

  #addTargetPicker(shape: ParamManifest): void {
    const { editor } = this.#timeline;
    const { player } = editor.preview;
    const choices = (): [Tracked, string][] => player.filler.choices(editor.view);
    const picker = createSelect(`Target for ${shape.name}`, (id) => {
      player.pick(shape.name, choices().find(([target]) => String(target.id) === id)?.[0] ?? null);
    });
    const label = element('span', 'field-name', shape.name);
    this.#sequence.element.append(element('div', 'field-row', element('div', 'field-head', label, picker.element)));
    this.#sequence.each(() => {
      const entries = choices().map(([target, name]): [string | undefined, string] => [String(target.id), name]);
      if (entries.length === 0 || !shape.required)
        entries.push([undefined, entries.length > 0 ? 'none' : 'none tracked']);
      const [used] = [player.filler.valueFor(editor.view, shape)].flat() as ({ id: number } | undefined)[];
      picker.show(entries, used && String(used.id));
    });
  }
}

/** Adds a line that is on show while the shot's rail takes another time than the shot. */
function addRailFit(form: Form<Sequence>, index: number): void {
  const { state } = form;
  const fit = button(
    'field-small',
    'Fit the rail',
    "Set the rail's duration, so that it arrives as this shot ends",
    () => {
      void state.editor.attempt(state.edit('Fit the rail', (sequence, draft) => fitRail(draft, sequence, index)));
    },
  );
  const note = element('span', 'form-note');
  const line = form.element.appendChild(element('div', 'row rail-fit', note, fit));
  form.each((sequence) => {
    const { rail, seconds } = railFitOf(state.editor.document.value, sequence, index) ?? {};
    const own = rail?.duration as number | undefined;
    line.hidden = own === seconds;
    write(
      note,
      own === undefined ? 'Its rail goes by a speed, not by this time.' : `Its rail takes ${own} s, not ${seconds}.`,
    );
  });
}

/** Says where a transition that is not set here comes from. */
function explain({ from }: Used, leaving: string | undefined, coming: string | undefined): string {
  if (from === 'pair') return `This comes from the blend that is set for "${leaving}" to "${coming}".`;
  if (from === 'exit') return `This comes from the exit of "${leaving}".`;
  return from === 'enter' ? `This comes from the enter of "${coming}".` : '';
}
