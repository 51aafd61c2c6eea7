// A stick and buttons on the screen. They press the game's own keys, so a game needs no other code to be played by touch.
import type { Keys } from './keys.js';

/** The key for each way that the stick can be pushed. */
export interface TouchStick {
  left: string;
  right: string;
  up?: string;
  down?: string;
  /** Is held as well while the thumb is well outside the stick's ring, as for a sprint. */
  beyond?: string;
}

export interface TouchButton {
  label: string;
  code: string;
  /** One tap holds the key and the next lets it go, which leaves the thumb free to look round. */
  latches?: boolean;
  /** Is small, and out of the thumb's way. */
  minor?: boolean;
}

/** In radii of the stick's ring: the push along an axis that does nothing, and the push that holds `beyond`. */
const DEAD_ZONE = 0.2;
const BEYOND = 1.25;

const create = (tag: string, className: string): HTMLElement =>
  Object.assign(document.createElement(tag), { className });

/** Whether the player last used a finger, and not a mouse or keys. */
export const playsByTouch = (): boolean => document.body.classList.contains('by-touch');

/** Shows the page's elements of the class `touch` or those of the class `mouse`, by what the player last used. */
export function followDevice(): void {
  const use = (touch: boolean): void => void document.body.classList.toggle('by-touch', touch);
  use(matchMedia('(pointer: coarse)').matches);
  window.addEventListener('pointerdown', (event) => use(event.pointerType !== 'mouse'), { capture: true });
  window.addEventListener('keydown', () => use(false));
}

/** Follows one finger from its press on `control`, wherever it then goes, until it lifts or the window loses the focus. */
function followFinger(control: HTMLElement, move: (event: PointerEvent) => void, lift: () => void): void {
  let finger: number | undefined;
  function end(): void {
    if (finger === undefined) return;
    finger = undefined;
    lift();
  }
  control.addEventListener('pointerdown', (event) => {
    if (finger !== undefined) return;
    // Without this, a tap would also take the focus and send mouse events.
    event.preventDefault();
    finger = event.pointerId;
    move(event);
  });
  window.addEventListener('pointermove', (event) => event.pointerId === finger && move(event));
  window.addEventListener('pointerup', (event) => event.pointerId === finger && end());
  window.addEventListener('pointercancel', (event) => event.pointerId === finger && end());
  window.addEventListener('blur', end);
}

function createStick(keys: Keys, { left, right, up, down, beyond }: TouchStick): HTMLElement {
  const ring = create('div', 'stick');
  const knob = ring.appendChild(create('div', 'knob'));

  function hold(code: string | undefined, share: number): void {
    if (code) keys.set(code, Math.max((share - DEAD_ZONE) / (1 - DEAD_ZONE), 0));
  }

  /** Takes the thumb's place in radii from the middle, with y down. */
  function push(x: number, y: number): void {
    const length = Math.hypot(x, y);
    const [across, along] = [x, y].map((part) => part / Math.max(length, 1));
    hold(left, -across);
    hold(right, across);
    hold(up, -along);
    hold(down, along);
    hold(beyond, Number(length > BEYOND));
    knob.style.translate = `${75 * across}% ${75 * along}%`;
    knob.classList.toggle('held', beyond !== undefined && length > BEYOND);
  }

  function move({ clientX, clientY }: PointerEvent): void {
    const { x, y, width, height } = ring.getBoundingClientRect();
    // A game may hide the stick under the thumb, as in a cut-scene.
    if (width === 0) push(0, 0);
    else push((2 * (clientX - x)) / width - 1, up || down ? (2 * (clientY - y)) / height - 1 : 0);
  }
  followFinger(ring, move, () => push(0, 0));
  return ring;
}

function createButton(keys: Keys, { label, code, latches }: TouchButton): HTMLElement {
  const button = Object.assign(document.createElement('button'), { textContent: label, value: code, tabIndex: -1 });
  function hold(held: boolean): void {
    keys.set(code, Number(held));
    button.classList.toggle('held', held);
  }
  followFinger(
    button,
    ({ type }) => type === 'pointerdown' && hold(!latches || !keys.held(code)),
    () => latches || hold(false),
  );
  window.addEventListener('blur', () => hold(false));
  return button;
}

/** Adds the controls to the page. They show only while the player plays by touch. The first button is under the thumb. */
export function addTouchControls(keys: Keys, stick: TouchStick, buttons: readonly TouchButton[]): void {
  const [major, minor] = [create('div', 'major'), create('div', 'minor')];
  for (const button of buttons) (button.minor ? minor : major).append(createButton(keys, button));
  const controls = create('div', 'touch touch-controls');
  controls.append(createStick(keys, stick), minor, major);
  // A long press would open the browser's menu.
  controls.addEventListener('contextmenu', (event) => event.preventDefault());
  document.body.append(controls);
  followDevice();
}
