import { element } from '../dom.js';

/** An arrow key moves the edge by this many pixels. */
const KEY_STEP = 24;

/** Makes the grip on one edge of a pane. Dragging it writes the pane's size to a CSS variable of `owner`. */
export function createSplitter(
  pane: HTMLElement,
  edge: 'top' | 'left',
  owner: HTMLElement,
  variable: string,
  label: string,
): HTMLElement {
  const grip = element('div', `grip ${edge}`);
  grip.role = 'separator';
  grip.ariaLabel = label;
  grip.ariaOrientation = edge === 'top' ? 'horizontal' : 'vertical';
  grip.tabIndex = 0;
  const moveEdge = (x: number, y: number): void => {
    const { right, bottom } = pane.getBoundingClientRect();
    owner.style.setProperty(variable, `${edge === 'top' ? bottom - y : right - x}px`);
  };
  grip.addEventListener('pointerdown', ({ pointerId }) => grip.setPointerCapture(pointerId));
  grip.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (grip.hasPointerCapture(pointerId)) moveEdge(clientX, clientY);
  });
  grip.addEventListener('dblclick', () => owner.style.removeProperty(variable));
  grip.addEventListener('keydown', ({ key }) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowUp: -KEY_STEP, ArrowRight: KEY_STEP, ArrowDown: KEY_STEP }[key];
    const { left, top } = pane.getBoundingClientRect();
    if (step) moveEdge(left + step, top + step);
  });
  return grip;
}
