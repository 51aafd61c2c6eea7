// The sequence or the selection that a page shows, and the shot or the rule that is selected in it.

import { own } from '../../../../shared/errors.js';
import { gameUse } from '../common/game-use.js';
import type { Draft, Gesture } from '../document/camera-document.js';
import {
  changeCamera,
  entriesOf,
  findNamed,
  lineUp,
  moveEntry,
  NOUNS,
  removeEntry,
  type Manager,
  type ParamsOf,
  type Section,
} from '../document/directing-edits.js';
import type { Editor, Focus } from '../editor.js';
import type { Started } from '../model/index.js';

export function paramsIn({ live }: Editor): ParamsOf {
  return (camera) => live.service.core.types.byName.get(camera)?.params ?? [];
}

export abstract class PageState<Value extends Manager> {
  readonly editor: Editor;
  readonly section: Section;
  readonly noun: 'sequence' | 'selection';
  readonly part: 'shot' | 'rule';
  readonly paramsOf: ParamsOf;
  name = '';
  index = 0;
  /** The focus that this last gave the editor. Any other has been set elsewhere. */
  #focus: Focus | undefined;
  /** What `savedOf` last returned, and the two versions that it was made from. */
  #linedUp: [result?: Value, saved?: Value, value?: Value] = [];

  constructor(editor: Editor, section: Section) {
    this.editor = editor;
    this.section = section;
    this.paramsOf = paramsIn(editor);
    ({ whole: this.noun, part: this.part } = NOUNS[section]);
  }

  get names(): string[] {
    return Object.keys(this.editor.document.value[this.section] ?? {});
  }

  /** It must not be changed. */
  get value(): Value | undefined {
    return own<unknown>(this.editor.document.value[this.section] ?? {}, this.name) as Value | undefined;
  }

  /** Where the game has got to with it, now or at the moment that a rewind shows. */
  started(model = this.editor.shown): Started | undefined {
    return model.started(this.section === 'sequences' ? 'playSequence' : 'select', this.name, this.editor.view);
  }

  /** Says how the game's code may depend on its name, if it may. */
  get gameUse(): string | undefined {
    const { editor, name, section } = this;
    const isSaved = own<unknown>(editor.document.saved[section] ?? {}, name) !== undefined;
    return gameUse(name, this.started(editor.live) !== undefined, isSaved);
  }

  /** Its saved version, lined up with `value`, or undefined if it is new. */
  savedOf(value: Value): Value | undefined {
    const saved = own<unknown>(this.editor.document.saved[this.section] ?? {}, this.name) as Value | undefined;
    if (!saved || saved === value) return saved;
    if (saved !== this.#linedUp[1] || value !== this.#linedUp[2]) this.#linedUp = [lineUp(saved, value), saved, value];
    return this.#linedUp[0];
  }

  /** Follows the editor's focus, lets go of what is gone, and then gives the editor its focus. */
  update(): void {
    const { editor } = this;
    const { focus } = editor;
    if (focus !== this.#focus && focus?.kind === this.noun) {
      const index = focus.kind === 'sequence' ? focus.shot : focus.kind === 'selection' ? focus.rule : undefined;
      this.select(focus.name, index ?? (focus.name === this.name ? this.index : 0));
    }
    if (!this.value && !editor.document.busy) this.select(this.names.at(-1) ?? '');
    const { value } = this;
    if (!value) {
      if (focus?.kind === this.noun) editor.focus = undefined;
      return;
    }
    this.index = Math.min(this.index, entriesOf(value).length - 1);
    const now = this.focusOn(value);
    editor.focus = this.#focus = JSON.stringify(now) === JSON.stringify(focus) ? focus : now;
  }

  protected abstract focusOn(value: Value): Focus;

  select(name: string, index = 0): void {
    this.name = name;
    this.index = index;
  }

  /** Rejects if the edit is refused. */
  edit<Result>(label: string, change: (value: Value, draft: Draft) => Result, gesture?: Gesture): Promise<Result> {
    const { editor, section, name } = this;
    const edited = editor.document.edit(label, (draft) => change(findNamed(draft, section, name), draft), gesture);
    return edited.finally(() => editor.refresh());
  }

  /** Makes an edit that returns the shot or the rule to select, and says why if it is refused. */
  editAndSelect(label: string, change: (value: Value, draft: Draft) => number): Promise<boolean> {
    return this.editor.attempt(this.edit(label, change).then((index) => (this.index = index)));
  }

  /** Moves the selected shot or rule to another place. */
  async move(to: number): Promise<void> {
    const { index, value } = this;
    if (!value || to < 0 || to >= entriesOf(value).length) return;
    await this.editAndSelect(`Move ${this.part}`, (each) => (moveEntry(each, index, to), to));
  }

  async remove(): Promise<void> {
    const { index } = this;
    let dropped: string[] = [];
    const edited = this.edit(`Remove ${this.part}`, (value) => (dropped = removeEntry(value, index, this.paramsOf)));
    if ((await this.editor.attempt(edited)) && dropped.length > 0)
      this.editor.say(`No camera here has ${dropped.join(', ')} any more, so that has gone too.`);
  }

  async setCamera(camera: string): Promise<void> {
    const { index } = this;
    const dropped = await this.edit('Change camera', (value) => changeCamera(value, index, camera, this.paramsOf));
    if (dropped.length > 0)
      this.editor.say(`"${camera}" cannot take what was set for ${dropped.join(', ')}. Undo brings that back.`, true);
  }
}
