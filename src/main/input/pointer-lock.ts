// The pointer lock, and the turns of a locked mouse.

import type { Surface } from './surface.js';

/**
 * A browser may report the cursor's jump to the middle of the window as the first move of a lock. A hand starts from
 * rest, so a first move of more counts than this is not the player's.
 */
const MAX_FIRST_MOVE = 100;

/** Locks the pointer, and turns the view by the locked mouse. */
export class PointerLock {
  readonly #surface: Surface;
  /** Whether this input asked for the lock, and has not let go since. */
  #wanted = false;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  /** Whether the pointer is locked to the element, by anyone. */
  get taken(): boolean {
    const { element } = this.#surface;
    return (element.getRootNode() as Partial<DocumentOrShadowRoot>).pointerLockElement === element;
  }

  /** Whether the locked mouse turns this view. A lock that the game took counts too, unless views share the element. */
  get held(): boolean {
    const { pointer, region } = this.#surface.settings;
    return pointer && this.taken && (this.#wanted || region[2] * region[3] === 1);
  }

  listen(signal: AbortSignal): void {
    const surface = this.#surface;
    const page = surface.element.ownerDocument;
    let moved = false;
    const move = ({ movementX, movementY }: MouseEvent): void => {
      // The first move can come before `pointerlockchange` does.
      if (!this.held) return void (moved = false);
      const counts = Math.hypot(movementX, movementY);
      if (moved || counts <= MAX_FIRST_MOVE) surface.turn(movementX, movementY, surface.settings.degreesPerCount);
      moved ||= counts > 0;
    };
    const change = (): void => {
      this.#wanted &&= this.taken;
      moved = false;
    };
    page.addEventListener('mousemove', move, { signal, capture: true });
    page.addEventListener('pointerlockchange', change, { signal });
  }

  async request(raw: boolean = this.#surface.settings.rawMouse): Promise<void> {
    if (this.taken) return;
    this.#wanted = true;
    try {
      await this.#surface.element.requestPointerLock(raw ? { unadjustedMovement: true } : undefined);
      // It may have been let go while the browser made up its mind.
      if (!this.#wanted) this.#exit();
    } catch (error) {
      // The lock is refused in a sandboxed frame, and for a moment after Escape. Dragging still turns the view.
      if (raw && this.#wanted && (error as Error).name === 'NotSupportedError') await this.request(false);
      else this.#wanted &&= this.taken;
    }
  }

  release(): void {
    if (this.#wanted) this.#exit();
    this.#wanted = false;
  }

  #exit(): void {
    if (this.taken) this.#surface.element.ownerDocument.exitPointerLock();
  }
}
