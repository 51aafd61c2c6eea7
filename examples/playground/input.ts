// The hero's controls, by what they do.
import { createKeys } from '../kit/keys.js';
import { addTouchControls } from '../kit/touch.js';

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
  tour: ['KeyT'],
  inspect: ['KeyI'],
};

type Action = keyof typeof BINDINGS;

export interface Input {
  held(action: Action): boolean;
  /** Whether it went down since the last `endFrame`. */
  pressed(action: Action): boolean;
  /** From -1 to 1. */
  axis(negative: Action, positive: Action): number;
  endFrame(): void;
}

/** The camera's controls come from `dollygrip/input` instead. */
export function createInput(canvas: HTMLCanvasElement): Input {
  const keys = createKeys(canvas);
  addTouchControls(keys, { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS', beyond: 'ShiftLeft' }, [
    { label: 'Jump', code: 'Space' },
    { label: 'Aim', code: 'Mouse2', latches: true },
    { label: 'Shoot', code: 'KeyF' },
    { label: 'Cut-scene', code: 'KeyC', minor: true },
  ]);
  return {
    held: (action) => keys.held(...BINDINGS[action]),
    pressed: (action) => keys.pressed(...BINDINGS[action]),
    axis: (negative, positive) => keys.axis(BINDINGS[negative], BINDINGS[positive]),
    endFrame: () => keys.endFrame(),
  };
}
