// What the rows of the properties column have in common.

import { button, element, write } from '../dom.js';
import type { Editor } from '../editor.js';
import { createRow, type Row, type RowOptions } from '../fields/row.js';
import type { Moment } from './moment.js';
import type { Slot } from './slot.js';

/** A row of the column, which keeps itself up to date. */
export interface Entry {
  readonly row: Row;
  update(moment: Moment): void;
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
export function createSlotEntry(
  editor: Editor,
  parent: Element,
  slot: Slot,
  described: Described,
  fallback: (moment: Moment) => unknown = () => undefined,
): Entry {
  const { name, shape } = described;
  const row = createRow(parent, {
    ...described,
    editor,
    edit: (value, gesture) => slot.write(`${value === undefined ? 'Unset' : 'Set'} ${name}`, value, gesture),
    cancel: (gesture) => editor.document.cancel(gesture),
    reset: () => slot.reset(`Reset ${name}`),
  });
  const unset = addTool(row, '×', `Unset ${name}`, () => slot.write(`Unset ${name}`, undefined));
  return {
    row,
    update(moment) {
      const { value } = slot;
      row.show(value, value === undefined ? fallback(moment) : undefined);
      row.mark(slot.changed);
      unset.hidden = value === undefined || shape.required === true || shape.type === 'transition';
    },
  };
}
