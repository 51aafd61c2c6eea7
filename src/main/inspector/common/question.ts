// Asks for a name, or for a go-ahead after a warning.

import { button, element, write } from '../dom.js';
import { plainMessage } from '../fields/plain-message.js';
import type { Popup } from './popup.js';

export interface Question {
  readonly title: string;
  readonly warning?: string;
  /** What the field for a name starts with. Without this there is no field. */
  readonly name?: string;
  /** The label of the button that goes ahead. */
  readonly verb: string;
  /** If it rejects, the question stays open and shows why. */
  answer(name: string): Promise<unknown>;
}

export function ask(popup: Popup, anchor: HTMLElement, question: Question): void {
  const { title, warning, name, verb } = question;
  const field = Object.assign(element('input'), { type: 'text', value: name ?? '', spellcheck: false });
  const complaint = element('p', 'bad');
  let answering = false;
  const goAhead = async (): Promise<void> => {
    if (answering) return;
    answering = true;
    try {
      await question.answer(field.value.trim());
      if (complaint.isConnected) popup.close();
    } catch (error) {
      write(complaint, plainMessage(error));
    }
    answering = false;
  };
  const yes = button('primary', verb, '', () => void goAhead());
  const no = button('', 'Cancel', '', () => popup.close());
  field.ariaLabel = 'Name';
  complaint.role = 'alert';
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    void goAhead();
  });
  const parts = [warning !== undefined && element('p', 'warning', warning), name !== undefined && field, complaint];
  const buttons = element('div', 'row', no, yes);
  popup.open(title, anchor, element('div', 'question', element('b', 'name', title), ...parts, buttons));
  (name === undefined ? no : field).focus();
  field.select();
}
