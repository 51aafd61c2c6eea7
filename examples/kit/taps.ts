// Tells taps and clicks on the canvas from drags.

/** Pixels. A press that wanders further is a drag, and belongs to the camera. */
const SLOP = 8;

interface Listeners {
  /** A click or a tap, with its place from -1 to 1, y up. */
  tap(x: number, y: number, shift: boolean): void;
  /** A press has turned into a drag. */
  drag?(): void;
}

export function listenForTaps(canvas: HTMLCanvasElement, on: Listeners): void {
  let press: PointerEvent | null = null;
  canvas.addEventListener('pointerdown', (event) => (press = event.isPrimary && event.button === 0 ? event : null));
  canvas.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (!press || Math.hypot(clientX - press.clientX, clientY - press.clientY) <= SLOP) return;
    press = null;
    on.drag?.();
  });
  canvas.addEventListener('pointercancel', () => (press = null));
  canvas.addEventListener('pointerup', ({ clientX, clientY, shiftKey }) => {
    if (press) on.tap((2 * clientX) / canvas.clientWidth - 1, 1 - (2 * clientY) / canvas.clientHeight, shiftKey);
    press = null;
  });
}
