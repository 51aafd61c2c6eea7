// One place in a definition that a row edits: how to read it, write it and put it back.

import { same } from '../../core/same.js';
import { AXES } from '../common/numbers.js';
import type { Gesture } from '../document/camera-document.js';
import { savedAt, writeAt } from '../document/input-edits.js';
import { writtenAt, type Owner } from '../document/written.js';
import type { Editor } from '../editor.js';

export class WrittenValue {
  readonly owner: Owner;
  /** A `GraphPin.key`, or the name of a setting. */
  readonly key: string;
  /** For a vector whose parts have different sources: which of them this is. */
  readonly part: number | undefined;
  readonly #editor: Editor;

  constructor(editor: Editor, owner: Owner, key: string, part?: number) {
    this.#editor = editor;
    this.owner = owner;
    this.key = key;
    this.part = part;
  }

  get value(): unknown {
    return this.pick(writtenAt(this.#editor.document.value, this.owner, this.key));
  }

  /** Whether it differs from what was saved. */
  get changed(): boolean {
    const saved = this.#saved();
    return saved !== undefined && !same(saved.value, this.value);
  }

  /** Takes its part of a whole value. */
  pick(whole: unknown): unknown {
    if (this.part === undefined || typeof whole !== 'object' || whole === null) return whole;
    return (whole as unknown[])[this.part] ?? (whole as Record<string, unknown>)[AXES[this.part]];
  }

  /** @param label What Undo calls it. */
  write(label: string, value: unknown, gesture?: Gesture): Promise<void> {
    const { owner, key, part } = this;
    return this.#editor.document.edit(
      label,
      (draft) => {
        const whole = part === undefined ? value : (writtenAt(draft, owner, key) as unknown[]).with(part, value ?? 0);
        writeAt(draft, owner, key, whole);
      },
      gesture,
    );
  }

  async reset(label: string, gesture?: Gesture): Promise<void> {
    if (this.changed) await this.write(label, this.#saved()!.value, gesture);
  }

  #saved(): { value: unknown } | undefined {
    const { value, saved } = this.#editor.document;
    const found = value === saved ? undefined : savedAt(value, saved, this.owner, this.key);
    return found && { value: this.pick(found.value) };
  }
}
