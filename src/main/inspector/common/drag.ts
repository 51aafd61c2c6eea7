// Follows a press of the pointer until it is released, or Esc cancels it.

export type Outcome = 'clicked' | 'dropped' | 'cancelled';

export interface DragOptions {
  /** Cancels it. */
  readonly signal?: AbortSignal;
  /** A press that moves fewer pixels than this is a click. */
  readonly threshold?: number;
  /** Whether only a move to the left or the right counts towards that. */
  readonly sideways?: boolean;
  /** Comes for each move, once the press has become a drag. */
  readonly move: (event: PointerEvent) => void;
  /** Comes once, even if the pointer never moved. */
  readonly end: (outcome: Outcome) => void;
}

export interface Drag {
  /** Aborts when it ends. */
  readonly signal: AbortSignal;
  /** Ends it as a release would. */
  readonly finish: () => void;
  readonly cancel: () => void;
}

export function followDrag(press: PointerEvent, { signal, threshold = 3, sideways, move, end }: DragOptions): Drag {
  const life = new AbortController();
  const listening = { signal: life.signal, capture: true };
  let moved = false;

  function stop(outcome: Outcome): void {
    if (life.signal.aborted) return;
    life.abort();
    end(outcome);
  }
  const finish = (): void => stop(moved ? 'dropped' : 'clicked');
  const cancel = (): void => stop('cancelled');

  function follow(event: PointerEvent): void {
    moved ||= Math.hypot(event.clientX - press.clientX, sideways ? 0 : event.clientY - press.clientY) >= threshold;
    if (moved) move(event);
  }

  function escape(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    cancel();
  }

  const listen = (type: 'pointermove' | 'pointerup' | 'pointercancel', listener: (event: PointerEvent) => void): void =>
    window.addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), listening);
  listen('pointermove', follow);
  listen('pointerup', finish);
  listen('pointercancel', cancel);
  window.addEventListener('keydown', escape, listening);
  signal?.addEventListener('abort', cancel, listening);
  return { signal: life.signal, finish, cancel };
}
