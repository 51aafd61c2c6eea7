// Saves the stretch as a recording, and opens one from a file dialog or a drop.

import { download } from '../common/download.js';
import { button, element } from '../dom.js';
import type { Editor } from '../editor.js';
import type { Rewind } from './rewind.js';

const FILE_NAME = 'cameras.recording.json';

export class RecordingFiles {
  readonly element: HTMLElement;
  readonly #rewind: Rewind;
  readonly #save: HTMLButtonElement;

  constructor(editor: Editor, rewind: Rewind) {
    this.#rewind = rewind;
    const save = async (): Promise<void> => {
      const stretch = rewind.session ? rewind.session.past!.stretch : await rewind.log!.freeze();
      download(FILE_NAME, JSON.stringify(stretch.toRecording!()), this.element, editor.signal);
      editor.say(`Saved ${stretch.count} frames as ${FILE_NAME}.`);
    };
    const input = Object.assign(element('input'), { type: 'file', accept: '.json,application/json', hidden: true });
    input.addEventListener('change', () => {
      if (input.files?.[0]) void rewind.open(input.files[0]);
      input.value = '';
    });
    const saveHint = 'Download this stretch as a recording, as it was played';
    this.#save = button('', 'Save', saveHint, () => void editor.attempt(save()));
    const open = button('', 'Open', 'Open a recording. You can also drop one on the editor.', () => input.click());
    this.#save.ariaLabel = 'Save recording';
    open.ariaLabel = 'Open recording';
    for (const each of [this.#save, open]) each.append(element('span', 'long', ' recording'));
    this.element = element('div', 'group', this.#save, open, input);
  }

  /** Has `area` take a file that is dropped on it, and marks `strip` meanwhile. */
  acceptDrops(area: Node, strip: HTMLElement): void {
    for (const type of ['dragover', 'dragleave', 'drop']) {
      area.addEventListener(type, (event) => {
        const { dataTransfer } = event as DragEvent;
        if (!dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        strip.classList.toggle('dropping', type === 'dragover');
        if (type === 'drop' && dataTransfer.files[0]) void this.#rewind.open(dataTransfer.files[0]);
      });
    }
  }

  update(): void {
    const { session, log } = this.#rewind;
    this.#save.disabled = session ? !session.past?.stretch.toRecording : !log?.count;
  }
}
