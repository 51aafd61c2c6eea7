// Undo, Redo and Reset, with their keys.

import { button, element } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { takesText } from './guard-input.js';

export function createHistoryButtons(editor: Editor): Part {
  const { document: doc, signal } = editor;
  const travel = async (way: 'undo' | 'redo'): Promise<void> => {
    await doc.settled();
    const label = way === 'undo' ? doc.undoLabel : doc.redoLabel;
    if (label && (await editor.attempt(doc[way]()))) editor.say(`${way === 'undo' ? 'Undone' : 'Redone'}: ${label}`);
  };
  const undo = button('', 'Undo', '', () => void travel('undo'));
  const redo = button('', 'Redo', '', () => void travel('redo'));
  const reset = button('reset-all', 'Reset', 'Take back every unsaved change. Undo brings them back.', () => {
    const resetAll = doc.edit('Reset', (draft) => {
      for (const key of Object.keys(draft)) Reflect.deleteProperty(draft, key);
      Object.assign(draft, doc.saved);
    });
    void editor.attempt(resetAll);
  });

  const onKey = (event: KeyboardEvent): void => {
    const key = event.key.toLowerCase();
    if (!editor.isOpen || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
    // A text field has an undo of its own.
    if (takesText(event.composedPath()[0])) return;
    event.preventDefault();
    event.stopPropagation();
    void travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
  };
  window.addEventListener('keydown', onKey, { signal, capture: true });

  return {
    element: element('div', 'group', undo, redo, reset),
    update() {
      undo.disabled = !doc.undoLabel;
      redo.disabled = !doc.redoLabel;
      reset.disabled = !doc.dirty;
      undo.title = `Undo: ${doc.undoLabel ?? 'nothing'} (Ctrl+Z)`;
      redo.title = `Redo: ${doc.redoLabel ?? 'nothing'} (Ctrl+Shift+Z)`;
    },
  };
}
