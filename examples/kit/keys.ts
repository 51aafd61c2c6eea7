// The state of the keyboard and the mouse's buttons, for a game that asks once a frame.

/** Keys go by `KeyboardEvent.code`, and mouse buttons are `Mouse0` to `Mouse2`. Of several codes, any one counts. */
export interface Keys {
  held(...codes: string[]): boolean;
  /** Whether it went down since the last frame. */
  pressed(...codes: string[]): boolean;
  /** From -1 to 1. Only the stick of the touch controls gives fractions. */
  axis(negative: string | string[], positive: string | string[]): number;
  /** Holds a key down by a `depth` of up to 1, or lets it go with 0. The touch controls play by this. */
  set(code: string, depth: number): void;
  endFrame(): void;
}

export function createKeys(canvas: HTMLCanvasElement): Keys {
  const depths = new Map<string, number>();
  const fresh = new Set<string>();
  const depthOf = (codes: string | string[]): number =>
    Math.max(...[codes].flat().map((code) => depths.get(code) ?? 0));

  function set(code: string, depth: number): void {
    if (depth > 0 && !depths.get(code)) fresh.add(code);
    depths.set(code, depth);
  }

  window.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey) return;
    // While the pointer is locked, Tab belongs to the game.
    if (event.code === 'Tab' && document.pointerLockElement) event.preventDefault();
    set(event.code, 1);
  });
  window.addEventListener('keyup', (event) => set(event.code, 0));
  window.addEventListener('blur', () => depths.clear());
  // Mouse events, because pointer events do not report a second button going down.
  canvas.addEventListener('mousedown', (event) => set(`Mouse${event.button}`, 1));
  window.addEventListener('mouseup', (event) => set(`Mouse${event.button}`, 0));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  return {
    held: (...codes) => depthOf(codes) > 0,
    pressed: (...codes) => codes.some((code) => fresh.has(code)),
    axis: (negative, positive) => depthOf(positive) - depthOf(negative),
    set,
    endFrame: () => fresh.clear(),
  };
}
