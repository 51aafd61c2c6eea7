// A run of rows that is made again only when its plan changes, so that a control is not replaced while it is in use.

import { same } from '../../core/same.js';
import { changeWatch, element } from '../dom.js';
import type { Editor } from '../editor.js';
import { createRow, type Row, type RowOptions } from '../fields/row.js';

/** Something in a list of rows that keeps itself up to date. */
export interface Entry<Data> {
  readonly row?: Row;
  update(data: Data): void;
}

/** A row for one value of some data, which has a saved version to compare with. */
export interface ValueOptions<Data> extends Pick<RowOptions, 'name' | 'label' | 'shape' | 'help'> {
  readonly get: (data: Data) => unknown;
  /** What is in use while nothing is set. */
  readonly fallback?: (data: Data) => unknown;
  /** @param label What Undo calls it. */
  readonly edit: (label: string, value: unknown, gesture?: object) => Promise<unknown>;
}

export class RowList<Data> {
  readonly element: HTMLElement = element('section');
  readonly #editor: Editor;
  readonly #planChanged = changeWatch();
  #entries: Entry<Data>[] = [];
  #saved: Data | undefined;
  #dirty = false;
  /** The name of the row that had the keyboard when the rows were last made again. */
  #hadFocus: string | null | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.signal.addEventListener('abort', () => this.#clear());
  }

  /** @param plan Holds all that `build` goes by. */
  plan(plan: unknown, build?: (parent: HTMLElement) => void): void {
    if (!this.#planChanged(plan)) return;
    this.#hadFocus = this.element.querySelector(':focus')?.closest('section > .field-row')?.ariaLabel;
    this.#clear();
    build?.(this.element);
  }

  /** Takes on entries whose elements are in place already. */
  add(...entries: Entry<Data>[]): void {
    this.#entries.push(...entries);
  }

  /** Adds a row that is marked while its value differs from the saved one, and can then be reset. */
  addValue({ get, fallback, edit, ...options }: ValueOptions<Data>, parent: Element = this.element): Row {
    const editor = this.#editor;
    const row = createRow(parent, {
      ...options,
      editor,
      edit: (value, gesture) => edit(`Set ${options.name}`, value, gesture),
      cancel: (gesture) => editor.document.cancel(gesture),
      reset: () => edit(`Reset ${options.name}`, get(this.#saved!)),
    });
    const update = (data: Data): void => {
      const value = get(data);
      const saved = this.#saved ? get(this.#saved) : value;
      row.show(value, fallback?.(data));
      row.mark(!same(saved, value) && !(saved === undefined && options.shape.required));
    };
    this.add({ row, update });
    return row;
  }

  /** @param saved The same without the unsaved edits, unless it is new. */
  update(data: Data, saved?: Data): void {
    const { dirty } = this.#editor.document;
    // Reset, in the top bar, clears the messages too.
    const wasReset = this.#dirty && !dirty;
    [this.#dirty, this.#saved] = [dirty, saved];
    for (const entry of this.#entries) {
      if (wasReset) entry.row?.clear();
      entry.update(data);
    }
    if (!this.#hadFocus) return;
    // Somebody who works by keyboard keeps their place. This waits for the values, since a box in use takes none.
    const again = this.#entries.find(({ row }) => row?.element.ariaLabel === this.#hadFocus)?.row?.element;
    this.#hadFocus = undefined;
    again?.querySelector<HTMLElement>('input:not([hidden]), select')?.focus();
    if (!again?.matches(':focus-within')) again?.querySelector<HTMLElement>('button:not([hidden])')?.focus();
  }

  #clear(): void {
    for (const { row } of this.#entries.splice(0)) row?.dispose();
    this.element.replaceChildren();
  }
}
