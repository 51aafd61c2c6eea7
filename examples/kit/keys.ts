/** Keys go by `KeyboardEvent.code`, and mouse buttons are `Mouse0` to `Mouse2`. Of several codes, any one counts. */
export interface Keys {
  held(...codes: string[]): boolean;
  /** Whether it went down since the last frame. */
  pressed(...codes: string[]): boolean;
  /** -1, 0 or 1. */
  axis(negative: string | string[], positive: string | string[]): number;
  endFrame(): void;
}

export function createKeys(canvas: HTMLCanvasElement): Keys {
  const down = new Set<string>();
  const fresh = new Set<string>();
  const held = (...codes: string[]): boolean => codes.some((code) => down.has(code));

  function press(code: string): void {
    if (!down.has(code)) fresh.add(code);
    down.add(code);
  }

  window.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey) return;
    // While the pointer is locked, Tab belongs to the game.
    if (event.code === 'Tab' && document.pointerLockElement) event.preventDefault();
    press(event.code);
  });
  window.addEventListener('keyup', (event) => down.delete(event.code));
  window.addEventListener('blur', () => down.clear());
  // Mouse events, because pointer events do not report a second button going down.
  canvas.addEventListener('mousedown', (event) => press(`Mouse${event.button}`));
  window.addEventListener('mouseup', (event) => down.delete(`Mouse${event.button}`));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  return {
    held,
    pressed: (...codes) => codes.some((code) => fresh.has(code)),
    axis: (negative, positive) => Number(held(...[positive].flat())) - Number(held(...[negative].flat())),
    endFrame: () => fresh.clear(),
  };
}
