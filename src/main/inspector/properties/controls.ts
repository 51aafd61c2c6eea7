// The column of controls that tune the selected node.

import { messageOf } from '../../../../shared/errors.js';
import type { GraphPin, ViewReport } from '../model/types.js';
import { brief, cardsOf, editedKey, TRANSITIONS } from '../graph/cards.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { Edits } from './edits.js';
import { createField } from './field.js';
import { subjectOf, type Subject } from '../graph/subject.js';
import { PROPERTIES_STYLES } from './styles.js';

interface Row {
  update(subject: Subject, pin: GraphPin): void;
  dispose(): void;
}

/** Names the output, the parameter or the variable that feeds an input, if one does. */
function originOf({ from }: GraphPin, { graph }: Subject): string | undefined {
  for (const node of graph.nodes) {
    const output = node.outputs.find(({ key }) => key === from);
    if (output) return `${node.id ?? node.type}.${output.name}`;
  }
  return from;
}

function helpFor(pin: GraphPin, origin: string | undefined): string {
  const fallback = pin.default === undefined ? '' : `; ${brief(pin, pin.default)} by default`;
  const fed = origin ? ` It comes from ${origin}.` : '';
  const caveat = pin.tunable && editedKey(pin).startsWith('params.') ? ' A value that the game sets wins.' : '';
  return `${pin.name} (${pin.type}${fallback}). ${pin.doc ?? ''}${fed}${caveat}`;
}

/** A control for each input of the selected card, and for the camera's transitions. */
export class Controls implements Part {
  readonly element: HTMLElement = element('aside', 'side controls');
  readonly #help = element('p', 'help');
  readonly #shapeChanged = changeWatch();
  readonly #edits: Edits;
  readonly #editor: Editor;
  #rows: Row[] = [];

  constructor(editor: Editor) {
    const { signal } = (this.#editor = editor);
    this.#edits = new Edits(editor.live);
    editor.addStyles(PROPERTIES_STYLES);
    this.element.addEventListener('pointerleave', () => write(this.#help, ''));
    signal.addEventListener('abort', () => this.#clear());
  }

  update(view: ViewReport | undefined): void {
    const { focus } = this.#editor;
    const subject = subjectOf(this.#editor, view);
    if (focus && !subject) return;
    const card = subject && cardsOf(subject.graph).find(({ key }) => focus && 'node' in focus && key === focus.node);
    this.#edits.prune();
    const own = (card?.order ? card.inputs : card?.outputs) ?? [];
    const pins = subject?.kind === 'camera' ? [...own, ...TRANSITIONS] : own;
    const shapes = pins.map((pin) => [pin.key, pin.type, pin.tunable, pin.from, pin.min, pin.max, pin.options]);
    if (this.#shapeChanged([subject?.name, subject?.kind, card?.title, card?.id, shapes])) {
      this.#clear();
      if (!subject) return;
      this.element.append(
        element(
          'h3',
          'row',
          element('span', 'name', card?.title ?? 'No nodes'),
          element('span', 'badge', card?.id ?? ''),
        ),
      );
      for (const pin of pins) {
        if (pin === TRANSITIONS[0]) this.element.append(element('h2', '', 'Transitions'));
        this.#rows.push(this.#row(subject, pin));
      }
      this.element.append(this.#help);
      this.element.scrollTop = 0;
    }
    if (subject) this.#rows.forEach((row, i) => row.update(subject, pins[i]));
  }

  #clear(): void {
    for (const row of this.#rows) row.dispose();
    this.#rows = [];
    fill(this.element);
    write(this.#help, '');
  }

  #row(subject: Subject, pin: GraphPin): Row {
    const origin = originOf(pin, subject);
    const holder = element('div', 'field');
    const label = element('span', 'name', pin.name, pin.source === 'param' && element('span', 'badge', ' param'));
    const row = this.element.appendChild(element('div', 'input', label, holder));
    row.dataset.key = pin.key;
    row.role = 'group';
    row.ariaLabel = pin.name;
    for (const type of ['pointerenter', 'focusin'])
      row.addEventListener(type, () => write(this.#help, helpFor(pin, origin)));
    if (pin.tunable && subject.kind === 'camera') return this.#tunable(subject, pin, row, holder);

    const value = element('span', 'value');
    holder.append(element('div', 'row', element('span', 'name', origin ? `← ${origin}` : ''), value));
    return {
      update: ({ values }, now) => write(value, brief(now, values?.get(now.key) ?? now.value)),
      dispose() {},
    };
  }

  #tunable(first: Subject, pin: GraphPin, row: HTMLElement, holder: HTMLElement): Row {
    const edits = this.#edits;
    const [camera, key] = [first.name, editedKey(pin)];
    const valueOf = ({ values }: Subject, now: GraphPin): unknown => {
      const live = key.startsWith('params.') ? (values?.get(key) ?? now.value) : undefined;
      // The pin has a place as the game sees it, after any shift of the origin.
      const place = now.type === 'point' || now.type === 'path' ? now.value : undefined;
      return live ?? place ?? edits.written(camera, key) ?? now.default;
    };

    const complaint = element('p', 'bad');
    complaint.role = 'alert';
    let valueChanged = changeWatch();
    const refuse = (why: string): void => write(complaint, why);
    const attempt = (edit: Promise<void>): void => {
      edit.then(
        () => refuse(''),
        (error) => refuse(messageOf(error)),
      );
      // The control shows the definition again, whatever came of the edit.
      valueChanged = changeWatch();
    };
    const reset = button('', '↺', `Reset ${pin.name}`, () => attempt(edits.reset(camera, key)));
    row.append(reset, complaint);
    const field = createField(
      holder,
      pin.name,
      pin,
      valueOf(first, pin),
      (value) => attempt(edits.set(camera, key, value)),
      refuse,
    );

    return {
      update(subject, now) {
        const value = valueOf(subject, now);
        reset.hidden = !row.classList.toggle('changed', edits.has(camera, key));
        row.classList.toggle('unset', value === undefined);
        const inUse = holder.matches(':focus-within, :active');
        if (!edits.busy && !inUse && valueChanged([value])) field.show(value);
      },
      dispose: () => field.dispose(),
    };
  }
}
