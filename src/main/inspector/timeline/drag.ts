// Dragging along the timeline, by pointer or by the arrow keys.

import { followDrag, type Outcome } from '../common/drag.js';
import type { Sequence } from '../document/sequence-edits.js';
import { snap } from './snap.js';
import type { Timeline } from './timeline.js';

export interface TimeDrag {
  /** @param seconds How far the pointer is from where it was pressed. */
  readonly move: (seconds: number, event: PointerEvent) => void;
  /** Comes once, even if it never moved. */
  readonly end?: (outcome: Outcome) => void;
}

/** Follows a press until it is released, or Esc cancels it. */
export function drag(timeline: Timeline, press: PointerEvent, { move, end }: TimeDrag): void {
  const { editor } = timeline;
  const target = press.currentTarget as HTMLElement;
  // Distances are taken from the track, which may scroll meanwhile.
  const track = target.closest('.tracks')!;
  const xOf = ({ clientX }: PointerEvent): number => clientX - track.getBoundingClientRect().left;
  const [from, { name }] = [xOf(press), timeline];
  const { signal, finish, cancel } = followDrag(press, {
    signal: editor.signal,
    sideways: true,
    move(event) {
      if (timeline.name !== name || !timeline.value) cancel();
      else move((xOf(event) - from) / timeline.scale, event);
    },
    end(outcome) {
      timeline.dragging = false;
      if (editor.signal.aborted) return;
      end?.(outcome);
      editor.refresh();
    },
  });

  function holdKeys(event: KeyboardEvent): void {
    if (['Shift', 'Alt', 'Control', 'Meta'].includes(event.key)) return;
    // A shortcut such as Undo acts on the drag as far as it has come.
    if (event.ctrlKey || event.metaKey) return finish();
    // No other key may change what is being dragged.
    event.preventDefault();
    event.stopPropagation();
  }

  timeline.dragging = true;
  target.setPointerCapture(press.pointerId);
  window.addEventListener('keydown', holdKeys, { signal, capture: true });
}

/** The seconds that an arrow key moves something by; 0 for any other key. */
export function nudgeOf({ key, shiftKey, altKey }: KeyboardEvent): number {
  const way = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
  return way * (shiftKey ? 1 : altKey ? 0.01 : 0.1);
}

/** Something at a moment of the sequence, such as the edge of a shot. */
export interface Grip {
  /** What Undo calls a move of it. */
  readonly label: string;
  /** Its moment, the moments that it snaps to besides the playhead, and the one from which round numbers are counted. */
  place(sequence: Sequence): { time: number; marks: number[]; base: number };
  /** Moves it by some seconds from that place. */
  move(sequence: Sequence, seconds: number): void;
  /** Comes after each move, and after a cancel. */
  moved?(cancelled: boolean): void;
}

/** @param take Is called at each press of the pointer or of an arrow key. It selects what is pressed, and describes it. */
export function makeGrip(timeline: Timeline, element: HTMLElement, take: () => Grip): void {
  let held = {};
  element.role = 'slider';
  element.addEventListener('pointerdown', (press) => {
    if (press.button !== 0 || !timeline.value) return;
    const playhead = timeline.time;
    const [grip, gesture] = [take(), {}];
    let original: Sequence | undefined;
    drag(timeline, press, {
      move(seconds, { altKey }) {
        const { time, marks, base } = grip.place((original ??= timeline.value!));
        const goal = altKey ? time + seconds : snap(time + seconds, [playhead, ...marks], timeline.scale, base);
        timeline.reshape(grip.label, original, (sequence) => grip.move(sequence, goal - time), gesture);
        grip.moved?.(false);
      },
      end(outcome) {
        if (outcome !== 'cancelled' || !original) return;
        timeline.takeBack(gesture);
        grip.moved?.(true);
      },
    });
  });
  element.addEventListener('keydown', (event) => {
    const seconds = nudgeOf(event);
    if (seconds === 0 || !timeline.value) return;
    event.preventDefault();
    if (!event.repeat) held = {};
    const grip = take();
    timeline.reshape(grip.label, timeline.value, (sequence) => grip.move(sequence, seconds), held);
    grip.moved?.(false);
  });
}

/** Gives a slider its value, for a screen reader. */
export function tellSeconds(slider: HTMLElement, seconds: number): void {
  slider.ariaValueNow = seconds.toFixed(3);
  slider.ariaValueText = `${seconds.toFixed(2)} seconds`;
}
