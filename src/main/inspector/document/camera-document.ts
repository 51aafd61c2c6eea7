// The definitions being edited, with undo and redo. The running service holds them, so the game and a hot reload may
// change them too. This knows nothing of the page.

import type { Definitions } from '../../core/definitions.js';
import { same } from '../../core/same.js';
import { merge } from '../../files/merge.js';

/** Where the definitions live. */
export interface Host {
  /** The same object for as long as they stay the same. */
  readonly definitions: Definitions;
  /** Applies them whole, or rejects and changes nothing. */
  redefine(next: Definitions): Promise<void>;
}

type Writable<T> = T extends object ? { -readonly [Key in keyof T]: Writable<T[Key]> } : T;

/** A copy of the definitions that an edit may change. */
export type Draft = Writable<Definitions>;

/** Any value that stands for one drag. */
export type Gesture = object | symbol;

interface Step {
  readonly label: string;
  readonly before: Definitions;
  readonly after: Definitions;
  readonly gesture: Gesture | undefined;
  /** What could be redone before it, for a drag that comes to nothing. */
  readonly undone: readonly Step[];
}

interface Waiting {
  readonly gesture: Gesture;
  readonly done: Promise<unknown>;
  change(draft: Draft): unknown;
}

const MAX_STEPS = 500;

export class CameraDocument {
  readonly #host: Host;
  #known: Definitions;
  #saved: Definitions;
  #done: Step[] = [];
  #undone: readonly Step[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #applying = false;
  /** The last edit in the queue, while it belongs to a drag and has not begun. */
  #waiting: Waiting | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#known = this.#saved = host.definitions;
  }

  /** The definitions now. It is the same object until they change, and must not be changed. */
  get value(): Definitions {
    this.#catchUp();
    return this.#known;
  }

  /** The definitions without the unsaved edits. What the game or a hot reload changes counts as saved. */
  get saved(): Definitions {
    this.#catchUp();
    return this.#saved;
  }

  get dirty(): boolean {
    return !same(this.value, this.#saved);
  }

  /** Whether an edit is on its way, so that `value` is behind the controls. */
  get busy(): boolean {
    return this.#queued > 0;
  }

  get undoLabel(): string | undefined {
    return this.#done.at(-1)?.label;
  }

  get redoLabel(): string | undefined {
    return this.#undone.at(-1)?.label;
  }

  /** @param value What has been written, which may be older than `value`, or only a part of the edits. */
  markSaved(value: Definitions): void {
    this.#catchUp();
    this.#saved = value;
  }

  async settled(): Promise<void> {
    while (this.busy) await this.#queue;
  }

  /**
   * Changes a copy of the definitions, and applies it. If `change` throws or the service refuses the result, this rejects
   * and nothing changes. Otherwise it resolves to what `change` returned. Edits run one at a time, in order.
   * @param label What Undo calls it, such as "Add boom".
   * @param gesture Edits in a row with the same gesture are one step of undo. A newer one replaces one that still waits,
   * so each must set an absolute value.
   */
  edit<Result>(label: string, change: (draft: Draft) => Result, gesture?: Gesture): Promise<Result> {
    if (gesture && this.#waiting?.gesture === gesture) {
      this.#waiting.change = change;
      return this.#waiting.done as Promise<Result>;
    }
    const edit: { change: typeof change; done: Promise<Result> } = {
      change,
      done: this.#enqueue(async () => {
        if (this.#waiting === edit) this.#waiting = undefined;
        const before = this.value;
        const draft = copyOf(before);
        const result = edit.change(draft);
        if (await this.#apply(copyOf(draft))) this.#remember(label, before, gesture);
        return result;
      }),
    };
    if (gesture) this.#waiting = Object.assign(edit, { gesture });
    return edit.done;
  }

  /**
   * Applies a change that was made to a file, and merged with `value` as it is now. With a label, it is a step of undo.
   * @param next The result, and the same without the unsaved edits.
   */
  takeIn(next: { value: Definitions; saved: Definitions }, label?: string): Promise<void> {
    const from = this.value;
    return this.#enqueue(async () => {
      const before = this.value;
      const changed = await this.#travel(from, next.value);
      this.#saved = next.saved === next.value && before === from ? this.#known : next.saved;
      if (changed && label) this.#remember(label, before, undefined);
    });
  }

  /** Takes back a drag, and leaves no step of it. */
  cancel(gesture: Gesture): Promise<void> {
    return this.#enqueue(async () => {
      const step = this.#done.at(-1);
      if (step?.gesture !== gesture) return;
      await this.#travel(step.after, step.before);
      this.#undone = this.#done.pop()!.undone;
    });
  }

  undo(): Promise<void> {
    return this.#enqueue(async () => {
      const step = this.#done.at(-1);
      if (!step) return;
      await this.#travel(step.after, step.before);
      this.#done.pop();
      this.#undone = [...this.#undone, { ...step, gesture: undefined, undone: [] }];
    });
  }

  redo(): Promise<void> {
    return this.#enqueue(async () => {
      const step = this.#undone.at(-1);
      if (!step) return;
      await this.#travel(step.before, step.after);
      this.#done.push(step);
      this.#undone = this.#undone.slice(0, -1);
    });
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#waiting = undefined;
    this.#queued++;
    const done = this.#queue.then(work).finally(() => this.#queued--);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Makes the change from one version to another, and keeps what has been changed elsewhere since. */
  #travel(from: Definitions, to: Definitions): Promise<boolean> {
    return this.#apply(merge(from, to, this.value).value);
  }

  /** Resolves to whether anything has changed. */
  async #apply(next: Definitions): Promise<boolean> {
    if (same(next, this.#known)) return false;
    this.#applying = true;
    try {
      await this.#host.redefine(next);
      this.#known = this.#host.definitions;
      return true;
    } finally {
      this.#applying = false;
    }
  }

  #remember(label: string, from: Definitions, gesture: Gesture | undefined): void {
    const begun = gesture && this.#done.at(-1)?.gesture === gesture ? this.#done.pop() : undefined;
    const { before, undone } = begun ?? { before: from, undone: this.#undone };
    const cameBack = same(before, this.#known);
    if (!cameBack)
      this.#done = [...this.#done, { label, before, after: this.#known, gesture, undone }].slice(-MAX_STEPS);
    this.#undone = cameBack ? undone : [];
  }

  /** Takes in a change that was made elsewhere. */
  #catchUp(): void {
    const now = this.#host.definitions;
    if (this.#applying || now === this.#known) return;
    this.#saved = merge(this.#known, now, this.#saved).value;
    this.#known = now;
  }
}

/** Goes through JSON, which drops undefined values, and keeps a key named `__proto__` as a key. */
function copyOf(definitions: Definitions): Draft {
  return JSON.parse(JSON.stringify(definitions)) as Draft;
}
