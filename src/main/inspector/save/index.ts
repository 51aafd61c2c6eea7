// Save and Copy, with the file's name and whether there is unsaved work. Under Vite's dev server Save writes into the
// files that the game imported, and elsewhere it downloads.

import { messageOf } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { filesOf, type ServiceFiles } from '../../files/service-files.js';
import { button, element, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { SaveCard, type Message } from './card.js';
import { copyDefinitions, downloadDefinitions, FILE_NAME } from './download.js';
import { guardWork } from './guard-work.js';
import { failureMessage, leftoversMessage, reloadMessage, troubleMessage, type Remedies } from './messages.js';
import { SAVE_STYLES } from './styles.js';

export function createSaveControls(editor: Editor): Part {
  return new SaveControls(editor);
}

class SaveControls implements Part {
  readonly element: HTMLElement = element('div', 'group');
  readonly #editor: Editor;
  readonly #files: ServiceFiles | undefined;
  readonly #state = element('span', 'save-state name');
  readonly #card = new SaveCard(this.element);
  /** What the last Save left undone. */
  #outcome: Message | undefined;
  #saving: Promise<unknown> = Promise.resolve();
  /** The definitions at the last update. */
  #seen: Definitions | undefined;

  readonly #remedies: Remedies = {
    download: () => void this.#editor.attempt(this.#download()),
    choose: (choice) => void this.#editor.attempt(this.#files!.catchUp(choice)),
  };

  constructor(editor: Editor) {
    const { live, signal } = editor;
    this.#editor = editor;
    this.#files = filesOf(live.service);
    guardWork(live.service, editor.document, signal);
    editor.addStyles(SAVE_STYLES);
    editor.onToggle(() => editor.isOpen || this.#card.close());
    const names = this.#names.join(' and ');
    const hint = names ? `Write your edits into ${names}` : 'Download every definition as a camera file';
    const copy = button('', 'Copy JSON', 'Copy every definition as JSON', () => void editor.attempt(this.#copy()));
    this.element.append(
      this.#state,
      copy,
      button('primary', 'Save', `${hint} (Ctrl+S)`, () => this.#save()),
      this.#card.element,
    );
    window.addEventListener('keydown', (event) => this.#onKey(event), { signal, capture: true });
  }

  update(): void {
    const { value, dirty } = this.#editor.document;
    const { trouble, reloadReason } = this.#files ?? {};
    // An edit or an Undo may have taken a conflict away.
    if (value !== this.#seen && trouble) void this.#files!.catchUp();
    this.#seen = value;
    if (!dirty) this.#outcome = undefined;
    const other = this.#outcome ?? (reloadReason === undefined ? undefined : reloadMessage(reloadReason));
    this.#card.show(trouble ? troubleMessage(trouble, dirty, this.#remedies) : other);

    const names = this.#names;
    const file = names.length > 1 ? `${names.length} files` : names[0]?.replace(/.*\//, '');
    const state = trouble ? 'trouble' : dirty ? 'unsaved' : 'saved';
    const word = { trouble: trouble?.kind === 'conflict' ? 'Conflict' : 'Mistake', unsaved: 'Unsaved', saved: '' }[
      state
    ];
    write(this.#state, [word, file].filter(Boolean).join(' · '));
    this.#state.hidden = !word && !file;
    this.#state.dataset.state = state;
    this.#state.title = [trouble?.message ?? (dirty ? 'There are unsaved edits.' : 'All is saved.'), ...names].join(
      '\n',
    );
  }

  get #names(): string[] {
    return this.#files?.names ?? [];
  }

  #onKey(event: KeyboardEvent): void {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
    // A keyboard with no Latin letters has its shortcuts where QWERTY has them.
    const isS = /^[a-z]$/i.test(key) ? key.toLowerCase() === 's' : code === 'KeyS';
    if (!this.#editor.isOpen || !isS || !(ctrlKey || metaKey) || altKey || shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (repeat) return;
    // Leaving a field applies what has been typed in it.
    const field = (this.element.getRootNode() as ShadowRoot).activeElement as HTMLElement | null;
    field?.blur();
    field?.focus();
    this.#save();
  }

  #save(): void {
    const run = (): Promise<void> => (this.#names.length > 0 ? this.#saveInPlace(this.#files!) : this.#download());
    this.#saving = this.#saving.then(() => this.#editor.attempt(run()));
  }

  async #saveInPlace(files: ServiceFiles): Promise<void> {
    this.#outcome = undefined;
    try {
      const result = await files.save();
      if (result?.leftovers.length) this.#outcome = leftoversMessage(result, this.#remedies);
      else if (result?.written.length) this.#editor.say(`Saved ${result.written.join(' and ')}.`);
      else if (result) this.#editor.say('There is nothing new to save.');
    } catch (error) {
      if (this.#editor.document.dirty) this.#outcome = failureMessage(messageOf(error), this.#remedies);
      else throw error;
    }
    this.update();
    if (this.#editor.isOpen) this.#card.open();
  }

  async #download(): Promise<void> {
    const { document, signal } = this.#editor;
    // A click on a button ends the editing of a field, whose value must be in the file.
    await document.settled();
    downloadDefinitions(document.value, this.element, signal);
    // Where there are files to write, a download is only a copy.
    if (this.#names.length === 0) document.markSaved(document.value);
    this.#editor.say(`Downloaded ${FILE_NAME}.`);
  }

  async #copy(): Promise<void> {
    const { document } = this.#editor;
    await document.settled();
    await copyDefinitions(document.value);
    this.#editor.say('Copied the definitions.');
  }
}
