// Follows one drag in the graph: it scrolls at the edges, shows a label at the pointer, and ends on Esc.

import { followDrag, type Drag } from '../common/drag.js';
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

/** Waits for a press to become a drag, and then calls `begin`. */
export function dragInGraph(area: HTMLElement, press: PointerEvent, begin: () => DragHandler): Drag {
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

  const drag = followDrag(press, {
    threshold: THRESHOLD,
    move(event) {
      ({ clientX: x, clientY: y } = event);
      if (!handler) {
        handler = begin();
        // The capture also keeps the click that ends the drag from the button that it began on.
        area.setPointerCapture(press.pointerId);
        label.popover = 'manual';
        area.appendChild(label).showPopover();
        everyFrame(scroll, drag.signal);
      }
      show();
    },
    end(outcome) {
      label.remove();
      const over = under();
      handler?.clear();
      if (outcome === 'dropped') handler!.drop(over, x);
    },
  });
  return drag;
}
