// The controls that pick, make, copy and delete a sequence or a selection.

import { deleteButton } from '../common/delete-button.js';
import { createMenu, type MenuOptions } from '../common/menu.js';
import { Popup } from '../common/popup.js';
import { ask } from '../common/question.js';
import type { Draft } from '../document/camera-document.js';
import { copyNamed, deleteNamed, type Manager } from '../document/directing-edits.js';
import { button, element } from '../dom.js';
import type { Editor } from '../editor.js';
import { createSelect } from '../fields/plain-controls.js';
import type { PageState } from './page-state.js';

export interface Chooser {
  /** For the page's bar. */
  readonly element: HTMLElement;
  /** What the page shows while there is none. */
  readonly empty: HTMLElement;
  update(): void;
}

/** @param add Adds one whose first shot or rule has this camera, and returns its name. */
export function createChooser(
  state: PageState<Manager>,
  intro: string,
  add: (draft: Draft, camera: string) => string,
): Chooser {
  const { editor, section, noun, part } = state;

  async function make(label: string, change: (draft: Draft) => string): Promise<void> {
    await editor.attempt(editor.document.edit(label, change).then((name) => state.select(name)));
  }

  const picker = createSelect(noun[0].toUpperCase() + noun.slice(1), (name) => {
    state.select(name!);
    editor.refresh();
  });
  const first = cameraEntries(editor, `Camera of the first ${part}`, (camera) =>
    make(`New ${noun}`, (draft) => add(draft, camera)),
  );
  const copy = button('', 'Copy', `Make a copy of this ${noun}`, () => {
    const { name } = state;
    void make(`Copy ${name}`, (draft) => copyNamed(draft, section, name));
  });
  const popup = new Popup(editor.signal);
  const remove = deleteButton('Delete', `Delete this ${noun}`, () => {
    const { name, gameUse } = state;
    const title = `Delete ${name}`;
    const answer = async (): Promise<void> => {
      if (noun === 'sequence' && editor.preview.isShowing(noun, name)) editor.preview.stop();
      await editor.document.edit(title, (draft) => deleteNamed(draft, section, name));
      editor.say(`Deleted "${name}". Undo brings it back.`);
    };
    if (gameUse) ask(popup, remove, { title, warning: `${gameUse} Such a call will throw.`, verb: 'Delete', answer });
    else void editor.attempt(answer());
  });
  copy.ariaLabel = `Copy ${noun}`;
  remove.ariaLabel = `Delete ${noun}`;
  const another = createMenu('', 'New', `Make a new ${noun}`, first);
  another.firstElementChild!.ariaLabel = `New ${noun}`;

  return {
    element: element('div', 'group chooser', picker.element, another, copy, remove, popup.element),
    empty: element(
      'div',
      'empty',
      element('p', '', intro),
      createMenu('primary', `New ${noun}`, `Make a ${noun}`, first),
    ),
    update: () =>
      picker.show(
        state.names.map((name) => [name, name]),
        state.name,
      ),
  };
}

/** The newest camera comes first, since that is most likely the one that was just made for this. */
export function cameraEntries(editor: Editor, heading: string, pick: (camera: string) => unknown): MenuOptions {
  return {
    heading,
    none: 'There are no cameras yet. Make one in the graph, or in the scene view.',
    entries: () =>
      Object.keys(editor.document.value.cameras)
        .toReversed()
        .map((camera) => [camera, () => pick(camera)]),
  };
}
