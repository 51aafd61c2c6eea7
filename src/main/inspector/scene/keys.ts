// What the keys do while the scene view has the focus. The game hears none of those that it uses.

import { own } from '../../../../shared/errors.js';
import type { Triple } from '../model/types.js';
import { frameSelection } from './actions.js';
import { plus } from './handles/space.js';
import { consume, listen, type SceneParts } from './parts.js';

/** Right, up and ahead, by the key's place on the keyboard. */
const FLIGHT: Record<string, Triple> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
const ARROWS: Record<string, Triple> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
};
/** What Shift multiplies the speed of flight and a nudge by. */
const [FAST_FLIGHT, FAR_NUDGE] = [4, 10];
const TURN_DEGREES = 5;
const ZOOM_STEP = 1.25;
/** After a stall, the view flies on by no more than this many seconds. */
const MAX_STEP = 0.25;

export class Keys {
  readonly #parts: SceneParts;
  /** The codes of the keys whose press was used here. Their release is kept from the game too. */
  readonly #held = new Set<string>();
  readonly #commands: Record<string, () => void>;
  #fast = false;
  #time = 0;

  constructor(root: HTMLElement, parts: SceneParts) {
    const { editor, view, tool } = (this.#parts = parts);
    const [insert, remove] = [(): void => void tool.insert(), (): void => void tool.remove()];
    const [closer, further] = [1 / ZOOM_STEP, ZOOM_STEP].map((factor) => (): void => view.zoom(factor));
    this.#commands = {
      KeyF: () => frameSelection(parts),
      KeyG: () => view.follow(),
      KeyR: () => (tool.turning = !tool.turning),
      KeyN: () => tool.pickNext(this.#fast ? -1 : 1),
      KeyP: insert,
      Insert: insert,
      Delete: remove,
      Backspace: remove,
      '+': closer,
      '=': closer,
      '-': further,
    };
    root.dataset.keys = [FLIGHT, ARROWS, this.#commands].flatMap(Object.keys).join(' ');
    listen(root, 'keydown', editor, (event) => this.#press(event));
    listen(root, 'keyup', editor, (event) => {
      this.update();
      this.#fast = event.shiftKey;
      // macOS reports no release of a key while Meta is down.
      if (event.key === 'Meta') this.#releaseAll();
      if (this.#held.delete(event.code)) event.stopPropagation();
      if (own(ARROWS, event.key)) tool.endNudge();
    });
    listen(root, 'focusout', editor, () => this.#releaseAll());
  }

  get flying(): boolean {
    return [...this.#held].some((code) => own(FLIGHT, code));
  }

  /** Flies for the time since the last call. Key events call it too, so a tap between two slow frames still counts. */
  update(): void {
    const { view, tool, moved } = this.#parts;
    const now = performance.now();
    const seconds = Math.min((now - this.#time) / 1000, MAX_STEP) * (this.#fast ? FAST_FLIGHT : 1);
    this.#time = now;
    if (!this.flying || tool.dragging) return;
    view.fly(
      ...[...this.#held].reduce((sum: Triple, code) => plus(sum, own(FLIGHT, code) ?? [0, 0, 0], seconds), [0, 0, 0]),
    );
    moved();
  }

  #press(event: KeyboardEvent): void {
    const { view, tool, moved } = this.#parts;
    const { key, code } = event;
    if (event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    this.update();
    this.#fast = event.shiftKey;
    const [arrow, command] = [own(ARROWS, key), own(this.#commands, code) ?? own(this.#commands, key)];
    const escapes = key === 'Escape' && (tool.dragging || tool.picked !== undefined);
    if (!arrow && !command && !escapes && !own(FLIGHT, code)) return;
    consume(event);
    this.#held.add(code);
    if (tool.dragging) return escapes ? tool.release(true) : undefined;

    if (escapes) tool.pick(undefined);
    else if (arrow && tool.picked) {
      const way: Triple = event.altKey ? [0, 0, arrow[0] + arrow[1]] : arrow;
      tool.nudge(plus([0, 0, 0], way, event.shiftKey ? FAR_NUDGE : 1));
    } else if (arrow && (view.following || event.shiftKey))
      view.orbit(arrow[0] * TURN_DEGREES, -arrow[1] * TURN_DEGREES);
    else if (arrow) view.look(arrow[0] * TURN_DEGREES, -arrow[1] * TURN_DEGREES);
    else if (!event.repeat || !own(this.#commands, code)) command?.();
    moved();
  }

  #releaseAll(): void {
    this.#held.clear();
    this.#parts.tool.endNudge();
  }
}
