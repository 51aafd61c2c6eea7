// A box to type in, whose text is applied by Enter or by leaving it, and dropped by Esc.

import { element } from '../dom.js';
import type { Host } from './control.js';

export interface TextBox {
  readonly element: HTMLInputElement;
  /** Whether it holds text that has not been applied. */
  readonly typed: boolean;
  /** Shows a text, unless the box is in use. */
  show(text: string): void;
  /** Applies what has been typed, if anything. Returns false if that was refused. */
  apply(): boolean;
  /** Lets the next `show` through, although the box has the focus. */
  follow(): void;
}

/** @param take Is given the typed text, and returns the reason if it will not do. */
export function createTextBox(host: Host, label: string, take: (text: string) => string | undefined): TextBox {
  const input = element('input', 'field-box');
  Object.assign(input, { type: 'text', spellcheck: false, autocomplete: 'off', placeholder: 'not set' });
  input.ariaLabel = label;
  let shown = '';
  let typed = false;
  let following = false;
  let root: Node | undefined;
  const leave = ({ target }: Event): void => {
    if (target !== input) input.blur();
  };

  function apply(): boolean {
    if (!typed) return true;
    typed = false;
    following = true;
    const problem = take(input.value);
    input.ariaInvalid = problem ? 'true' : null;
    if (!problem) return true;
    typed = true;
    host.refuse(problem);
    return false;
  }

  function restore(): void {
    typed = following = false;
    input.ariaInvalid = null;
    input.value = shown;
  }

  input.addEventListener('input', () => (typed = true));
  input.addEventListener('focus', () => {
    input.select();
    // A press that starts a drag elsewhere takes no focus, but must end the typing all the same.
    root = input.getRootNode();
    root.addEventListener('pointerdown', leave, { signal: host.signal });
  });
  input.addEventListener('blur', () => {
    root?.removeEventListener('pointerdown', leave);
    // A box that is being taken off the page is blurred too, and what it edited may be gone.
    if (!host.signal.aborted) apply();
    restore();
  });
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'Escape') {
      restore();
      host.refuse('');
    } else if (event.key === 'Enter' && !apply()) {
      // The box keeps the keyboard, so that the text can be put right.
      event.stopPropagation();
      input.select();
    }
  });

  return {
    element: input,
    get typed() {
      return typed;
    },
    show(text) {
      shown = text;
      if (!typed && input.value !== text && (following || !input.matches(':focus'))) input.value = text;
    },
    apply,
    follow: () => void (following = true),
  };
}
