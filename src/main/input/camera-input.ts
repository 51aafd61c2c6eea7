// Creates an input, owns the lifetime of its listeners, and applies held keys and sticks once a frame.

import { mismatch } from '../../../shared/errors.js';
import { RATE_ACTIONS } from './bindings.js';
import { Drags } from './drags.js';
import { Gamepads } from './gamepads.js';
import { Keyboard } from './keyboard.js';
import { type CameraInputOptions, MAX_NUMBER, mergeOptions, resolveOptions, type Settings } from './options.js';
import { PointerLock } from './pointer-lock.js';
import { applyDragStyles } from './styles.js';
import { type SteeredView, Surface } from './surface.js';
import { scroll } from './wheel.js';

export interface CameraInput {
  /** False once it is disposed, or its view has ended. */
  readonly alive: boolean;
  /** While false it holds no listener, style or lock, and the view gets nothing. */
  enabled: boolean;
  /** Scales turns on top of `sensitivity`, as for a scope. It starts at 1, and is cheap to set in every frame. */
  turnScale: number;
  /** Whether the mouse is locked, and turning this view. */
  readonly locked: boolean;
  /** Every option as it stands, defaults included. */
  readonly options: Settings;
  /** Applies keys and gamepads for `realDt` seconds. Call it once a frame, before `submit`. */
  update(realDt: number): void;
  /** Changes the options that it names. `undefined` brings back a default. */
  set(options: CameraInputOptions): void;
  /** Asks for the lock, as a click on the element does. Call it from a click or a key press. */
  lock(): void;
  dispose(): void;
}

/** Steers a view by the mouse, touch, keys and gamepads. `element` is usually the canvas. */
export function createCameraInput(
  view: SteeredView,
  element: HTMLElement,
  options: CameraInputOptions = {},
): CameraInput {
  checkView(view, 'createCameraInput: view');
  if (!element?.ownerDocument?.defaultView || !element.style) {
    const wanted = "an element, such as the renderer's domElement (in a worker, use receiveCameraInput)";
    mismatch('createCameraInput: element', wanted, element);
  }
  return new Input(view, element, mergeOptions({}, options, 'createCameraInput: options'));
}

export function checkView(view: SteeredView, path: string): void {
  if (typeof view?.look !== 'function') mismatch(path, 'a camera service or a view', view);
}

export function checkRealDt(realDt: number): void {
  if (!(realDt >= 0 && Number.isFinite(realDt))) mismatch('input.update: realDt', 'finite seconds, 0 or more', realDt);
}

export function checkTurnScale(scale: number): number {
  const fits = Number.isFinite(scale) && scale >= 0 && scale <= MAX_NUMBER;
  return fits ? scale : mismatch('input.turnScale', `a number from 0 to ${MAX_NUMBER}`, scale);
}

/** Where each group of actions starts in `RATE_ACTIONS`, and the order of the directions within a group. */
const [TURN, PAN, ZOOM, BOOST] = [0, 4, 8, 10];
const [LEFT, RIGHT, DOWN, UP] = [0, 1, 2, 3];
const [OUT, IN] = [0, 1];

class Input implements CameraInput {
  readonly #surface: Surface;
  readonly #window: Window;
  readonly #lock: PointerLock;
  readonly #drags: Drags;
  readonly #keyboard: Keyboard;
  readonly #gamepads = new Gamepads();
  /** How hard each of `RATE_ACTIONS` is pressed in this frame, from 0 to 1. */
  readonly #amounts = new Float64Array(RATE_ACTIONS.length);
  #given: CameraInputOptions;
  /**
   * Aborting these removes the listeners. The first exists while enabled, and the second if the pointer is read too.
   */
  #listening: AbortController | undefined;
  #pointing: AbortController | undefined;
  #blurred = false;
  #disposed = false;

