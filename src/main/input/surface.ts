import type { CameraView } from '../api.js';
import type { Settings } from './options.js';

export type SteeredView = Pick<CameraView, 'alive' | 'look' | 'pan' | 'zoom' | 'setCursor'>;

/** CSS pixels from the window's top left. */
export interface Place {
  readonly clientX: number;
  readonly clientY: number;
}

/** A view and its part of an element. It turns pixels into the view's calls. */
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

  binds(action: 'turn' | 'pan' | 'zoom', control: string): boolean {
    return (this.settings.bindings[action] as readonly string[]).includes(control);
  }

  contains({ clientX, clientY }: Place): boolean {
    const { left, top, width, height } = this.#box();
    return clientX >= left && clientX < left + width && clientY >= top && clientY < top + height;
  }

  turn(right: number, down: number, degreesEach: number): void {
    const { sensitivity, invertX, invertY } = this.settings;
    const scale = degreesEach * sensitivity * this.turnScale;
    this.view.look(right * (invertX ? scale : -scale), down * (invertY ? scale : -scale));
  }

  /** Moves the picture by so many pixels. */
  slide(right: number, down: number): void {
    const { width, height } = this.#box();
    if (width > 0 && height > 0) this.view.pan((-2 * right) / width, (2 * down) / height);
  }

  point({ clientX, clientY }: Place, dragging: boolean): void {
    const { left, top, width, height } = this.#box();
    if (!(width > 0 && height > 0)) return;
    this.view.setCursor((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height, dragging);
    this.#pointing = true;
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
