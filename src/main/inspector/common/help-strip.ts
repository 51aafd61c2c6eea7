// A column of rows with a strip of help at its foot. The strip has room of its own, so it covers and moves nothing.

import { element, fill } from '../dom.js';

const HINT = 'Click a number to type it, or drag it sideways. Shift is faster, and Alt is finer. Esc cancels.';

/** Returns a column for the right side, which shows the help of the row under the pointer, or else of the one in use. */
export function withHelpStrip(label: string, rows: HTMLElement): HTMLElement {
  const strip = element('p', 'help-strip', HINT);
  const column = element('aside', 'properties', rows, strip);
  const explain = (target: EventTarget | null | undefined): void => {
    const row = (target as Element | null)?.closest('.field-row[aria-description]');
    if (row) fill(strip, element('b', '', `${row.ariaLabel} `), row.ariaDescription!);
    else fill(strip, HINT);
  };
  const focused = (): Element | null => rows.querySelector(':focus');
  column.ariaLabel = label;
  rows.addEventListener('focusin', ({ target }) => explain(target));
  rows.addEventListener('pointerover', ({ target }) => explain((target as Element).closest('.field-row') ?? focused()));
  column.addEventListener('pointerleave', () => explain(focused()));
  return column;
}
