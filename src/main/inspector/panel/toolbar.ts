// The bar along the top of the dock.

import { messageOf } from '../../../../shared/errors.js';
import type { Report, InspectorModel, ViewReport } from '../model/index.js';
import { button, changeWatch, element, fill, write } from '../dom.js';
import type { Edits } from './edits.js';
import { copyDefinitions, saveDefinitions } from './save.js';
import { missedText } from './timing-view.js';

/** Milliseconds for which the outcome of a button stands in the status line. */
const NOTICE_TIME = 4000;

/** The choice of view and of page, the status line, and the buttons that act on every camera. */
export class Toolbar {
  readonly #views = element('select');
  readonly #viewsChanged = changeWatch();
  readonly #status = element('span', 'status name');
  readonly #tabs = new Map<HTMLElement, HTMLElement>();
  readonly #reset: HTMLElement;
  readonly #model: InspectorModel;
  readonly #edits: Edits;
  #noticeUntil = 0;
  #picked: number | undefined;

  constructor(
    bar: HTMLElement,
    pages: Record<string, HTMLElement>,
    model: InspectorModel,
    edits: Edits,
    refresh: () => void,
    signal: AbortSignal,
  ) {
    this.#model = model;
    this.#edits = edits;
    for (const [name, page] of Object.entries(pages)) {
      const tab = button('', name, '', () => {
        this.show(page);
        refresh();
      });
      this.#tabs.set(page, tab);
    }
    this.show(Object.values(pages)[0]);
    this.#views.ariaLabel = 'View';
    this.#views.addEventListener('change', () => {
      this.#picked = Number(this.#views.value);
      refresh();
    });
    const resetAll = (): Promise<string> => edits.resetAll().then(() => 'Reset every input.');
    this.#reset = button('reset-all', 'Reset', 'Undo every change made here', () => void this.#run(resetAll));
    this.#views.hidden = this.#reset.hidden = true;
    bar.append(
      this.#views,
      element('nav', 'tabs', ...this.#tabs.values()),
      this.#status,
      this.#reset,
      button('', 'Copy', 'Copy every definition as JSON', () => void this.#run(() => copyDefinitions(model))),
      button(
        'primary',
        'Save',
        'Download every definition as JSON',
        () => void this.#run(() => saveDefinitions(model, bar, signal)),
      ),
    );
  }

  show(shown: HTMLElement): void {
    for (const [page, tab] of this.#tabs) {
      page.hidden = page !== shown;
      tab.ariaPressed = String(page === shown);
    }
  }

  /** Returns the chosen view. */
  update(report: Report): ViewReport | undefined {
    const { views } = report;
    // A split-screen game may leave the first view empty.
    const chosen =
      views.find(({ id }) => id === this.#picked) ?? views.find(({ instances }) => instances.length > 0) ?? views.at(0);
    if (this.#viewsChanged([chosen?.id, views.map(({ id }) => id)])) {
      fill(this.#views, ...views.map(({ id }, i) => new Option(`View ${i + 1}`, String(id), false, id === chosen?.id)));
      this.#views.hidden = views.length < 2;
    }
    const { count } = this.#edits;
    this.#reset.hidden = count === 0;
    write(this.#reset, `Reset ${count}`);
    if (performance.now() > this.#noticeUntil) {
      const problems = this.#model.problems.length;
      const warnings = problems ? `${problems} warning${problems === 1 ? '' : 's'} · ` : '';
      this.#say(`${warnings}${this.#model.transport} · ${missedText(report)} missed`, false);
    }
    return chosen;
  }

  #say(text: string, isBad: boolean): void {
    write(this.#status, text);
    this.#status.title = text;
    this.#status.classList.toggle('bad', isBad);
  }

  async #run(action: () => string | Promise<string>): Promise<void> {
    try {
      // A click on Save ends the editing of a field, whose value must be in the file.
      if (this.#edits.busy) await this.#edits.settled();
      if (this.#model.alive) this.#say(await action(), false);
    } catch (error) {
      this.#say(messageOf(error), true);
    }
    this.#noticeUntil = performance.now() + NOTICE_TIME;
  }
}
