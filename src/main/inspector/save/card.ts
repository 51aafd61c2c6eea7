// The card under the Save button, which says what stands in the way of saving and offers what can be done.

import type { Clash } from '../../files/service-files.js';
import { placeBeside } from '../common/popup.js';
import { button, changeWatch, element, fill } from '../dom.js';

export interface Action {
  readonly label: string;
  readonly hint: string;
  readonly run: () => void;
}

export interface Message {
  readonly title: string;
  readonly lines: readonly string[];
  readonly clashes?: readonly Clash[];
  readonly actions: readonly Action[];
}

/** The most characters of a value that are shown. */
const VALUE_LENGTH = 160;

export class SaveCard {
  readonly element: HTMLElement = element('div', 'menu save-card');
  readonly #changed = changeWatch();
  readonly #anchor: HTMLElement;
  #message: Message | undefined;

  /** @param anchor The card hangs from it. */
  constructor(anchor: HTMLElement) {
    this.#anchor = anchor;
    Object.assign(this.element, { popover: 'manual', role: 'alert' });
    this.element.addEventListener('keydown', ({ key }) => key === 'Escape' && this.close());
  }

  /** Opens for a message that is new, and closes for none. One that was closed by hand stays so. */
  show(message: Message | undefined): void {
    if (!this.#changed(message ?? null)) return this.#place();
    this.#message = message;
    if (!message) return this.close();
    const { title, lines, clashes, actions } = message;
    fill(
      this.element,
      element('h3', '', title),
      element('div', 'save-details', ...lines.map((line) => element('p', '', line)), clashes && tableOf(clashes)),
      element(
        'div',
        'row',
        ...actions.map(({ label, hint, run }) => button('', label, hint, run)),
        button('', 'Close', 'Put this away. Save brings it back.', () => this.close()),
      ),
    );
    this.open();
  }

  open(): void {
    if (!this.#message || !this.element.isConnected) return;
    this.element.togglePopover(true);
    this.#place();
  }

  close(): void {
    if (this.element.matches(':popover-open')) this.element.hidePopover();
  }

  #place(): void {
    if (this.#message) placeBeside(this.element, this.#anchor);
  }
}

function tableOf(clashes: readonly Clash[]): HTMLElement {
  const row = (label: string, value: unknown): HTMLElement[] => {
    const text = JSON.stringify(value)?.replaceAll(/("(?:\\.|[^"\\])*")|[,:]/g, (all, string) => string ?? `${all} `);
    const short = text && text.length > VALUE_LENGTH ? `${text.slice(0, VALUE_LENGTH)}…` : text;
    return [element('span', 'dim', label), element('span', short ? 'value' : 'dim', short ?? 'removed')];
  };
  const rows = clashes.map(({ place, mine, theirs }) =>
    element('div', 'save-clash', element('b', '', place), ...row('Mine', mine), ...row('File', theirs)),
  );
  return element('div', '', ...rows);
}
