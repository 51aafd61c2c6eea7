// The Copy and Save buttons.

import { button, element } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { copyDefinitions, saveDefinitions } from './download.js';

export function createSaveControls(editor: Editor): Part {
  const { live, signal } = editor;
  async function run(action: () => string | Promise<string>): Promise<void> {
    // A click on Save ends the editing of a field, whose value must be in the file.
    await editor.document.settled();
    editor.say(await action());
  }
  const copy = (): Promise<void> => run(() => copyDefinitions(live));
  const save = (): Promise<void> => run(() => saveDefinitions(live, group, signal));
  const group: HTMLElement = element(
    'div',
    'group',
    button('', 'Copy', 'Copy every definition as JSON', () => void editor.attempt(copy())),
    button('primary', 'Save', 'Download every definition as JSON', () => void editor.attempt(save())),
  );
  return { element: group, update() {} };
}
