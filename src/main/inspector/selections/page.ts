// The page on which selections and their rules are made.

import { createMenu } from '../common/menu.js';
import { resize } from '../common/resize.js';
import { cameraEntries, createChooser, type Chooser } from '../directing/chooser.js';
import { PageState } from '../directing/page-state.js';
import { addEntry } from '../document/directing-edits.js';
import { addSelection, volumeKindOf, type Rule, type Selection } from '../document/selection-edits.js';
import { element, write } from '../dom.js';
import type { Editor, Focus, Page } from '../editor.js';
import type { Started } from '../model/index.js';
import { SelectionSide } from './side.js';

const INTRO = 'A selection chooses the camera by rules: by the state of the game, or by where the player is.';

const STYLES = `
.rules { flex: 1; padding: 6px 8px; overflow: auto; overscroll-behavior: contain; }
.rule { display: grid; grid-template-columns: 18px minmax(0, 1fr) minmax(0, 2fr) 76px minmax(0, 1fr); gap: 8px; width: 100%; margin-bottom: 3px; padding: 5px 9px; background: var(--panel); color: var(--dim); text-align: left; }
.rule > :nth-child(2) { color: var(--text); font-weight: 600; }
.rule[aria-current='true'] > :nth-child(2)::after { content: ' ●'; color: var(--good); }
.directing-bar .running { margin-left: auto; }
`;

class SelectionState extends PageState<Selection> {
  protected focusOn(): Focus {
    return { kind: 'selection', name: this.name, rule: this.index };
  }
}

export class SelectionsPage implements Page {
  readonly element: HTMLElement = element('div', 'page directing');
  readonly side: HTMLElement;
  readonly edits = ['selection'] as const;
  readonly #state: PageState<Selection>;
  readonly #chooser: Chooser;
  readonly #values: SelectionSide;
  readonly #bar: HTMLElement;
  readonly #list = element('div', 'rules');
  readonly #running = element('span', 'running badge');
  readonly #rows: { readonly element: HTMLElement }[] = [];

  constructor(editor: Editor) {
    const state = (this.#state = new SelectionState(editor, 'selections'));
    this.#chooser = createChooser(state, INTRO, addSelection);
    this.#values = new SelectionSide(state);
    this.side = this.#values.element;
    const cameras = cameraEntries(editor, 'Camera of the new rule', (camera) =>
      state.editAndSelect('Add rule', (selection) => addEntry(selection, { camera }, state.paramsOf)),
    );
    this.#bar = element(
      'div',
      'directing-bar',
      this.#chooser.element,
      createMenu('drops', 'Add rule', 'Add a rule at the end', cameras),
      this.#running,
    );
    this.#list.dataset.keys = 'ArrowUp ArrowDown Delete Backspace';
    this.#list.addEventListener('keydown', (event) => void this.#onKey(event));
    this.element.append(this.#bar, this.#list, this.#chooser.empty);
    editor.addStyles(STYLES);
  }

  update(): void {
    const state = this.#state;
    state.update();
    const { value } = state;
    this.#bar.hidden = this.#list.hidden = !value;
    this.#chooser.empty.hidden = Boolean(value);
    this.#values.update(value);
    if (!value) return;
    this.#chooser.update();
    const started = state.started();
    this.#running.classList.toggle('live', started !== undefined);
    write(this.#running, runningText(started));
    resize(this.#rows, value.rules.length, this.#list, (index) => this.#makeRow(index));
    value.rules.forEach((rule, i) => {
      const row = this.#rows[i].element;
      const { transition = value.transition, priority = 0 } = rule;
      const blend = typeof transition === 'object' ? transition.type : (transition ?? '');
      [`${i + 1}`, rule.camera, conditionsOf(rule), `priority ${priority}`, blend].forEach((text, k) =>
        write(row.children[k], text),
      );
      row.ariaLabel = `Rule ${i + 1}: ${rule.camera}`;
      row.ariaDescription = conditionsOf(rule);
      row.ariaPressed = String(i === state.index);
      row.ariaCurrent = String(i === started?.current);
      row.tabIndex = i === state.index ? 0 : -1;
    });
  }

  #makeRow(index: number): { element: HTMLElement } {
    const row = element('button', 'rule', ...Array.from({ length: 5 }, () => element('span', 'name')));
    row.type = 'button';
    row.title = 'The arrow keys pick a rule, and move it with Shift. Delete removes it.';
    row.addEventListener('click', () => {
      this.#state.index = index;
      this.#state.editor.refresh();
    });
    return { element: row };
  }

  async #onKey(event: KeyboardEvent): Promise<void> {
    const state = this.#state;
    const way = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    if (way === 0 && event.key !== 'Delete' && event.key !== 'Backspace') return;
    event.preventDefault();
    if (way !== 0 && event.shiftKey) await state.move(state.index + way);
    else if (way !== 0) state.index = Math.max(state.index + way, 0);
    else if (!event.repeat) await state.remove();
    state.editor.refresh();
    this.#rows[state.index]?.element.focus();
  }
}

function runningText(started: Started | undefined): string {
  if (!started) return 'The game has not started it';
  return started.current < 0 ? 'Running: no rule holds' : `Running: rule ${started.current + 1}`;
}

function conditionsOf(rule: Rule): string {
  const [states, volume] = [[rule.when ?? []].flat().join(' or '), volumeKindOf(rule)];
  return [states && `when ${states}`, volume !== 'none' && `inside a ${volume}`].filter(Boolean).join(', ') || 'always';
}
