// The Blends page: the transitions between pairs of cameras, and the default lens.

import type { BlendDefinition, Transition } from '../../../../shared/definition.js';
import { same } from '../../core/same.js';
import { deleteButton } from '../common/delete-button.js';
import { withHelpStrip } from '../common/help-strip.js';
import { RowList } from '../common/row-list.js';
import { addBlend, changeBlend, indexOfBlend, removeBlend, type Pair } from '../document/blend-edits.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Editor, Page, Part } from '../editor.js';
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
  readonly #rows: RowList<BlendDefinition>;
  readonly #tableChanged = changeWatch();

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
    this.#rows = new RowList(editor);
    this.side = withHelpStrip('Blend', element('div', 'side', this.#rows.element));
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
    this.#rows.plan([blend && this.#index, blends.length, names], () => this.#makeRows(blend && names));
    if (blend) this.#rows.update(blend, this.#savedOf(blend));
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
        const remove = deleteButton(
          '×',
          `Remove the blend ${name}`,
          () => editor.attempt(editor.document.edit('Remove blend', (draft) => removeBlend(draft, blend))),
          'field-icon',
        );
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
    const about = names ? ABOUT : 'There are no blends yet. Add one, and edit it here.';
    this.#rows.element.append(element('h3', '', 'Blend'), element('p', 'description', about));
    if (!names) return;
    for (const key of Object.keys(HELP) as (keyof BlendDefinition)[]) {
      this.#rows.addValue({
        name: key,
        shape: key === 'transition' ? { type: key, required: true } : { type: 'choice', options: names },
        help: HELP[key],
        get: (blend) => blend[key],
        edit: (label, value, gesture) => {
          const pair = this.#blends[this.#index];
          return this.#editor.document.edit(label, (draft) => changeBlend(draft, pair, { [key]: value }), gesture);
        },
      });
    }
  }
}
