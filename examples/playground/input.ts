/** Keys by `code`; mouse buttons by number. */
const BINDINGS = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  sprint: ['ShiftLeft', 'ShiftRight'],
  jump: ['Space'],
  aim: ['Mouse2'],
  toggleAim: ['KeyQ'],
  shoot: ['Mouse0', 'KeyF'],
  cutscene: ['KeyC'],
};

type Action = keyof typeof BINDINGS;

export interface Input {
  held(action: Action): boolean;
  /** Whether it went down since the last `endFrame`. */
  pressed(action: Action): boolean;
  /** -1, 0 or 1. */
  axis(negative: Action, positive: Action): number;
  endFrame(): void;
}

/** Keyboard and mouse. `onLook` gets pixels right and down, under pointer lock or, failing that, while dragging. */
export function createInput(canvas: HTMLCanvasElement, onLook: (x: number, y: number) => void): Input {
  const down = new Set<string>();
  const fresh = new Set<string>();
  const isLocked = (): boolean => document.pointerLockElement === canvas;
  const held = (action: Action): boolean => BINDINGS[action].some((code) => down.has(code));

  function press(code: string): void {
    if (!down.has(code)) fresh.add(code);
    down.add(code);
  }

  async function lockPointer(): Promise<void> {
    try {
      await canvas.requestPointerLock();
    } catch {
      // Refused in a sandboxed frame, and for a moment after Escape. Dragging still looks around.
    }
  }

  window.addEventListener('keydown', (event) => {
    if (!event.ctrlKey && !event.metaKey) press(event.code);
  });
  window.addEventListener('keyup', (event) => down.delete(event.code));
  window.addEventListener('blur', () => down.clear());
  // Mouse events, because pointer events do not report a second button going down.
  canvas.addEventListener('mousedown', (event) => {
    press(`Mouse${event.button}`);
    if (!isLocked()) void lockPointer();
  });
  window.addEventListener('mouseup', (event) => down.delete(`Mouse${event.button}`));
  window.addEventListener('mousemove', (event) => {
    if (isLocked() || down.has('Mouse0') || down.has('Mouse2')) onLook(event.movementX, event.movementY);
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());

  return {
    held,
    pressed: (action) => BINDINGS[action].some((code) => fresh.has(code)),
    axis: (negative, positive) => Number(held(positive)) - Number(held(negative)),
    endFrame: () => fresh.clear(),
  };
}
