// The controls that pick, make, copy and delete a sequence or a selection.

import type { Draft } from '../document/camera-document.js';
import { copyNamed, deleteNamed, type Manager } from '../document/directing-edits.js';
import { button, element } from '../dom.js';
import { createPicker } from '../fields/plain-controls.js';
import type { Chosen } from './chosen.js';
import { deleteButton } from './delete-button.js';
import { cameraEntries, createMenu } from './menu.js';

export interface Chooser {
  /** For the page's bar. */
  readonly element: HTMLElement;
  /** What the page shows while there is none. */
  readonly empty: HTMLElement;
  update(): void;
}

/** @param add Adds one whose first shot or rule has this camera, and returns its name. */
export function createChooser(
  chosen: Chosen<Manager>,
  intro: string,
  add: (draft: Draft, camera: string) => string,
): Chooser {
  const { editor, section, noun, part } = chosen;

  async function make(label: string, change: (draft: Draft) => string): Promise<void> {
    let name = '';
    await editor.attempt(
      editor.document.edit(label, (draft) => (name = change(draft))).then(() => chosen.select(name)),
    );
  }

  const picker = createPicker(noun[0].toUpperCase() + noun.slice(1), (name) => {
    chosen.select(name!);
    editor.refresh();
  });
  const first = cameraEntries(editor, `Camera of the first ${part}`, (camera) =>
    make(`New ${noun}`, (draft) => add(draft, camera)),
  );
  const copy = button('', 'Copy', `Make a copy of this ${noun}`, () => {
    const { name } = chosen;
    void make(`Copy ${name}`, (draft) => copyNamed(draft, section, name));
  });
  const remove = deleteButton('Delete', `Delete this ${noun}`, async () => {
    const { name } = chosen;
    if (noun === 'sequence' && editor.preview.isShowing(noun, name)) editor.preview.stop();
    if (await editor.attempt(editor.document.edit(`Delete ${name}`, (draft) => deleteNamed(draft, section, name))))
      editor.say(`Deleted "${name}". Undo brings it back.`);
  });
  copy.ariaLabel = `Copy ${noun}`;
  remove.ariaLabel = `Delete ${noun}`;
  const another = createMenu('', 'New', `Make a new ${noun}`, first);
  another.firstElementChild!.ariaLabel = `New ${noun}`;

  return {
    element: element('div', 'group chooser', picker.element, another, copy, remove),
    empty: element(
      'div',
      'empty',
      element('p', '', intro),
      createMenu('primary', `New ${noun}`, `Make a ${noun}`, first),
    ),
    update: () =>
      picker.show(
        chosen.names.map((name) => [name, name]),
        chosen.name,
      ),
  };
}
