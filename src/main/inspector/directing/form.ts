// A part of the properties column, which is built again only when its set of rows changes.

import type { Draft } from '../document/camera-document.js';
import type { Manager } from '../document/directing-edits.js';
import { changeWatch, element, write, type Child } from '../dom.js';
import { createRow, type Row, type RowOptions } from '../fields/row.js';
import type { PageState } from './page-state.js';

export interface FieldOptions<Value> extends Pick<RowOptions, 'name' | 'label' | 'shape' | 'help'> {
  readonly get: (value: Value) => unknown;
  /** What is in use while nothing is set. */
  readonly fallback?: (value: Value) => unknown;
  readonly set: (value: Value, given: never, draft: Draft) => void;
}

export class Form<Value extends Manager> {
  readonly element: HTMLElement = element('section');
  readonly state: PageState<Value>;
  readonly #changed = changeWatch();
  #rows: Row[] = [];
  #updates: ((value: Value) => void)[] = [];

  constructor(state: PageState<Value>) {
    this.state = state;
  }

  /** @param key Holds all that `build` goes by. */
  update(value: Value, key: unknown, build: () => void): void {
    if (this.#changed([this.state.name, key])) {
      const rows = this.#rows;
      this.#rows = [];
      this.#updates = [];
      for (const row of rows) row.dispose();
      this.element.replaceChildren();
      build();
    }
    for (const update of this.#updates) update(value);
  }

  heading(text: string, ...tools: Child[]): void {
    this.element.ariaLabel = text;
    this.element.append(element('div', 'row form-heading', element('h3', 'name', text), ...tools));
  }

  /** Runs something at every update, until the form is built again. */
  each(update: (value: Value) => void): void {
    this.#updates.push(update);
  }

  /** A line of text that is kept up to date. */
  note(text: (value: Value) => string): void {
    const line = this.element.appendChild(element('p', 'form-note'));
    this.each((value) => write(line, text(value)));
  }

  /** A row that makes its own edit. */
  row(options: RowOptions, read: (value: Value) => [given: unknown, fallback?: unknown], parent = this.element): Row {
    const { editor } = this.state;
    const row = createRow(parent, { editor, cancel: (gesture) => editor.document.cancel(gesture), ...options });
    this.#rows.push(row);
    this.each((value) => row.show(...read(value)));
    return row;
  }

  /** A row for one value of the sequence or the selection. */
  field({ get, set, fallback, ...options }: FieldOptions<Value>, parent = this.element): Row {
    const edit = (given: unknown, gesture?: object): Promise<void> =>
      this.state.edit(`Set ${options.name}`, (value, draft) => set(value, given as never, draft), gesture);
    return this.row({ ...options, edit }, (value) => [get(value), fallback?.(value)], parent);
  }
}
