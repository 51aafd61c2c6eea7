// The line that the strip has while it is rewound: the figures of both replays, and what to do next.

import { button, element, write } from '../dom.js';
import type { Editor } from '../editor.js';
import { ReplayFigures } from './figures.js';
import type { Rewind } from './rewind.js';
import type { Session } from './session.js';

export class ComparisonLine {
  readonly element: HTMLElement;
  readonly #editor: Editor;
  readonly #rewind: Rewind;
  readonly #figures: Record<'original' | 'retried', ReplayFigures>;
  readonly #note = element('span', 'name');
  readonly #retry: HTMLButtonElement;
  readonly #adopt: HTMLButtonElement;
  readonly #paths: HTMLButtonElement;

  constructor(editor: Editor, rewind: Rewind) {
    this.#editor = editor;
    this.#rewind = rewind;
    const [original, retried] = [new ReplayFigures(rewind, 'original'), new ReplayFigures(rewind, 'retried')];
    this.#figures = { original, retried };
    this.#retry = button('', 'Retry', 'Run the stretch again under the present definitions', () => rewind.retry());
    const adoptHint = 'Add the cameras and patches of the recording that the game lacks, so that you can edit them';
    this.#adopt = button('', 'Add its cameras', adoptHint, () => void editor.attempt(this.#addMissing()));
    this.#paths = button('', 'Paths', 'Open the scene view, which shows the paths from outside', () => {
      editor.stage.mode = 'scene';
      editor.refresh();
    });
    const buttons = element('div', 'group', this.#adopt, this.#retry, this.#paths);
    buttons.style.gap = '4px';
    this.element = element('div', 'row comparison', original.element, retried.element, this.#note, buttons);
  }

  update(): void {
    const { session } = this.#rewind;
    const { view, stage, world } = this.#editor;
    this.element.hidden = !session;
    if (!session) return;
    for (const which of ['original', 'retried'] as const) {
      const replay = session[which];
      this.#figures[which].show(
        session.measures(replay, view),
        replay?.hasColliders ?? false,
        replay === session.replay,
      );
    }
    const [text, bad] = noteOf(session);
    write(this.#note, (this.#note.title = text));
    this.#note.className = bad ? 'name bad' : 'name dim';
    this.#retry.hidden = !session.original || session.retried !== undefined;
    this.#adopt.hidden = session.file === undefined || this.#missing('cameras').length === 0;
    this.#paths.hidden = !session.original || !world.scene || stage.mode === 'scene';
  }

  #missing(section: 'cameras' | 'patches'): [string, unknown][] {
    const known = this.#editor.document.value[section] ?? {};
    const recorded = this.#rewind.session?.past?.definitions[section] ?? {};
    return Object.entries(recorded).filter(([name]) => !Object.hasOwn(known, name));
  }

  #addMissing(): Promise<void> {
    const [cameras, patches] = [this.#missing('cameras'), this.#missing('patches')];
    return this.#editor.document.edit('Add the cameras of a recording', (draft) => {
      draft.cameras = { ...draft.cameras, ...(Object.fromEntries(cameras) as object) };
      if (patches.length > 0) draft.patches = { ...draft.patches, ...(Object.fromEntries(patches) as object) };
    });
  }
}

function noteOf({ original, retried, progress, refusal }: Session): [text: string, bad?: true] {
  if (progress !== undefined) return [`${original ? 'Running again' : 'Replaying'}… ${Math.floor(100 * progress)}%`];
  if (refusal) return [`It cannot be run again: ${refusal}`, true];
  if (retried?.skipped.size) return [`A call was left out: ${[...retried.skipped].join(' · ')}`, true];
  return [retried ? '' : 'Change a value to run this stretch again.'];
}
