import { RATE_ACTIONS } from './bindings.js';
import { isFormField } from './form-field.js';
import type { Surface } from './surface.js';

/** Tracks which rate actions have a key down. A set of actions is a bit mask, in the order of `RATE_ACTIONS`. */
export class Keyboard {
  readonly #surface: Surface;
  readonly #down = new Set<string>();
  #held = 0;
  /** This makes a key that goes down and up between two frames count for one frame. */
  #pressedSinceTake = 0;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  listen(window: Window, signal: AbortSignal): void {
    window.addEventListener('keydown', (event) => this.#onKeyDown(event), { signal });
    window.addEventListener('keyup', (event) => this.#onKeyUp(event), { signal, capture: true });
    // The system's menu swallows the key's release.
    window.addEventListener('contextmenu', (event) => event.defaultPrevented || this.release(), { signal });
  }

  /** Returns the actions of this frame. */
  take(): number {
    const actions = this.#held | this.#pressedSinceTake;
    this.#pressedSinceTake = 0;
    return actions;
  }

  /** Works out the held actions again, after the bindings or the keys that are down have changed. */
  rebind(): void {
    this.#held = 0;
    for (const code of this.#down) this.#held |= this.#actionsOf(code);
  }

  release(): void {
    this.#down.clear();
    this.#held = this.#pressedSinceTake = 0;
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { element, settings } = this.#surface;
    const heard = settings.keyboard === 'focus' ? event.composedPath().includes(element) : settings.keyboard;
    if (!heard || event.ctrlKey || event.metaKey || event.altKey || event.isComposing || isFormField(event)) return;
    const actions = this.#actionsOf(event.code);
    if (actions === 0) return;
    // The arrows would scroll the page.
    event.preventDefault();
    if (!event.repeat) this.#pressedSinceTake |= actions;
    this.#held |= actions;
    this.#down.add(event.code);
  }

  #onKeyUp({ code, key }: KeyboardEvent): void {
    // macOS reports no key's release while Command is down.
    if (key === 'Meta') this.#down.clear();
    this.#down.delete(code);
    this.rebind();
  }

  #actionsOf(code: string): number {
    const { bindings } = this.#surface.settings;
    return RATE_ACTIONS.reduce((bits, action, i) => (bindings[action].includes(code) ? bits | (1 << i) : bits), 0);
  }
}
