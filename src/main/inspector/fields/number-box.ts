// A box for one number, which can be typed, dragged sideways, or stepped with the arrow keys.

import { followDrag, type Outcome } from '../common/drag.js';
import type { FieldShape, Host } from './control.js';
import { dragged, nudge, readNumber, stepOf, writeNumber } from './numbers.js';
import { createTextBox } from './text-box.js';

export interface NumberBox {
  readonly element: HTMLInputElement;
  show(value: number | undefined): void;
}

export interface NumberBoxOptions {
  readonly label: string;
  readonly shape: FieldShape;
  change(value: number, gesture?: object): void;
  /** Is called when the box is emptied. Without it, an empty box is refused. */
  empty?(): void;
}

const STEPS_IN_A_KEY = 10;
const NOTHING_TO_MOVE = 'This is not set. Type a value first.';

const paceOf = (event: MouseEvent | KeyboardEvent): number => (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);

export function createNumberBox(host: Host, options: NumberBoxOptions): NumberBox {
  const { shape } = options;
  let value: number | undefined;
  let dragging = false;
  /** The gesture of an arrow key that is being held down, and its step. */
  let held: { step: number } | undefined;

  const box = createTextBox(host, options.label, (text) => {
    const reading = readNumber(text, shape);
    if ('value' in reading) options.change(reading.value);
    else if (text.trim() === '' && options.empty) options.empty();
    else return reading.problem;
    return undefined;
  });
  const input = box.element;
  input.inputMode = 'decimal';
  input.classList.add('field-number');

  function display(next: number | undefined): void {
    value = next;
    box.show(next === undefined ? '' : writeNumber(next));
  }

  function drag(press: PointerEvent): void {
    const from = value;
    const gesture = {};
    let [x, pixels] = [press.clientX, 0];
    const move = (event: PointerEvent): void => {
      if (from === undefined) return host.refuse(NOTHING_TO_MOVE);
      dragging = true;
      const further = pixels + (event.clientX - x) * paceOf(event);
      const next = dragged(shape, from, further);
      x = event.clientX;
      // Pixels beyond a bound are not counted, so that the value comes back as soon as the pointer turns.
      const isStuck = next === value && next === (further < pixels ? shape.min : shape.max);
      if (!isStuck) pixels = further;
      if (next === value) return;
      display(next);
      options.change(next, gesture);
    };
    const end = (outcome: Outcome): void => {
      // A row that is made anew in the middle of a drag keeps what has been dragged so far.
      const takesBack = dragging && outcome === 'cancelled' && !host.signal.aborted;
      dragging = false;
      if (takesBack) host.cancel(gesture);
      if (outcome === 'clicked') input.focus();
    };
    input.setPointerCapture(press.pointerId);
    followDrag(press, { signal: host.signal, sideways: true, move, end });
  }

  input.addEventListener('pointerdown', (press) => {
    if (press.button !== 0 || input.matches(':focus, :disabled')) return;
    drag(press);
  });
  // The box takes the focus on release, and only if there was no drag.
  input.addEventListener('mousedown', (event) => input.matches(':focus') || event.preventDefault());
  input.addEventListener('keydown', (event) => {
    const way = event.key === 'ArrowUp' ? 1 : event.key === 'ArrowDown' ? -1 : 0;
    if (way === 0) return;
    event.preventDefault();
    if (!box.apply()) return;
    if (value === undefined) return host.refuse(NOTHING_TO_MOVE);
    if (!event.repeat || !held) held = { step: stepOf(shape, value) };
    const next = nudge(shape, value, way * STEPS_IN_A_KEY * paceOf(event), held.step);
    box.follow();
    if (next !== value) options.change(next, held);
  });

  return {
    element: input,
    show(next) {
      if (!dragging) display(next);
    },
  };
}
