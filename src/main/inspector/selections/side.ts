// The values of the selected rule and of the selection, for the properties column.

import { isRecord } from '../../../../shared/errors.js';
import { TRANSFORM_WORDS } from '../../../../shared/records.js';
import { sampleWorld } from '../../core/world-transform.js';
import { withHelpStrip } from '../common/help-strip.js';
import { put } from '../common/records.js';
import { codeOf } from '../directing/code.js';
import { Form } from '../directing/form.js';
import type { PageState } from '../directing/page-state.js';
import {
  addCode,
  addEntryHeading,
  addEntryParams,
  addNameRow,
  addSharedParams,
  allParamsOf,
} from '../directing/rows.js';
import { entryAt } from '../document/directing-edits.js';
import {
  setStates,
  setVolumeKind,
  statesOf,
  volumeKindOf,
  type Rule,
  type Selection,
} from '../document/selection-edits.js';
import { element } from '../dom.js';
import type { FieldShape } from '../fields/row.js';

/** A value's name, its shape, its help and its default. */
type Setting = readonly [name: string, shape: FieldShape, help: string, fallback?: unknown];

const AMOUNT = { type: 'number', min: 0 };
const POINT = { type: 'point', required: true };

const VOLUMES: Record<string, Setting[]> = {
  none: [],
  box: [
    ['min', POINT, 'The lowest corner of the box.'],
    ['max', POINT, 'The highest corner of the box.'],
  ],
  sphere: [
    ['center', POINT, 'The middle of the sphere.'],
    ['radius', { ...AMOUNT, required: true }, 'Metres.'],
  ],
};

const CLEAREST: Setting[] = [
  ['distance', AMOUNT, 'Of two cameras that see as much, the one nearer to this many metres from the subject wins.', 0],
  ['offset', { type: 'vec3' }, 'From the subject to the middle of the sphere that is looked for.', [0, 0.75, 0]],
  ['radius', AMOUNT, 'The radius of that sphere.', 0.5],
];

export class SelectionSide {
  readonly #rows = element('div', 'side directing-side');
  readonly element: HTMLElement = withHelpStrip('Selection values', this.#rows);
  readonly #state: PageState<Selection>;
  readonly #rule: Form<Selection>;
  readonly #selection: Form<Selection>;
  readonly #empty = element('p', 'empty', 'The values of a selection and its rules appear here.');

  constructor(state: PageState<Selection>) {
    this.#state = state;
    this.#rule = new Form(state);
    this.#selection = new Form(state);
    this.#rows.append(this.#rule.element, this.#selection.element, this.#empty);
  }

  update(selection: Selection | undefined): void {
    this.#rule.element.hidden = this.#selection.element.hidden = !selection;
    this.#empty.hidden = Boolean(selection);
    if (!selection) return;
    const { index, paramsOf, editor } = this.#state;
    const { cameras, contexts } = editor.document.value;
    const rule = selection.rules[index];
    const ruleKey = [index, selection.rules.length, rule.camera, paramsOf(rule.camera), Object.keys(cameras)];
    this.#rule.show(selection, ruleKey, () => this.#buildRule(selection));
    this.#selection.show(selection, [contexts, allParamsOf(this.#state, selection)], () =>
      this.#buildSelection(selection),
    );
  }

