// A box that opens over the editor beside some element, and closes on Esc or a press outside it.

import { element, fill, type Child } from '../dom.js';

/** The least distance in pixels from the window's edges. */
const MARGIN = 8;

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

  /** Opens above `anchor` where there is room, so that the graph stays in sight. */
  open(label: string, anchor: HTMLElement, ...children: Child[]): void {
    const box = this.element;
    this.#opener = anchor;
    box.ariaLabel = label;
    fill(box, ...children);
    if (!this.isOpen) box.showPopover();
    const { left, top, bottom } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = box;
    const within = (at: number, room: number): number => Math.max(MARGIN, Math.min(at, room - MARGIN));
    const y = top - height >= MARGIN || bottom + height > innerHeight ? top - height - 4 : bottom + 4;
    box.style.inset = `${within(y, innerHeight - height)}px auto auto ${within(left, innerWidth - width)}px`;
  }

  close(): void {
    if (!this.isOpen) return;
    this.element.hidePopover();
    this.#opener?.focus({ preventScroll: true });
  }
}
