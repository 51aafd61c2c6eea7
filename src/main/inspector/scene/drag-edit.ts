import type { Draft } from '../document/camera-document.js';
import type { Editor } from '../editor.js';

/** One drag, or one hold of an arrow key. All that it writes is one step of undo. */
export class DragEdit<T> {
  value: T;
  readonly #editor: Editor;
  readonly #label: string;
  readonly #write: (draft: Draft, value: T) => void;
  #pending: Promise<void> | undefined;
  #released = false;

  constructor(editor: Editor, label: string, value: T, write: (draft: Draft, value: T) => void) {
    this.#editor = editor;
    this.#label = label;
    this.value = value;
    this.#write = write;
  }

  /** Whether another key press belongs to it. Until its edits have landed, a new one would start from an old value. */
  get goesOn(): boolean {
    return !this.#released || this.#editor.document.busy;
  }

  set(value: T): void {
    this.value = value;
    const edit = this.#editor.document.edit(this.#label, (draft) => this.#write(draft, value), this);
    // An edit that replaces a waiting one shares its promise.
    if (edit !== this.#pending) void this.#editor.attempt((this.#pending = edit));
  }

  release(): void {
    this.#released = true;
  }

  cancel(): void {
    this.release();
    void this.#editor.attempt(this.#editor.document.cancel(this));
  }
}
