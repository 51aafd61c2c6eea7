// The inspector's frame on the page: a shadow root that can be folded, resized and moved.

import { button, element } from '../dom.js';
import { guardInput } from './guard-input.js';
import { STYLES } from './styles.js';

/** An arrow key moves the dock's edge by this many pixels. */
const KEY_STEP = 24;

export interface Dock {
  readonly root: ShadowRoot;
  readonly bar: HTMLElement;
  readonly body: HTMLElement;
  open: boolean;
}

/** Adds styles as a constructed sheet, which a Content Security Policy allows without `'unsafe-inline'`. */
export function adoptStyles(root: ShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
}

function createGrip(frame: HTMLElement): HTMLElement {
  const grip = element('div', 'grip');
  grip.role = 'separator';
  grip.ariaLabel = 'Resize the inspector';
  grip.tabIndex = 0;
  const moveEdge = (x: number, y: number): void => {
    const { right, bottom } = frame.getBoundingClientRect();
    if (frame.classList.contains('right')) frame.style.setProperty('--width', `${right - x}px`);
    else frame.style.setProperty('--height', `${bottom - y}px`);
  };
  grip.addEventListener('pointerdown', ({ pointerId }) => grip.setPointerCapture(pointerId));
  grip.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (grip.hasPointerCapture(pointerId)) moveEdge(clientX, clientY);
  });
  grip.addEventListener('keydown', ({ key }) => {
    const step = { ArrowLeft: -KEY_STEP, ArrowUp: -KEY_STEP, ArrowRight: KEY_STEP, ArrowDown: KEY_STEP }[key];
    if (step) moveEdge(frame.offsetLeft + step, frame.offsetTop + step);
  });
  return grip;
}

/** Makes the dock, which fills `container` or else lies along an edge of the window, until `signal` aborts. */
export function createDock(container: HTMLElement | undefined, signal: AbortSignal, onToggle: () => void): Dock {
  const host = document.createElement('dollygrip-inspector');
  const root = host.attachShadow({ mode: 'open' });
  const toggle = button('brand', 'dollygrip', 'Open or fold the inspector', () => (dock.open = !dock.open));
  const bar = element('header', 'bar', toggle);
  const body = element('div', 'body');
  const frame = element('section', container ? 'dock' : 'dock floating right', bar, body);
  frame.ariaLabel = 'Camera inspector';
  if (!container) {
    frame.prepend(createGrip(frame));
    bar.append(button('move', '', 'Move to the bottom or the right', () => frame.classList.toggle('right')));
  }
  host.toggleAttribute('contained', Boolean(container));
  toggle.ariaLabel = 'dollygrip';
  adoptStyles(root, STYLES);
  root.append(frame);
  guardInput(root, signal);
  (container ?? document.body).append(host);
  signal.addEventListener('abort', () => host.remove());

  const dock: Dock = {
    root,
    bar,
    body,
    get open(): boolean {
      return frame.classList.contains('open');
    },
    set open(open) {
      toggle.ariaExpanded = String(frame.classList.toggle('open', open));
      onToggle();
    },
  };
  return dock;
}
