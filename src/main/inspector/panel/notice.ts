import { element, write } from '../dom.js';

/** Milliseconds for which a message stays, and for which a bad one does. */
const [SHOWN_MS, BAD_SHOWN_MS] = [3500, 12_000];

/** The editor's latest message, on a card that a click puts away. */
export class Notice {
  readonly element: HTMLElement = element('p', 'notice');
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    this.element.role = 'status';
    this.element.addEventListener('click', () => this.say('', false));
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  say(text: string, bad: boolean): void {
    write(this.element, text);
    this.element.classList.toggle('bad', bad);
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.say('', false), bad ? BAD_SHOWN_MS : SHOWN_MS);
  }
}