  constructor(view: SteeredView, element: HTMLElement, given: CameraInputOptions) {
    const surface = (this.#surface = new Surface(view, element, resolveOptions(given)));
    this.#given = given;
    this.#window = element.ownerDocument.defaultView!;
    this.#lock = new PointerLock(surface);
    this.#drags = new Drags(surface, this.#lock);
    this.#keyboard = new Keyboard(surface);
    this.#gamepads.rebind(surface.settings);
    this.enabled = true;
  }

  get alive(): boolean {
    return !this.#disposed && this.#surface.view.alive;
  }

  get locked(): boolean {
    return this.enabled && this.#lock.held;
  }

  get options(): Settings {
    return this.#surface.settings;
  }

  get turnScale(): number {
    return this.#surface.turnScale;
  }

  set turnScale(scale: number) {
    this.#surface.turnScale = checkTurnScale(scale);
  }

  get enabled(): boolean {
    return this.#listening !== undefined && this.alive;
  }

  set enabled(enabled: boolean) {
    if (typeof enabled !== 'boolean') mismatch('input.enabled', 'true or false', enabled);
    if (!enabled || !this.alive) this.#stop();
    else if (!this.#listening) this.#listen();
  }

  update(realDt: number): void {
    if (!this.alive) return this.#stop();
    checkRealDt(realDt);
    if (!this.#listening) return;
    const { view, element, settings } = this.#surface;
    const amounts = this.#amounts;
    const keys = this.#keyboard.take();
    for (let i = 0; i < amounts.length; i++) amounts[i] = (keys >> i) & 1;
    if (!this.#blurred) this.#gamepads.read(this.#window.navigator, settings, amounts);

    const boost = 1 + amounts[BOOST] * (settings.boostFactor - 1);
    let ahead = amounts[ZOOM + IN] - amounts[ZOOM + OUT];
    for (let group = TURN; group <= PAN; group += PAN - TURN) {
      const right = amounts[group + RIGHT] - amounts[group + LEFT];
      const up = amounts[group + UP] - amounts[group + DOWN];
      if (right === 0 && up === 0) continue;
      // Two keys at once are no faster than one. In flight, the zoom is a third direction.
      const flies = group === PAN && settings.scheme === 'fly';
      const length = Math.max(Math.sqrt(right * right + up * up + (flies ? ahead * ahead : 0)), 1);
      const time = realDt / length;
      if (flies) ahead /= length;
      if (group === TURN) {
        const turn = time * settings.degreesPerSecond * settings.sensitivity * this.#surface.turnScale;
        view.look(right * (settings.invertX ? turn : -turn), up * (settings.invertY ? -turn : turn));
      } else {
        const aspect = (element.clientWidth * settings.region[2]) / (element.clientHeight * settings.region[3]);
        const step = time * settings.panPerSecond * boost;
        if (aspect > 0) view.pan((right * step) / aspect, up * step);
      }
    }
    const zoom = ahead * realDt * boost * Math.log(settings.zoomPerSecond);
    if (zoom !== 0) this.#surface.zoomByLog(zoom);
  }

  set(options: CameraInputOptions): void {
    if (!this.alive) return;
    this.#given = mergeOptions(this.#given, options, 'input.set: options');
    const before = this.options;
    const after = (this.#surface.settings = resolveOptions(this.#given));
    const gestures = ({ scheme, region, bindings }: Settings): string => [scheme, region, bindings.pan].join();
    if (gestures(after) !== gestures(before)) this.#drags.release();
    if (before.pointerLock && !after.pointerLock) this.#lock.release();
    if (after.keyboard !== before.keyboard) this.#keyboard.release();
    this.#keyboard.rebind();
    this.#gamepads.rebind(after);
    if (!after.pointer) this.#stopPointer();
    else if (this.#listening && !this.#pointing) this.#listenToPointer();
  }

  lock(): void {
    if (this.#pointing && this.alive) void this.#lock.request();
  }

  dispose(): void {
    this.#disposed = true;
    this.#stop();
  }

  #listen(): void {
    const window = this.#window;
    const { signal } = (this.#listening = new AbortController());
    const blur = (): void => {
      this.#blurred = true;
      this.#keyboard.release();
      this.#drags.release();
      this.#lock.release();
    };
    this.#blurred = false;
    window.addEventListener('blur', blur, { signal });
    window.addEventListener('focus', () => (this.#blurred = false), { signal });
    // A game that has ended its view may never call `update` again, so the next event removes the listeners.
    for (const type of ['pointerdown', 'mousemove', 'wheel', 'keydown']) {
      window.addEventListener(type, () => this.alive || this.#stop(), { signal, capture: true, passive: true });
    }
    this.#keyboard.listen(window, signal);
    if (this.options.pointer) this.#listenToPointer();
  }

  #listenToPointer(): void {
    const surface = this.#surface;
    const { signal } = (this.#pointing = new AbortController());
    const wheel = (event: WheelEvent): void => {
      const isOurs = this.#lock.taken ? this.#lock.held : surface.contains(event);
      this.#drags.hover(event);
      if (isOurs && scroll(surface, event)) event.preventDefault();
    };
    applyDragStyles(surface.element, signal);
    this.#lock.listen(signal);
    this.#drags.listen(signal);
    surface.element.addEventListener('wheel', wheel, { signal, passive: false });
  }

  #stop(): void {
    this.#listening?.abort();
    this.#listening = undefined;
    this.#keyboard.release();
    this.#stopPointer();
  }

  #stopPointer(): void {
    if (!this.#pointing) return;
    this.#pointing.abort();
    this.#pointing = undefined;
    this.#drags.release();
    this.#lock.release();
  }
}
