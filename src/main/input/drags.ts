// Turns presses and drags of the mouse, a pen or fingers into turning, panning, pinching and twisting.

import { isFormField } from './form-field.js';
import type { PointerLock } from './pointer-lock.js';
import type { Place, Surface } from './surface.js';

/** The mouse buttons, in the order of their bits in `PointerEvent.buttons`. */
const BUTTONS = ['Mouse0', 'Mouse2', 'Mouse1'];
/** Between fingers that are fewer pixels apart than this, the angle and the change of distance are only noise. */
const MIN_PINCH_SPAN = 8;

/** A pointer that is pressed. */
interface Contact {
  readonly id: number;
  readonly isFinger: boolean;
  /** The element that has captured the pointer. */
  readonly target: Element;
  buttons: number;
  clientX: number;
  clientY: number;
}

/** Follows a mouse, a pen or up to two fingers from press to release, and the cursor between drags. */
export class Drags {
  readonly #surface: Surface;
  readonly #lock: PointerLock;
  /** One mouse or pen, or any number of fingers, of which the first two count. */
  #contacts: Contact[] = [];

  constructor(surface: Surface, lock: PointerLock) {
    this.#surface = surface;
    this.#lock = lock;
  }

  listen(signal: AbortSignal): void {
    const { element } = this.#surface;
    const page = element.ownerDocument;
    const first = { signal, capture: true };
    element.addEventListener('pointerdown', (event) => this.#onPress(event), { signal });
    page.addEventListener('pointermove', (event) => this.#onMove(event), first);
    page.addEventListener('pointerup', (event) => this.#onRelease(event), first);
    page.addEventListener('pointercancel', (event) => this.#onRelease(event), first);
    page.addEventListener('pointerlockchange', () => this.#lock.taken && this.release(), { signal });
    element.addEventListener('pointermove', (event) => this.hover(event), { signal });
    element.addEventListener('pointerleave', () => this.#contacts.length > 0 || this.release(), { signal });
    element.addEventListener('contextmenu', (event) => this.#preventDefaultIfBound(event, 'Mouse2'), { signal });
    // The middle button would start to scroll the page.
    element.addEventListener(
      'mousedown',
      (event) => event.button === 1 && this.#preventDefaultIfBound(event, 'Mouse1'),
      { signal },
    );
  }

  /** Moves the view's cursor to the pointer, unless a drag is under way. */
  hover(event: MouseEvent): void {
    const surface = this.#surface;
    if (!surface.hasCursor || this.#contacts.length > 0 || (event as PointerEvent).pointerType === 'touch') return;
    if (surface.contains(event) && !this.#lock.taken) surface.point(event, false);
    else surface.dropCursor();
  }

  release(): void {
    for (const contact of this.#contacts.splice(0)) uncapture(contact);
    this.#surface.dropCursor();
  }

  #preventDefaultIfBound(event: MouseEvent, button: string): void {
    const surface = this.#surface;
    const bound = surface.binds('turn', button) || surface.binds('pan', button);
    if (this.#lock.held || (bound && surface.contains(event) && !isFormField(event))) event.preventDefault();
  }

  #onPress(event: PointerEvent): void {
    const { pointerId: id, pointerType, buttons, clientX, clientY } = event;
    const isFinger = pointerType === 'touch';
    if (!this.#surface.contains(event) || isFormField(event) || (!isFinger && this.#lock.taken)) return;
    // A primary pointer is the first of its kind, so any other that is still listed has gone unseen.
    if (event.isPrimary || !isFinger || this.#contacts[0]?.isFinger === false) this.release();
    // The element that was pressed captures the pointer, so that a click on a child still reaches that child.
    const target = event.target as Element;
    try {
      target.setPointerCapture(id);
    } catch {
      // An event made by a script has no pointer behind it.
    }
    this.#changeContacts(() => this.#contacts.push({ id, isFinger, target, buttons, clientX, clientY }));
    if (pointerType === 'mouse' && this.#surface.settings.pointerLock) void this.#lock.request();
  }

  #onMove(event: PointerEvent): void {
    const contact = this.#find(event);
    if (!contact) return;
    // The lock has come, or the button went up where the page could not see it.
    if (!contact.isFinger && (this.#lock.taken || event.buttons === 0)) return this.release();
    this.#follow(contact, event);
    // A second button going down or up is reported as a move.
    if (event.buttons !== contact.buttons) this.#changeContacts(() => (contact.buttons = event.buttons));
  }

  #onRelease(event: PointerEvent): void {
    const contact = this.#find(event);
    if (!contact) return;
    const hasPlace = event.type === 'pointerup' && (contact.isFinger || !this.#lock.taken);
    if (hasPlace) this.#follow(contact, event);
    uncapture(contact);
    this.#changeContacts(() => this.#contacts.splice(this.#contacts.indexOf(contact), 1));
    if (hasPlace) this.hover(event);
  }

  #find({ pointerId }: PointerEvent): Contact | undefined {
    return this.#contacts.find(({ id }) => id === pointerId);
  }

  #follow(contact: Contact, { clientX, clientY }: Place): void {
    if (clientX === contact.clientX && clientY === contact.clientY) return;
    const surface = this.#surface;
    const before = this.#measure();
    contact.clientX = clientX;
    contact.clientY = clientY;
    const after = this.#measure();
    const right = after.clientX - before.clientX;
    const down = after.clientY - before.clientY;
    const [turns, pans] = [this.#drives('turn'), this.#drives('pan')];
    if (turns) surface.turn(right, down, surface.settings.degreesPerPixel);
    if (pans && !surface.hasCursor) surface.slide(right, down);
    // The cursor is hidden during a turn, or it would start edge panning when it strayed to the side.
    if (turns && !pans) surface.dropCursor();
    else this.#placeCursor();
    if (Math.min(before.span, after.span) < MIN_PINCH_SPAN) return;
    if (surface.binds('zoom', 'Pinch')) {
      surface.aimZoom(after);
      surface.view.zoom(after.span / before.span);
    }
    const twist = after.angle - before.angle;
    if (surface.binds('turn', 'Twist')) surface.view.look(twist - 360 * Math.round(twist / 360), 0);
  }

  /** Ends the drag, applies `change` and starts a new drag, so that the jump of the fingers' midpoint does not pan. */
  #changeContacts(change: () => void): void {
    this.#surface.dropCursor();
    change();
    this.#placeCursor();
  }

  #placeCursor(): void {
    if (!this.#surface.hasCursor) return;
    const pans = this.#drives('pan');
    if (pans || this.#contacts[0]?.isFinger === false) this.#surface.point(this.#measure(), pans);
  }

  /** Whether the buttons or the fingers that are down are bound to an action. */
  #drives(action: 'turn' | 'pan'): boolean {
    const surface = this.#surface;
    const [first, second] = this.#contacts;
    if (!first) return false;
    if (first.isFinger) return surface.binds(action, second ? 'TwoFingers' : 'Touch');
    return BUTTONS.some((button, bit) => first.buttons & (1 << bit) && surface.binds(action, button));
  }

  /**
   * Returns the midpoint of the contacts, the pixels between them, and the clockwise angle of their line in degrees.
   */
  #measure(): Place & { span: number; angle: number } {
    const [a, b = a] = this.#contacts;
    const [x, y] = [b.clientX - a.clientX, b.clientY - a.clientY];
    const angle = (Math.atan2(y, x) * 180) / Math.PI;
    return { clientX: a.clientX + x / 2, clientY: a.clientY + y / 2, span: Math.hypot(x, y), angle };
  }
}

function uncapture({ target, id }: Contact): void {
  if (target.hasPointerCapture(id)) target.releasePointerCapture(id);
}
