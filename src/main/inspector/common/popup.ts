// Boxes that open over the editor, beside some element.

import { element, fill, type Child } from '../dom.js';

/** Pixels: the least distance from the window's edges, and the gap to the element that a box opens beside. */
const [MARGIN, GAP] = [8, 4];

/** Puts a popover above or below `anchor`, whichever has more room, and within the window. It need not be open yet. */
export function placeBeside(box: HTMLElement, anchor: Element): void {
  const { left, top, bottom } = anchor.getBoundingClientRect();
  // In a translation, 100% is the box's own size.
  const within = (at: string, room: string): string => `clamp(${MARGIN}px, ${at}, ${room} - 100% - ${MARGIN}px)`;
  const y = top > innerHeight - bottom ? `${Math.round(top) - GAP}px - 100%` : `${Math.round(bottom) + GAP}px`;
  box.style.inset = '0 auto auto 0';
  box.style.translate = `${within(`${Math.round(left)}px`, '100vw')} ${within(y, '100vh')}`;
}

/** Has a button open and close a menu, which the browser also closes on Esc or a press outside it. */
export function dropDown(opener: HTMLButtonElement, menu: HTMLElement): void {
  menu.popover = 'auto';
  opener.popoverTargetElement = menu;
  opener.addEventListener('click', () => placeBeside(menu, opener));
}

/** A dialog that is filled anew each time. It closes on Esc or a press outside it. */
export class Popup {
  readonly element: HTMLElement = element('div', 'menu popup');
  #opener: HTMLElement | undefined;

  constructor(signal: AbortSignal) {
    const box = this.element;
    // The browser would dismiss an automatic one by the click that ends a drag.
    box.popover = 'manual';
    box.role = 'dialog';
    box.dataset.keys = '*';
    const leave = (event: Event): void => {
      if (this.isOpen && !event.composedPath().includes(box)) box.hidePopover();
    };
    window.addEventListener('pointerdown', leave, { signal, capture: true });
    // This is the Tab that has taken the focus out of it.
    window.addEventListener('keyup', (event) => event.key === 'Tab' && leave(event), { signal, capture: true });
    box.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape' || event.isComposing) return;
      event.preventDefault();
      this.close();
    });
  }

  get isOpen(): boolean {
    return this.element.matches(':popover-open');
  }

  open(label: string, anchor: HTMLElement, ...children: Child[]): void {
    const box = this.element;
    this.#opener = anchor;
    box.ariaLabel = label;
    fill(box, ...children);
    placeBeside(box, anchor);
    box.togglePopover(true);
  }

  close(): void {
    if (!this.isOpen) return;
    this.element.hidePopover();
    this.#opener?.focus({ preventScroll: true });
  }
}
