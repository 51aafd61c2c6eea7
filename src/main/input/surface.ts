// The link between the input devices and the view that they steer.

import type { CameraView } from '../api.js';
import type { Settings } from './options.js';

/** The logarithm of the most that one call zooms by, which keeps the factor finite. */
export const MAX_LOG_ZOOM = 100;

/** The calls of a view that input needs. */
export type SteeredView = Pick<CameraView, 'alive' | 'look' | 'pan' | 'zoom' | 'setCursor'>;

/** A position in CSS pixels from the window's top left. */
export interface Place {
  readonly clientX: number;
  readonly clientY: number;
}

/** A view together with its region of an element. It turns distances in pixels into the view's calls. */
export class Surface {
  readonly view: SteeredView;
  readonly element: HTMLElement;
  settings: Settings;
  turnScale = 1;
  /** Whether the view's cursor was placed from here. */
  #pointing = false;

  constructor(view: SteeredView, element: HTMLElement, settings: Settings) {
    this.view = view;
    this.element = element;
    this.settings = settings;
  }

  /** Whether the pointer is the view's cursor, and a drag holds the ground. */
  get hasCursor(): boolean {
    return this.settings.scheme === 'map';
  }

  /** Whether a gesture or a mouse button is bound to an action. */
  binds(action: 'turn' | 'pan' | 'zoom', control: string): boolean {
    return (this.settings.bindings[action] as readonly string[]).includes(control);
  }

  contains({ clientX, clientY }: Place): boolean {
    const { left, top, width, height } = this.#box();
    return clientX >= left && clientX < left + width && clientY >= top && clientY < top + height;
  }

  /** Turns the view by a distance moved, with the player's sensitivity and inversion. */
  turn(right: number, down: number, degreesEach: number): void {
    const { sensitivity, invertX, invertY } = this.settings;
    const scale = degreesEach * sensitivity * this.turnScale;
    this.view.look(right * (invertX ? scale : -scale), down * (invertY ? scale : -scale));
  }

  /** Zooms by the factor whose natural logarithm is given. */
  zoomByLog(logFactor: number): void {
    this.view.zoom(Math.exp(Math.min(Math.max(logFactor, -MAX_LOG_ZOOM), MAX_LOG_ZOOM)));
  }

  /** Moves the picture by so many pixels. */
  slide(right: number, down: number): void {
    const { width, height } = this.#box();
    if (width > 0 && height > 0) this.view.pan((-2 * right) / width, (2 * down) / height);
  }

  /** Puts the view's cursor at a place on the page. */
  point({ clientX, clientY }: Place, dragging: boolean): void {
    const { left, top, width, height } = this.#box();
    if (!(width > 0 && height > 0)) return;
    this.view.setCursor((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height, dragging);
    this.#pointing = true;
  }

  /**
   * Aims this frame's zoom at a place, in the `'orbit'` scheme. It presses the cursor and takes it away at once, because
   * one that stayed would aim the keys' zooms too, and start a map's edge panning.
   */
  aimZoom(place: Place): void {
    if (this.settings.scheme !== 'orbit') return;
    this.point(place, true);
    this.dropCursor();
  }

  dropCursor(): void {
    if (this.#pointing) this.view.setCursor(null);
    this.#pointing = false;
  }

  #box(): { left: number; top: number; width: number; height: number } {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const [x, y, across, down] = this.settings.region;
    return { left: left + x * width, top: top + y * height, width: across * width, height: down * height };
  }
}
