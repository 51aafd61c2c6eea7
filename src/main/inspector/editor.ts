// What the parts of the editor share.

import { messageOf } from '../../../shared/errors.js';
import { CameraDocument } from './document/camera-document.js';
import type { GizmoOptions } from './gizmos/types.js';
import type { InspectorModel, ViewReport } from './model/index.js';
import type { Dock } from './panel/dock.js';
import { Stage } from './panel/stage.js';
import { Preview } from './preview/index.js';

/** What is being edited. The properties column and the handles in the scene go by it. */
export type Focus =
  /** `node` is a card's key, such as `nodes[2]`. `instance` picks one of several that are live. */
  | { readonly kind: 'camera' | 'patch'; readonly name: string; readonly node?: string; readonly instance?: number }
  /** `keyTime` is the selected key's seconds into the shot. */
  | { readonly kind: 'sequence'; readonly name: string; readonly shot?: number; readonly keyTime?: number }
  | { readonly kind: 'selection'; readonly name: string; readonly rule?: number };

/** A piece of the interface. `update` runs about 12 times a second while it is on show. */
export interface Part {
  readonly element: HTMLElement;
  update(view: ViewReport | undefined): void;
}

/** One of the tabbed pages under the picture. */
export interface Page extends Part {
  /** What it puts in the right column. Without this, the column shows the properties of the camera in focus. */
  readonly side?: HTMLElement;
  /** The kinds of focus that it edits. `Editor.open` shows the page, and then calls `opened`. */
  readonly edits?: readonly Focus['kind'][];
  opened?(focus: Focus): void;
}

/** What the editor asks of the panel that lays it out. */
export interface Shell {
  refresh(): void;
  open(focus: Focus): void;
  say(text: string, bad: boolean): void;
}

export class Editor {
  /** The game's own service. */
  readonly live: InspectorModel;
  /** The model to display: the live one, or one of the past during a rewind. */
  shown: InspectorModel;
  readonly document: CameraDocument;
  readonly world: GizmoOptions;
  readonly stage: Stage;
  readonly preview: Preview;
  /** Aborts when the editor is disposed. */
  readonly signal: AbortSignal;
  /** The id of the view that is being looked at. The first is 0. */
  view = 0;
  focus: Focus | undefined;
  readonly #dock: Dock;
  readonly #shell: Shell;

  constructor(live: InspectorModel, world: GizmoOptions, dock: Dock, shell: Shell, signal: AbortSignal) {
    this.live = this.shown = live;
    this.document = new CameraDocument(live);
    this.world = world;
    this.signal = signal;
    this.stage = new Stage(dock, world.renderer?.domElement, signal);
    this.#dock = dock;
    this.#shell = shell;
    this.preview = new Preview(this);
  }

  /** False while it is folded. */
  get isOpen(): boolean {
    return this.#dock.open;
  }

  /** Calls `listener` whenever it is folded or unfolded. No part is updated while it is folded. */
  onToggle(listener: () => void): void {
    this.#dock.onToggle(listener);
  }

  /** Takes something into focus, and shows the page that edits it. */
  open(focus: Focus): void {
    this.focus = focus;
    this.#shell.open(focus);
  }

  /** Updates the parts now, instead of at the timer's next turn. */
  refresh(): void {
    this.#shell.refresh();
  }

  /** Shows a short message. A bad one stays longer. */
  say(text: string, bad = false): void {
    this.#shell.say(text, bad);
  }

  /** Waits for some work, and says why if it fails. Resolves to whether it succeeded. */
  async attempt(work: Promise<unknown>): Promise<boolean> {
    try {
      await work;
      return true;
    } catch (error) {
      if (this.live.alive) this.say(messageOf(error), true);
      return false;
    } finally {
      this.refresh();
    }
  }

  addStyles(css: string): void {
    this.#dock.addStyles(css);
  }
}
