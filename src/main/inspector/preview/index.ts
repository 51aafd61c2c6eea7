// Previews a camera or a sequence in the game's own picture, and marks the picture while it does.

import { messageOf } from '../../../../shared/errors.js';
import { button, element, write } from '../dom.js';
import type { InspectorModel } from '../model/index.js';
import { PreviewPlayer } from './player.js';
import type { Showing } from './script.js';

/** Milliseconds after which a game that submits no frame is said to stand still. */
const PATIENCE_MS = 1000;

const STYLES = `
.preview-frame { position: absolute; inset: 0; border: 2px solid var(--changed); }
.preview-label { position: absolute; top: 0; left: 0; max-width: 100%; gap: 4px; padding: 1px 2px 2px 6px; border-bottom-right-radius: 6px; background: var(--changed); color: #1d1500; font-size: 11px; font-weight: 600; pointer-events: auto; }
.preview-label button { padding: 0 6px; background: #0002; }
.preview-label button:hover { background: #0004; }
`;

/** The part of the editor that a preview uses. */
interface Editor {
  readonly live: InspectorModel;
  readonly shown: InspectorModel;
  readonly view: number;
  readonly stage: { readonly picture: HTMLElement };
  readonly isOpen: boolean;
  readonly signal: AbortSignal;
  onToggle(listener: () => void): void;
  say(text: string, bad?: boolean): void;
  addStyles(css: string): void;
}

export class Preview {
  readonly player: PreviewPlayer;
  readonly #editor: Editor;
  readonly #text = element('span', 'name');
  readonly #again = button('', '↻', 'Start the preview again', () => this.#show(this.showing!, true, 0));
  readonly #frame: HTMLElement;
  /** When the game was last seen to keep up, in milliseconds, and its frame then. */
  #answeredAt = 0;
  #seenFrame = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.player = new PreviewPlayer(editor.live.service, (why) => {
      this.#mark();
      if (why) editor.say(`The preview has ended. ${why}`);
    });
    const stop = button('', 'End preview', "Give the picture back to the game's own camera", () => this.stop());
    this.#frame = element('div', 'preview-frame', element('div', 'preview-label row', this.#text, this.#again, stop));
    this.#mark();
    editor.stage.picture.append(this.#frame);
    editor.addStyles(STYLES);
    editor.onToggle(() => editor.isOpen || this.stop());
    editor.signal.addEventListener('abort', () => this.player.dispose());
  }

  /** What is being previewed, if anything. */
  get showing(): Showing | undefined {
    return this.player.showing;
  }

  isShowing(kind: Showing['kind'], name: string): boolean {
    return this.showing?.kind === kind && this.showing.name === name;
  }

  /** Runs a camera until `stop`. If it cannot, this says why and returns false. */
  previewCamera(name: string): boolean {
    return this.#show({ kind: 'camera', name }, true);
  }

  /** Plays or holds a sequence, from a moment or else from where it is. If it cannot, this says why and returns false. */
  previewSequence(name: string, playing: boolean, time?: number): boolean {
    return this.#show({ kind: 'sequence', name }, playing, time);
  }

  stop(): void {
    this.player.stop();
    this.#mark();
  }

  /** A preview belongs to the present of one view, so it ends when the editor looks elsewhere. */
  update(): void {
    const { shown, live, view } = this.#editor;
    if (this.showing && (shown !== live || view !== this.player.view)) this.player.stop();
    this.#mark();
  }

  #show(showing: Showing, playing: boolean, time?: number): boolean {
    const editor = this.#editor;
    try {
      if (editor.shown !== editor.live) throw new Error('Go back to the live game to preview.');
      this.player.show(showing, editor.view, playing, time);
      return true;
    } catch (error) {
      editor.say(messageOf(error), true);
      return false;
    } finally {
      this.#mark();
    }
  }

  #mark(): void {
    const { showing, waiting } = this.player;
    const now = performance.now();
    const { frame } = this.#editor.live.service.core;
    if (!waiting || frame !== this.#seenFrame) [this.#answeredAt, this.#seenFrame] = [now, frame];
    this.#frame.hidden = !showing;
    this.#again.hidden = showing?.kind !== 'camera';
    const stalled = now - this.#answeredAt > PATIENCE_MS ? " (waiting for the game's next frame)" : '';
    write(this.#text, showing ? `Preview: ${showing.name}${stalled}` : '');
  }
}
