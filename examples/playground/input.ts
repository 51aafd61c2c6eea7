import { createKeys } from '../kit/keys.js';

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
  inspect: ['KeyI'],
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

/** The hero's controls. The camera's come from `dollygrip/input`. */
export function createInput(canvas: HTMLCanvasElement): Input {
  const keys = createKeys(canvas);
  return {
    held: (action) => keys.held(...BINDINGS[action]),
    pressed: (action) => keys.pressed(...BINDINGS[action]),
    axis: (negative, positive) => keys.axis(BINDINGS[negative], BINDINGS[positive]),
    endFrame: () => keys.endFrame(),
  };
}
