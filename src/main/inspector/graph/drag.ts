// Follows one drag in the graph: it scrolls at the edges, shows a label at the pointer, and ends on Esc.

import { element, everyFrame, write } from '../dom.js';

/** Pixels that the pointer must travel before a press is a drag. */
const THRESHOLD = 5;
/** Within this many pixels of the top or the bottom, the graph scrolls by up to `SCROLL_SPEED` pixels a second. */
const EDGE = 24;
const SCROLL_SPEED = 420;

export interface DragHandler {
  /** Shows what a drop here would do. `over` is null outside the graph. */
  hover(over: Element | null, x: number, y: number): { text: string; bad?: boolean };
  drop(over: Element | null, x: number): void;
  /** Takes away all that it has shown. It comes before `drop`. */
  clear(): void;
}

/** Waits for a press to become a drag, and then calls `begin`. Aborting the controller that it returns cancels it. */
export function followDrag(area: HTMLElement, press: PointerEvent, begin: () => DragHandler): AbortController {
  const controller = new AbortController();
  const { signal } = controller;
  const label = element('div', 'drag-label');
  let handler: DragHandler | undefined;
  let { clientX: x, clientY: y } = press;
  let lastTime: number | undefined;

  function under(): Element | null {
    const found = (area.getRootNode() as ShadowRoot).elementFromPoint(x, y);
    return area.contains(found) ? found : null;
  }

  function show(): void {
    const { text, bad = false } = handler!.hover(under(), x, y);
    write(label, text);
    label.classList.toggle('bad', bad);
    const left = Math.max(0, Math.min(x + 14, innerWidth - label.offsetWidth));
    label.style.inset = `${Math.max(0, y - label.offsetHeight - 14)}px auto auto ${left}px`;
  }

  function scroll(time: number): void {
    const { top, bottom } = area.getBoundingClientRect();
    const push = Math.max(0, y - bottom + EDGE) - Math.max(0, top + EDGE - y);
    const seconds = Math.min(time - (lastTime ?? time), 100) / 1000;
    lastTime = time;
    area.scrollTop += Math.max(-1, Math.min(push / EDGE, 1)) * SCROLL_SPEED * seconds;
    show();
  }

  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void => window.addEventListener(type, listener, { signal, capture: true });
  listen('pointermove', (event) => {
    if (event.pointerId !== press.pointerId) return;
    ({ clientX: x, clientY: y } = event);
    if (!handler && Math.hypot(x - press.clientX, y - press.clientY) < THRESHOLD) return;
    if (!handler) {
      handler = begin();
      // The capture also keeps the click that ends the drag from the button that it began on.
      area.setPointerCapture(press.pointerId);
      label.popover = 'manual';
      area.appendChild(label).showPopover();
      everyFrame(scroll, signal);
    }
    show();
  });
  listen('pointerup', (event) => {
    if (event.pointerId !== press.pointerId) return;
    const over = under();
    controller.abort();
    handler?.drop(over, x);
  });
  listen('pointercancel', () => controller.abort());
  listen('keydown', (event) => {
    if (event.key !== 'Escape' || !handler) return;
    event.stopPropagation();
    controller.abort();
  });
  signal.addEventListener('abort', () => {
    label.remove();
    handler?.clear();
  });
  return controller;
}
