// The editor's frame on the page: a shadow root that can be folded, with the areas that its parts fill.

import { button, element } from '../dom.js';
import { guardInput } from './guard-input.js';
import { createSplitter } from './splitter.js';
import { STYLES } from './styles.js';

/** Fills `container`, or else the window around the game's picture, until `signal` aborts. */
export class Dock {
  readonly root: ShadowRoot;
  readonly frame: HTMLElement;
  readonly bar: HTMLElement;
  readonly stage: HTMLElement = element('div', 'stage');
  /** The rewind strip, the tabs and the pages. */
  readonly lower: HTMLElement = element('div', 'lower');
  /** The properties column. */
  readonly column: HTMLElement = element('div', 'column');
  /** Whether it is in an element of the game's, which has then made room for it. */
  readonly contained: boolean;
  readonly #toggle = button('brand', 'dollygrip', 'Open or fold the editor', () => (this.open = !this.open));
  readonly #listeners: (() => void)[] = [];

  constructor(container: HTMLElement | undefined, signal: AbortSignal) {
    const host = document.createElement('dollygrip-inspector');
    const { stage, lower, column } = this;
    this.root = host.attachShadow({ mode: 'open' });
    this.contained = host.toggleAttribute('contained', Boolean(container));
    this.bar = element('header', 'bar', this.#toggle);
    const body = element('div', 'body', stage, lower, column);
    this.frame = element('section', container ? 'dock' : 'dock floating', this.bar, body);
    this.frame.ariaLabel = 'Camera editor';
    this.#toggle.ariaLabel = 'dollygrip';
    lower.append(createSplitter(lower, 'top', body, '--lower', 'Resize the pages'));
    column.append(createSplitter(column, 'left', body, '--column', 'Resize the properties'));
    this.addStyles(STYLES);
    this.root.append(this.frame);
    guardInput(this.root, signal);
    // It stands beside the body, since the body is scaled down to make room for it.
    (container ?? document.documentElement).append(host);
    signal.addEventListener('abort', () => host.remove());
  }

  get open(): boolean {
    return this.frame.classList.contains('open');
  }

  set open(open: boolean) {
    const was = this.open;
    this.#toggle.ariaExpanded = String(this.frame.classList.toggle('open', open));
    if (open !== was) for (const listener of this.#listeners) listener();
  }

  onToggle(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Adds a constructed sheet, which a Content Security Policy allows without `'unsafe-inline'`. */
  addStyles(css: string): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet];
  }
}
