import { isFormField } from './form-field.js';
import type { PointerLock } from './pointer-lock.js';
import type { Place, Surface } from './surface.js';

/** By their bits in `PointerEvent.buttons`. */
const BUTTONS = ['Mouse0', 'Mouse2', 'Mouse1'];
/** Pixels. Between fingers nearer than this, the angle and the ratio are noise. */
const NARROWEST = 8;

interface Contact {
  readonly id: number;
  readonly isFinger: boolean;
  /** What has captured it. */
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
    element.addEventListener('pointerdown', (event) => this.#press(event), { signal });
    page.addEventListener('pointermove', (event) => this.#move(event), first);
    page.addEventListener('pointerup', (event) => this.#lift(event), first);
    page.addEventListener('pointercancel', (event) => this.#lift(event), first);
    page.addEventListener('pointerlockchange', () => this.#lock.taken && this.release(), { signal });
    element.addEventListener('pointermove', (event) => this.hover(event), { signal });
    element.addEventListener('pointerleave', () => this.#contacts.length > 0 || this.release(), { signal });
    element.addEventListener('contextmenu', (event) => this.#claim(event, 'Mouse2'), { signal });
    // The middle button would start to scroll the page.
    element.addEventListener('mousedown', (event) => event.button === 1 && this.#claim(event, 'Mouse1'), { signal });
  }

  /** Places the cursor, unless a drag has it. */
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

  #claim(event: MouseEvent, button: string): void {
    const surface = this.#surface;
    const bound = surface.binds('turn', button) || surface.binds('pan', button);
    if (this.#lock.held || (bound && surface.contains(event) && !isFormField(event))) event.preventDefault();
  }

  #press(event: PointerEvent): void {
    const { pointerId: id, pointerType, buttons, clientX, clientY } = event;
    const isFinger = pointerType === 'touch';
    if (!this.#surface.contains(event) || isFormField(event) || (!isFinger && this.#lock.taken)) return;
    // A primary pointer is the first of its kind, so any other that is still listed has gone unseen.
    if (event.isPrimary || !isFinger || this.#contacts[0]?.isFinger === false) this.release();
    // Captured by what was pressed, so that a click on a child of the element still reaches the child.
    const target = event.target as Element;
    try {
      target.setPointerCapture(id);
    } catch {
      // An event made by a script has no pointer behind it.
    }
    this.#regrip(() => this.#contacts.push({ id, isFinger, target, buttons, clientX, clientY }));
    if (pointerType === 'mouse' && this.#surface.settings.pointerLock) void this.#lock.request();
  }

  #move(event: PointerEvent): void {
    const contact = this.#find(event);
    if (!contact) return;
    // The lock has come, or the button went up where the page could not see it.
    if (!contact.isFinger && (this.#lock.taken || event.buttons === 0)) return this.release();
    this.#follow(contact, event);
    // A second button going down or up is reported as a move.
    if (event.buttons !== contact.buttons) this.#regrip(() => (contact.buttons = event.buttons));
  }

  #lift(event: PointerEvent): void {
    const contact = this.#find(event);
    if (!contact) return;
    const hasPlace = event.type === 'pointerup' && (contact.isFinger || !this.#lock.taken);
    if (hasPlace) this.#follow(contact, event);
    uncapture(contact);
    this.#regrip(() => this.#contacts.splice(this.#contacts.indexOf(contact), 1));
    if (hasPlace) this.hover(event);
  }

  #find({ pointerId }: PointerEvent): Contact | undefined {
    return this.#contacts.find(({ id }) => id === pointerId);
  }

  #follow(contact: Contact, { clientX, clientY }: Place): void {
    if (clientX === contact.clientX && clientY === contact.clientY) return;
    const surface = this.#surface;
    const before = this.#grip();
    contact.clientX = clientX;
    contact.clientY = clientY;
    const after = this.#grip();
    const right = after.clientX - before.clientX;
    const down = after.clientY - before.clientY;
    const [turns, pans] = [this.#does('turn'), this.#does('pan')];
    if (turns) surface.turn(right, down, surface.settings.degreesPerPixel);
    if (pans && !surface.hasCursor) surface.slide(right, down);
    // A turn that strays to the edge must not pan.
    if (turns && !pans) surface.dropCursor();
    else this.#hold();
    if (Math.min(before.span, after.span) < NARROWEST) return;
    if (surface.binds('zoom', 'Pinch')) surface.view.zoom(after.span / before.span);
    const twist = after.angle - before.angle;
    if (surface.binds('turn', 'Twist')) surface.view.look(twist - 360 * Math.round(twist / 360), 0);
  }

  /** The ground is let go and taken again, so that the jump of the fingers' middle does not drag it. */
  #regrip(change: () => void): void {
    this.#surface.dropCursor();
    change();
    this.#hold();
  }

  #hold(): void {
    if (!this.#surface.hasCursor) return;
    const pans = this.#does('pan');
    if (pans || this.#contacts[0]?.isFinger === false) this.#surface.point(this.#grip(), pans);
  }

  #does(action: 'turn' | 'pan'): boolean {
    const surface = this.#surface;
    const [first, second] = this.#contacts;
    if (!first) return false;
    if (first.isFinger) return surface.binds(action, second ? 'TwoFingers' : 'Touch');
    return BUTTONS.some((button, bit) => first.buttons & (1 << bit) && surface.binds(action, button));
  }

  /** The middle of the contacts, the pixels between them, and the degrees clockwise of the line through them. */
  #grip(): Place & { span: number; angle: number } {
    const [a, b = a] = this.#contacts;
    const [x, y] = [b.clientX - a.clientX, b.clientY - a.clientY];
    const angle = (Math.atan2(y, x) * 180) / Math.PI;
    return { clientX: a.clientX + x / 2, clientY: a.clientY + y / 2, span: Math.hypot(x, y), angle };
  }
}

function uncapture({ target, id }: Contact): void {
  if (target.hasPointerCapture(id)) target.releasePointerCapture(id);
}
