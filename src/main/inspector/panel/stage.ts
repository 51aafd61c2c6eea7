// The area that holds the game's picture, and the scene view beside it.

import { element } from '../dom.js';
import type { Dock } from './dock.js';
import { PageFit } from './fit-page.js';
import { createSplitter } from './splitter.js';

export class Stage {
  /** The pane of the scene view. */
  readonly scene: HTMLElement = element('div', 'scene-pane');
  /** Lies exactly over the game's canvas. It takes no pointer events, though a child may. */
  readonly picture: HTMLElement = element('div', 'picture');
  /** The gap in the editor through which the game's page shows, and the cell around it. */
  readonly #gap = element('div', 'gap');
  readonly #cell = element('div', 'game-pane', this.#gap);
  readonly #dock: Dock;
  readonly #canvas: HTMLCanvasElement | undefined;
  readonly #page: PageFit | undefined;

  constructor(dock: Dock, canvas: HTMLCanvasElement | undefined, signal: AbortSignal) {
    this.#dock = dock;
    this.#canvas = canvas;
    this.#page = dock.contained ? undefined : new PageFit(signal);
    const grip = createSplitter(this.#cell, 'left', dock.stage, '--game', 'Resize the scene view');
    dock.stage.append(this.scene, grip, this.#cell);
    dock.frame.before(this.picture);
    this.mode = 'game';
    const observer = new ResizeObserver(() => this.update());
    observer.observe(this.#cell);
    dock.onToggle(() => this.update());
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** In `scene` mode, the scene view stands beside the game's picture. */
  get mode(): 'game' | 'scene' {
    return this.scene.hidden ? 'game' : 'scene';
  }

  set mode(mode: 'game' | 'scene') {
    this.scene.hidden = mode === 'game';
    this.#dock.frame.classList.toggle('with-scene', mode === 'scene');
    this.update();
  }

  /** Fits the game's page into its cell, and lays `picture` over its canvas. */
  update(): void {
    this.picture.hidden = !this.#dock.open;
    if (!this.#dock.open) return this.#page?.release();
    const cell = this.#cell.getBoundingClientRect();
    const page = this.#page?.fit(cell);
    if (page) place(this.#gap, page, cell);
    place(this.picture, this.#canvas?.getBoundingClientRect() ?? page ?? new DOMRect(0, 0, innerWidth, innerHeight));
  }
}

function place({ style }: HTMLElement, { x, y, width, height }: DOMRect, within = { x: 0, y: 0 }): void {
  [style.left, style.top, style.width, style.height] = [x - within.x, y - within.y, width, height].map(
    (pixels) => `${pixels}px`,
  );
}
