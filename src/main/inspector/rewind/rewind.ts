// Ties the recent frames and a visit to the past to the editor.

import { messageOf } from '../../../../shared/errors.js';
import { everyFrame } from '../dom.js';
import type { Editor } from '../editor.js';
import { RecentFrames } from './recent-frames.js';
import { Session } from './session.js';
import { openStretch, type Stretch } from './stretch.js';

const rewinds = new WeakMap<Editor, Rewind>();

/** The strip and the plots share one. */
export function rewindOf(editor: Editor): Rewind {
  if (!rewinds.has(editor)) rewinds.set(editor, new Rewind(editor));
  return rewinds.get(editor)!;
}

export class Rewind {
  /** Undefined while the editor is folded, or if the worker cannot save its state. */
  log: RecentFrames | undefined;
  /** Undefined while the editor shows the present. */
  session: Session | undefined;
  /** Called in every animation frame of a session, and once when it has ended. */
  onDraw: () => void = () => {};
  readonly #editor: Editor;
  /** The session that was on show when a file was opened. It comes back if that file cannot be played. */
  #previous: Session | undefined;
  #life: AbortController | undefined;
  /** What the session last saw of the definitions and the held parameters. */
  #tried: unknown[] = [];
  /** While it plays: the stretch's seconds, less the page's. */
  #lead: number | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    const follow = (): void => {
      const on = editor.isOpen && !editor.signal.aborted && this.isPossible;
      if (!on) this.goLive();
      this.log?.close();
      this.log = on ? new RecentFrames(editor.live.service.core) : undefined;
    };
    editor.onToggle(follow);
    editor.signal.addEventListener('abort', follow);
    follow();
  }

  get isPossible(): boolean {
    return 'saving' in this.#editor.live.service.core.sender.features;
  }

  get playing(): boolean {
    return this.#lead !== undefined;
  }

  /** Freezes what has been kept, unless a stretch is on show already. Undefined if there is nothing to go back to. */
  enter(): Session | undefined {
    const { log } = this;
    if (!this.session && log?.count) this.#start(log.freeze(), log.count);
    return this.session;
  }

  /** Goes to a frame by its place in the stretch, and pauses there. */
  seek(index: number): void {
    this.#lead = undefined;
    this.session?.seek(index);
  }

  step(frames: number): void {
    if (frames < 0) this.enter();
    if (this.session) this.seek(this.session.cursor + frames);
  }

  /** From the end, or from the present, it plays from the start. */
  togglePlay(): void {
    const session = this.enter();
    if (!session || this.playing) return void (this.#lead = undefined);
    if (session.cursor === session.count - 1) session.seek(0);
    this.#lead = NaN;
  }

  retry(): void {
    const { document, live } = this.#editor;
    this.#tried = [document.value, live.holds.all];
    this.session?.retry(document.value, live.holds.all);
  }

  async open(file: File): Promise<void> {
    try {
      const stretch = openStretch(await file.text());
      if (this.log) this.#start(stretch, stretch.count, file.name);
    } catch (error) {
      this.#editor.say(`${file.name} cannot be opened: ${messageOf(error)}`, true);
    }
  }

  goLive(): void {
    if (!this.session) return;
    this.#life?.abort();
    this.session.close();
    this.#previous?.close();
    this.session = this.#previous = this.#life = this.#lead = undefined;
    this.#editor.shown = this.#editor.live;
    this.onDraw();
    if (!this.#editor.signal.aborted) this.#editor.refresh();
  }

  #start(stretch: Stretch | Promise<Stretch>, count: number, file?: string): void {
    const editor = this.#editor;
    if (this.#previous) this.session!.close();
    else this.#previous = this.session;
    const session = (this.session = new Session(editor.live.service, stretch, count, file));
    this.#tried = [editor.document.value, editor.live.holds.all];
    this.#lead = undefined;
    session.onArrive = () => {
      if (session !== this.session) return;
      session.past!.setOrigin(editor.live.origin);
      editor.shown = session.past!.model;
      this.#previous?.close();
      this.#previous = undefined;
      if (!this.playing) editor.refresh();
    };
    session.onFail = (error) => {
      const previous = this.#previous;
      this.#previous = undefined;
      if (session === this.session && previous) (this.session = previous).seek(previous.cursor);
      else if (session === this.session) this.goLive();
      editor.say(`${file ?? 'The past'} cannot be played: ${messageOf(error)}`, true);
    };
    if (this.#life) return;
    this.#life = new AbortController();
    everyFrame((ms) => this.#tick(this.session!, ms / 1000), this.#life.signal);
  }

  #tick(session: Session, now: number): void {
    const { document, live } = this.#editor;
    if (!live.alive) return this.goLive();
    if (this.#tried[0] !== document.value || this.#tried[1] !== live.holds.all) this.retry();
    session.past?.setOrigin(live.origin);
    if (this.#lead !== undefined && session.original) {
      if (Number.isNaN(this.#lead)) this.#lead = session.original.times[session.cursor] - now;
      session.seek(session.indexAt(now + this.#lead));
      if (session.cursor === session.count - 1) this.#lead = undefined;
    }
    this.onDraw();
  }
}
