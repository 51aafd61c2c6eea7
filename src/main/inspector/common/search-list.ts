// A searchable list to choose one thing from: a node to add, a preset, or the other end of a wire.

import { element, fill, prose, write } from '../dom.js';
import type { Popup } from './popup.js';
import { search, type Searchable } from './search.js';

export interface Option extends Searchable {
  /** Why it cannot be chosen. It is then dimmed, and shows this for its description. */
  readonly refusal?: string;
  /** A pin's type, which colours its mark. */
  readonly type?: string;
  choose(): void;
}

export interface SearchList {
  /** The accessible name of the search box, and its placeholder. */
  readonly label: string;
  readonly options: readonly Option[];
  /** Goes beside the search box. */
  readonly extra?: HTMLElement;
}

function rowOf({ name, description, refusal, type, purpose }: Option, i: number): HTMLElement {
  const head = element('div', 'row', element('b', 'name', name), element('span', 'badge', purpose ?? type ?? ''));
  const row = element('div', 'option', head, element('p', 'dim', ...(refusal ? [refusal] : prose(description))));
  row.id = `option-${i}`;
  row.role = 'option';
  row.ariaLabel = name;
  row.ariaDescription = refusal ?? description;
  row.ariaDisabled = String(refusal !== undefined);
  if (type) row.dataset.type = type;
  return row;
}

export function openSearchList(popup: Popup, anchor: HTMLElement, { label, options, extra }: SearchList): void {
  const box = Object.assign(element('input'), { type: 'search', placeholder: label, spellcheck: false });
  const list = element('div', 'options');
  const complaint = element('p', 'bad');
  let found: Option[] = [];
  let rows: HTMLElement[] = [];
  let active = 0;
  box.role = 'combobox';
  box.ariaLabel = list.ariaLabel = label;
  box.ariaExpanded = 'true';
  box.setAttribute('aria-controls', (list.id = 'options'));
  list.role = 'listbox';
  list.tabIndex = -1;
  complaint.role = 'alert';

  function activate(index: number): void {
    active = Math.max(0, Math.min(index, rows.length - 1));
    rows.forEach((row, i) => (row.ariaSelected = String(i === active)));
    box.setAttribute('aria-activedescendant', rows[active]?.id ?? '');
    write(complaint, '');
  }

  function filter(): void {
    const matches = search(options, box.value);
    found = [...matches.filter(({ refusal }) => !refusal), ...matches.filter(({ refusal }) => refusal)];
    rows = found.map(rowOf);
    fill(list, ...rows, rows.length === 0 && element('p', 'empty', 'Nothing matches. Try fewer words.'));
    list.scrollTop = 0;
    activate(0);
  }

  function choose(): void {
    const option = found.at(active);
    if (!option) return;
    if (option.refusal) return write(complaint, option.refusal);
    popup.close();
    option.choose();
  }

  const indexAt = ({ target }: Event): number => rows.findIndex((row) => row.contains(target as Node));
  box.addEventListener('input', filter);
  box.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 5, PageUp: -5 }[event.key];
    if (event.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!step) return choose();
    activate(active + step);
    rows[active]?.scrollIntoView({ block: 'nearest' });
  });
  // The search box keeps the keyboard.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  list.addEventListener('pointermove', (event) => {
    if (indexAt(event) >= 0 && indexAt(event) !== active) activate(indexAt(event));
  });
  list.addEventListener('click', (event) => {
    if (indexAt(event) < 0) return;
    activate(indexAt(event));
    choose();
  });

  filter();
  popup.open(label, anchor, element('div', 'search-list', element('div', 'row', box, extra), list, complaint));
  box.focus();
}
