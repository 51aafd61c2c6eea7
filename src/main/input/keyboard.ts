// Turns the keys that the page leaves alone into rate actions.

import { RATE_ACTIONS } from './bindings.js';
import { isFormField } from './form-field.js';
import type { Surface } from './surface.js';

/** The events whose default an input has prevented. Another input does not take that for the page's doing. */
const ours = new WeakSet<Event>();

/** Tracks which rate actions have a key down. A set of actions is a bit mask, in the order of `RATE_ACTIONS`. */
export class Keyboard {
  readonly #surface: Surface;
  readonly #down = new Set<string>();
  /** The keys whose press the page has handled. Their repeats do not count either. */
  readonly #handled = new Set<string>();
  #held = 0;
  /** This makes a key that goes down and up between two frames count for one frame. */
  #pressedSinceTake = 0;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  listen(window: Window, signal: AbortSignal): void {
    const onKeyDown = (event: KeyboardEvent): void => this.#onKeyDown(event);
    // As each key sets out, the listener moves to the end of the window's list, so that all the page's come before it.
    const goLast = (): void => {
      window.removeEventListener('keydown', onKeyDown);
      window.addEventListener('keydown', onKeyDown);
    };
    goLast();
    window.addEventListener('keydown', goLast, { signal, capture: true });
    signal.addEventListener('abort', () => window.removeEventListener('keydown', onKeyDown));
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
    if (!event.repeat) this.#handled.delete(event.code);
    if (event.defaultPrevented && !ours.has(event)) this.#handled.add(event.code);
    // The arrows would scroll the page.
    if (!event.defaultPrevented) ours.add(event);
    event.preventDefault();
    if (this.#handled.has(event.code)) return this.#onKeyUp(event);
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