  #buildRule(selection: Selection): void {
    const form = this.#rule;
    const { index } = this.#state;
    const rule = ({ rules }: Selection): Rule => entryAt(rules, index);
    addEntryHeading(form, selection);
    form.field({
      name: 'states',
      shape: { type: 'string' },
      help: 'The rule holds only in these states, with commas between. With none, it holds in all.',
      get: (of) => statesOf(rule(of)),
      set: (of, text: string | undefined) => setStates(of, index, text ?? ''),
    });
    form.field({
      name: 'volume',
      shape: { type: 'choice', options: Object.keys(VOLUMES) },
      help: 'The rule holds only while the subject is inside. Drag it in the scene view.',
      get: (of) => volumeKindOf(rule(of)),
      set: (of, kind) => setVolumeKind(of, index, kind, this.#subjectPlace()),
    });
    for (const [kind, settings] of Object.entries(VOLUMES))
      addGroup(form, settings, (of) => (volumeKindOf(rule(of)) === kind ? rule(of).volume : undefined));
    addSetting(form, ['priority', { type: 'number' }, 'Of the rules that hold, the highest wins.', 0], rule);
    form.field({
      name: 'transition',
      shape: { type: 'transition' },
      help: "How its camera comes in. Without one, the selection's is used, and then the cameras' own.",
      get: (of) => rule(of).transition,
      fallback: (of) => of.transition,
      set: (of, transition) => (rule(of).transition = transition),
    });
    addEntryParams(form, selection);
  }

  #buildSelection(selection: Selection): void {
    const form = this.#selection;
    const { editor, name, paramsOf } = this.#state;
    const { contexts = ['gameplay'] } = editor.document.value;
    const settings: Setting[] = [
      ['context', { type: 'choice', options: contexts }, 'The context that it chooses cameras for.', contexts[0]],
      ['transition', { type: 'transition' }, 'For the rules that have none of their own.'],
      ['state', { type: 'string' }, 'The state to start in.'],
      ['hysteresis', AMOUNT, "Metres that the subject may stray outside the current rule's volume.", 0.5],
      ['delay', AMOUNT, 'Seconds that a rule must stay the best before it takes over.', 0],
    ];
    form.heading('Selection');
    addNameRow(form);
    for (const setting of settings) addSetting(form, setting, (of) => of);
    form.field({
      name: 'minShotLength',
      shape: AMOUNT,
      help: 'The least number of seconds that a chosen camera stays.',
      get: (of) => of.minShotLength,
      fallback: (of) => (of.clearest ? 1 : 0),
      set: (of, seconds) => (of.minShotLength = seconds),
    });
    form.field({
      name: 'clearest',
      shape: { type: 'boolean' },
      help: 'Prefers the camera that has the best view of the subject.',
      get: (of) => Boolean(of.clearest),
      set: (of, on: boolean) => (of.clearest = on || undefined),
    });
    addGroup(
      form,
      CLEAREST,
      ({ clearest }) => (clearest === true ? {} : clearest || undefined),
      (of) => (isRecord(of.clearest) ? of.clearest : (of.clearest = {})),
    );
    addSharedParams(form, selection);
    addCode(form, (of) => codeOf(name, of, paramsOf));
  }

  /** Where the game's subject is, or else its camera, as a definition would write it. */
  #subjectPlace(): number[] {
    const { preview, view, live } = this.#state.editor;
    const source = preview.player.filler.subject(view)?.source;
    const transform = new Float64Array(TRANSFORM_WORDS);
    const place = source && sampleWorld(source, transform) ? transform : (live.shown(view)?.position ?? [0, 0, 0]);
    return live.origin.map((shift, i) => shift + place[i]);
  }
}

type Owner = (of: Selection) => object | undefined;

function addSetting(
  form: Form<Selection>,
  [name, shape, help, fallback]: Setting,
  read: Owner,
  write = read,
  parent?: HTMLElement,
): void {
  const get = (of: Selection): unknown => (read(of) as Record<string, unknown> | undefined)?.[name] ?? undefined;
  form.field(
    { name, shape, help, get, fallback: () => fallback, set: (of, given) => put(write(of) ?? {}, name, given) },
    parent,
  );
}

/** Adds rows that are on show only while the object that holds their values is there. */
function addGroup(form: Form<Selection>, settings: readonly Setting[], read: Owner, write = read): void {
  const group = form.element.appendChild(element('div', 'field-nest'));
  for (const setting of settings) addSetting(form, setting, read, write, group);
  form.each((of) => (group.hidden = !read(of)));
}
