// A view's input channels besides `look`. A frame carries them whole, so the engine remembers nothing of the cursor.

import type { Vec2 } from './definition.js';
import { fields } from './fields.js';

/** The payload of `OP_POINTER`. `zoom` is the factor's logarithm, so that it adds up as `pan` does. */
export const POINTER = fields({ pan: 2, zoom: 1, hasCursor: 1, dragging: 1, grabbed: 1, cursor: 2, from: 2, to: 2 });

class ScreenPoint implements Vec2 {
  x = 0;
  y = 0;
}

const NONE = new Float64Array(POINTER.size);

/** What the player asked for in one frame. Places are in screen units: -1 to 1, y up. */
export class Input {
  /** Degrees. Positive yaw turns left, and positive pitch looks up. */
  yaw = 0;
  pitch = 0;
  /** How far to move the view, right and up. */
  readonly pan: Vec2 = new ScreenPoint();
  /** The factor to magnify by. */
  zoom = 1;
  /** Where the cursor is, if `hasCursor`. */
  readonly cursor: Vec2 = new ScreenPoint();
  hasCursor = false;
  /** Whether the cursor is held down now, and whether it went down in this frame. */
  dragging = false;
  grabbed = false;
  /** This frame's stretch of a drag. They are equal if there was none. */
  readonly dragFrom: Vec2 = new ScreenPoint();
  readonly dragTo: Vec2 = new ScreenPoint();
  #pointed = false;

  /** @internal */
  readPointer(words: Float64Array, at: number): void {
    this.pan.x = words[at + POINTER.pan];
    this.pan.y = words[at + POINTER.pan + 1];
    this.zoom = Math.exp(words[at + POINTER.zoom]);
    this.hasCursor = words[at + POINTER.hasCursor] !== 0;
    this.dragging = words[at + POINTER.dragging] !== 0;
    this.grabbed = words[at + POINTER.grabbed] !== 0;
    this.cursor.x = words[at + POINTER.cursor];
    this.cursor.y = words[at + POINTER.cursor + 1];
    this.dragFrom.x = words[at + POINTER.from];
    this.dragFrom.y = words[at + POINTER.from + 1];
    this.dragTo.x = words[at + POINTER.to];
    this.dragTo.y = words[at + POINTER.to + 1];
    this.#pointed = words !== NONE;
  }

  /** @internal */
  clear(): void {
    this.yaw = this.pitch = 0;
    if (this.#pointed) this.readPointer(NONE, 0);
  }
}
