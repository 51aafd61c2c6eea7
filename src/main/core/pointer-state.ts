import { POINTER } from '../../../shared/pointer.js';
import { OP_POINTER } from '../../../shared/packets.js';
import type { FrameLog } from './link/frame-log.js';

/** Gathers a view's pan, zoom and cursor between two frames. */
export class PointerState {
  /** The next frame's `POINTER` record. */
  readonly words: Float64Array = new Float64Array(POINTER.size);
  /** The x and y for `moveCursor`. As arguments, they would be boxed wherever V8 does not inline it. */
  readonly place: Float64Array = new Float64Array(2);
  /** Whether the next frame needs the record. */
  due = false;
  /** Whether the cursor has come, gone, been pressed or been let go. Such a frame never merges. */
  #changed = false;
  /** Whether the record is a recording's, and so for one frame only. */
  #replayed = false;

  /** Whether the next frame has a pan, a zoom or a drag. A cursor that only hovers is none of those. */
  get moves(): boolean {
    const { words } = this;
    if (!this.due) return false;
    const dragged = words[POINTER.from] !== words[POINTER.to] || words[POINTER.from + 1] !== words[POINTER.to + 1];
    return dragged || words[POINTER.pan] !== 0 || words[POINTER.pan + 1] !== 0 || words[POINTER.zoom] !== 0;
  }

  /** Moves the cursor to `place`. */
  moveCursor(dragging: boolean): void {
    const words = this.words;
    const x = this.place[0];
    const y = this.place[1];
    const was = words[POINTER.dragging] !== 0;
    if (was) {
      // After an earlier stroke in the same frame, this one goes on from that one's end.
      words[POINTER.to] = x + (words[POINTER.to] - words[POINTER.cursor]);
      words[POINTER.to + 1] = y + (words[POINTER.to + 1] - words[POINTER.cursor + 1]);
    } else if (dragging) {
      words[POINTER.grabbed] = 1;
      if (words[POINTER.from] === words[POINTER.to] && words[POINTER.from + 1] === words[POINTER.to + 1]) {
        words[POINTER.from] = words[POINTER.to] = x;
        words[POINTER.from + 1] = words[POINTER.to + 1] = y;
      }
    }
    this.#changed ||= was !== dragging || words[POINTER.hasCursor] === 0;
    words[POINTER.hasCursor] = 1;
    words[POINTER.dragging] = dragging ? 1 : 0;
    words[POINTER.cursor] = x;
    words[POINTER.cursor + 1] = y;
    this.due = true;
  }

  dropCursor(): void {
    this.#changed ||= this.words[POINTER.hasCursor] !== 0;
    this.words[POINTER.hasCursor] = this.words[POINTER.dragging] = 0;
  }

  replay(record: readonly number[]): void {
    this.words.set(record);
    this.due = this.#changed = this.#replayed = true;
  }

  write(log: FrameLog, view: number): void {
    const words = this.words;
    log.wordsCommand(OP_POINTER, view, 0, words, POINTER.size);
    if (this.#changed) log.seal();
    if (this.#replayed) words.fill(0);
    this.#changed = this.#replayed = false;
    this.due = words[POINTER.hasCursor] !== 0;
    words[POINTER.zoom] = words[POINTER.grabbed] = 0;
    for (let i = 0; i < 2; i++) {
      words[POINTER.pan + i] = 0;
      words[POINTER.from + i] = words[POINTER.to + i] = words[POINTER.cursor + i];
    }
  }
}
