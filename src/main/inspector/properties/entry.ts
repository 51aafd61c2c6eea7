// What the rows of the properties column have in common.

import { button, element, write } from '../dom.js';
import type { Editor } from '../editor.js';
import { createRow, type Row, type RowOptions } from '../fields/row.js';
import type { CurrentValues } from './current-values.js';
import type { WrittenValue } from './written-value.js';

/** A row of the column, which keeps itself up to date. */
export interface Entry {
  readonly row: Row;
  update(current: CurrentValues): void;
}

export type Described = Pick<RowOptions, 'name' | 'shape' | 'help'>;

/** Adds a small button beside a row's name. The row says why, if its work fails. */
export function addTool(row: Row, icon: string, hint: string, work: () => Promise<unknown>): HTMLButtonElement {
  const tool = button('field-icon tool', icon, hint, () => row.attempt(work));
  row.tools.prepend(tool);
  return tool;
}

/** Adds a line of small print under a row's control. Returns the function that writes it. */
export function addNote(row: Row, ...beside: HTMLElement[]): (text: string) => void {
  const text = element('span');
  const note = row.element.appendChild(element('div', 'row small-print', text, ...beside));
  return (now) => {
    write(text, now);
    note.hidden = now === '';
  };
}

/** Makes the row of a value that is written out in the definition. */
export function createWrittenEntry(
  editor: Editor,
  parent: Element,
  written: WrittenValue,
  described: Described,
  fallback: (current: CurrentValues) => unknown = () => undefined,
): Entry {
  const { name, shape } = described;
  const row = createRow(parent, {
    ...described,
    editor,
    edit: (value, gesture) => written.write(`${value === undefined ? 'Unset' : 'Set'} ${name}`, value, gesture),
    cancel: (gesture) => editor.document.cancel(gesture),
    reset: () => written.reset(`Reset ${name}`),
  });
  const unset = addTool(row, '×', `Unset ${name}`, () => written.write(`Unset ${name}`, undefined));
  return {
    row,
    update(current) {
      const { value } = written;
      row.show(value, value === undefined ? fallback(current) : undefined);
      row.mark(written.changed);
      unset.hidden = value === undefined || shape.required === true || shape.type === 'transition';
    },
  };
}
