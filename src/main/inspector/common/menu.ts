// A button that opens a short list to pick from.

import { button, element, fill } from '../dom.js';
import { dropDown } from './popup.js';

export interface MenuOptions {
  readonly heading: string;
  /** Is shown if there is nothing to pick. */
  readonly none: string;
  entries(): [text: string, pick: () => unknown][];
}

/** Returns an element that holds the button and its list. */
export function createMenu(className: string, label: string, hint: string, options: MenuOptions): HTMLElement {
  const menu = element('div', 'menu pick-list');
  const opener = button(className, label, hint, () => {
    const items = options.entries().map(([text, pick]) => {
      const item = button('name', '', text, () => {
        menu.hidePopover();
        pick();
      });
      return Object.assign(item, { textContent: text, role: 'menuitem' });
    });
    if (items[0]) items[0].autofocus = true;
    fill(menu, element('p', 'dim', items.length > 0 ? options.heading : options.none), ...items);
  });
  Object.assign(menu, { role: 'menu', ariaLabel: options.heading });
  menu.dataset.keys = 'ArrowUp ArrowDown Enter';
  menu.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') menu.hidePopover();
    else if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    const items = [...menu.querySelectorAll('button')];
    const next = items.indexOf(event.target as HTMLButtonElement) + (event.key === 'ArrowUp' ? -1 : 1);
    if (event.key !== 'Escape') items.at(next % items.length)?.focus();
  });
  dropDown(opener, menu);
  return element('div', 'menu-holder', opener, menu);
}
