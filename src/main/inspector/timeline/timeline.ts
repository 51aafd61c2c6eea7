// What the parts of the timeline share: the sequence, the selected shot and key, the playhead and the scale.

import { PageState } from '../directing/page-state.js';
import type { Gesture } from '../document/camera-document.js';
import { entryAt } from '../document/directing-edits.js';
import { keysOf, removeKey, roundTime, TICK } from '../document/key-edits.js';
import { addShot, durationOf, startsOf, transitionInto, type Sequence } from '../document/sequence-edits.js';
import type { Editor, Focus } from '../editor.js';

export interface KeyPlace {
  readonly shot: number;
  readonly param: string;
  readonly index: number;
}

export class Timeline extends PageState<Sequence> {
  key: KeyPlace | undefined;
  /** Pixels in a second, and whether that keeps the whole sequence in view. */
  scale = 60;
  fits = true;
  /** While something is dragged, the scale holds still. */
  dragging = false;
  /** The game's running camera, which the first shot blends from and the exit goes back to. */
  gameCamera: string | undefined;
  /** The newest version that `reshape` has made, until the document has it too. */
  #pending: Sequence | undefined;
  /** Where the playhead is while there is no preview. */
  #time = 0;

  constructor(editor: Editor) {
    super(editor, 'sequences');
  }

  override get value(): Sequence | undefined {
    return this.#pending ?? super.value;
  }

  get previewing(): boolean {
    return this.editor.preview.isShowing('sequence', this.name);
  }

  get playing(): boolean {
    return this.previewing && this.editor.preview.player.playing;
  }

  get duration(): number {
    return this.value ? durationOf(this.value) : 0;
  }

  get time(): number {
    // When a preview ends while it plays, the playhead goes back to where it set off from.
    const { player } = this.editor.preview;
    if (this.previewing && !player.playing) this.#time = player.time;
    return Math.min(this.previewing ? player.time : this.#time, this.duration);
  }

  /** It also lets go of a key that is gone, or is not in the selected shot. */
  protected focusOn({ shots }: Sequence): Focus {
    const { key, name, index } = this;
    const keyTime = key?.shot === index ? keysOf(shots[index], key.param)[key.index]?.[0] : undefined;
    if (keyTime === undefined) this.key = undefined;
    return { kind: 'sequence', name, shot: index, keyTime };
  }

  override select(name: string, index = 0): void {
    if (name !== this.name) {
      if (this.previewing) this.editor.preview.stop();
      [this.#time, this.#pending, this.key, this.fits] = [0, undefined, undefined, true];
    }
    super.select(name, index);
  }

  /** The seconds for which a shot blends with what comes before it; 0 past the last shot. */
  overlapOf(sequence: Sequence, index: number): number {
    if (index >= sequence.shots.length) return 0;
    return transitionInto(this.editor.document.value, sequence, index, this.gameCamera).seconds;
  }

  /** Moves the playhead, and holds that moment on the picture. Returns whether it could be shown. */
  scrub(time: number): boolean {
    this.#time = Math.min(Math.max(roundTime(time), 0), this.duration);
    return this.editor.preview.previewSequence(this.name, false, this.#time);
  }

  togglePlay(): void {
    const { time, playing, previewing, duration } = this;
    const from = !playing && time >= duration - TICK ? 0 : previewing ? undefined : time;
    if (from === 0) this.#time = 0;
    this.editor.preview.previewSequence(this.name, !playing, from);
    this.editor.refresh();
  }

  selectShot(index: number): void {
    if (!this.value?.shots[index]) return;
    this.index = index;
    this.key = undefined;
    this.editor.refresh();
  }

  /** The playhead goes to the key, so that its value can be seen while it is changed. */
  selectKey(param: string, index: number): void {
    const { value, index: shot } = this;
    const key = value && keysOf(value.shots[shot], param)[index];
    if (!key) return;
    this.key = { shot, param, index };
    // A key at the very end of a shot would show the next shot.
    const isAtEnd = key[0] === value.shots[shot].duration;
    this.scrub(startsOf(value)[shot] + key[0] - (isAtEnd ? TICK : 0));
    this.editor.refresh();
  }

  async deleteKey(): Promise<void> {
    const { key } = this;
    if (!key) return;
    this.key = undefined;
    await this.editor.attempt(
      this.edit('Delete key', ({ shots }) => removeKey(entryAt(shots, key.shot), key.param, key.index)),
    );
  }

  async addShot(camera: string): Promise<void> {
    const added = await this.editAndSelect('Add shot', (sequence) => addShot(sequence, camera, this.paramsOf));
    if (added && this.previewing && !this.playing) this.scrub(startsOf(this.value!)[this.index]);
  }

  /** Makes an edit that shows on the timeline at once. It changes a copy of `from`, so a drag can start over each time. */
  reshape(label: string, from: Sequence, change: (sequence: Sequence) => void, gesture: Gesture): void {
    const next = structuredClone(from);
    change(next);
    this.#pending = next;
    const edited = this.edit(label, (sequence) => (sequence.shots = next.shots), gesture);
    void this.editor.attempt(edited.finally(() => this.#pending === next && (this.#pending = undefined)));
    this.editor.refresh();
  }

  takeBack(gesture: Gesture): void {
    this.#pending = undefined;
    void this.editor.attempt(this.editor.document.cancel(gesture));
  }
}
