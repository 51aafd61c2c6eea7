// The Blends page: the transitions between pairs of cameras, and the default lens.

import type { BlendDefinition, Transition } from '../../../../shared/definition.js';
import { same } from '../../core/same.js';
import { withHelpStrip } from '../common/help-strip.js';
import { addBlend, changeBlend, indexOfBlend, removeBlend, type Pair } from '../document/blend-edits.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Editor, Page, Part } from '../editor.js';
import { createRow, type Row } from '../fields/row.js';
import type { ViewReport } from '../model/types.js';
import { createLensRows } from './lens-rows.js';
import { SETTINGS_STYLES } from './styles.js';

const ABOUT = 'A blend is the transition from one camera to one other. It wins over their exit and enter.';
const HELP: Record<keyof BlendDefinition, string> = {
  from: 'The camera that is left.',
  to: 'The camera that comes in.',
  transition: 'How it comes in, unless the game names a transition itself.',
};

function summaryOf(transition: Transition): string {
  if (transition === 'cut') return transition;
  return transition.duration === undefined ? transition.type : `${transition.type}, ${transition.duration} s`;
}

export class BlendsPage implements Page {
  readonly element: HTMLElement;
  readonly side: HTMLElement;
  readonly #editor: Editor;
  readonly #lens: Part;
  readonly #table = element('div', 'blend-table');
  readonly #fields = element('div', 'side');
  readonly #tableChanged = changeWatch();
  readonly #fieldsChanged = changeWatch();
  #rows: [keyof BlendDefinition, Row][] = [];
  /** The place of the selected blend in the table. */
  #index = 0;
  #running: string | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.addStyles(SETTINGS_STYLES);
    this.#lens = createLensRows(editor);
    const add = button('', 'Add blend', 'Give a pair of cameras a transition of its own', () => {
      const adding = editor.document.edit('Add blend', (draft) => void addBlend(draft, this.#running));
      void editor.attempt(adding.then(() => (this.#index = this.#blends.length - 1)));
    });
    const blends = element('section', '', element('div', 'row', element('h2', 'name', 'Blends'), add), this.#table);
    this.element = element('div', 'page blends-page', blends, this.#lens.element);
    this.side = withHelpStrip('Blend', this.#fields);
    editor.signal.addEventListener('abort', () => this.#dropRows());
  }

  get #blends(): readonly BlendDefinition[] {
    return this.#editor.document.value.blends ?? [];
  }

  update(view: ViewReport | undefined): void {
    const blends = this.#blends;
    this.#running = view?.stack.at(-1)?.running?.name;
    this.#index = Math.max(Math.min(this.#index, blends.length - 1), 0);
    this.#lens.update(view);
    this.#updateTable(blends);

    const blend: BlendDefinition | undefined = blends[this.#index];
    const names = Object.keys(this.#editor.document.value.cameras);
    if (this.#fieldsChanged([blend && this.#index, blends.length, names])) this.#makeRows(blend && names);
    const saved = this.#savedOf(blend);
    for (const [key, row] of this.#rows) {
      row.show(blend[key]);
      row.mark(saved !== undefined && !same(saved[key], blend[key]));
    }
  }

  #savedOf(pair: Pair | undefined): BlendDefinition | undefined {
    const { blends } = this.#editor.document.saved;
    return blends?.[indexOfBlend(blends, pair)];
  }

  #updateTable(blends: readonly BlendDefinition[]): void {
    const editor = this.#editor;
    // The lines stay while only a transition or the selection changes, so that one which has the keyboard keeps it.
    if (this.#tableChanged(blends.map(({ from, to }) => [from, to]))) {
      const lines = blends.map((blend, i) => {
        const name = `from ${blend.from} to ${blend.to}`;
        const line = button('blend', '', `Blend ${name}`, () => {
          this.#index = i;
          editor.refresh();
        });
        fill(line, ...[blend.from, '→', blend.to, ''].map((text) => element('span', 'name', text)));
        const remove = button('field-icon', '×', `Remove the blend ${name}`, () => {
          void editor.attempt(editor.document.edit('Remove blend', (draft) => removeBlend(draft, blend)));
        });
        return element('div', 'row', line, remove);
      });
      fill(this.#table, ...lines, lines.length === 0 && element('p', 'empty', `${ABOUT} Press Add blend to make one.`));
    }
    this.#table.querySelectorAll('.blend').forEach((line, i) => {
      line.ariaPressed = String(i === this.#index);
      line.classList.toggle('changed', !same(this.#savedOf(blends[i]), blends[i]));
      write(line.lastElementChild!, summaryOf(blends[i].transition));
    });
  }

  /** @param names The cameras to choose from, or undefined if there is no blend to show. */
  #makeRows(names: string[] | undefined): void {
    const editor = this.#editor;
    this.#dropRows();
    const about = names ? ABOUT : 'There are no blends yet. Add one, and edit it here.';
    fill(this.#fields, element('h3', '', 'Blend'), element('p', 'description', about));
    if (!names) return;
    const blend = (): BlendDefinition => this.#blends[this.#index];
    this.#rows = (Object.keys(HELP) as (keyof BlendDefinition)[]).map((key) => {
      const set = (label: string, value: unknown, gesture?: object): Promise<void> => {
        const pair = blend();
        return editor.document.edit(label, (draft) => changeBlend(draft, pair, { [key]: value }), gesture);
      };
      const row = createRow(this.#fields, {
        name: key,
        shape: key === 'transition' ? { type: key, required: true } : { type: 'choice', options: names },
        help: HELP[key],
        editor,
        edit: (value, gesture) => set('Change blend', value, gesture),
        cancel: (gesture) => editor.document.cancel(gesture),
        reset: () => set('Reset blend', this.#savedOf(blend())![key]),
      });
      return [key, row];
    });
  }

  #dropRows(): void {
    for (const [, row] of this.#rows.splice(0)) row.dispose();
  }
}
