// The clock of a timed move, with the pins that go with it. `glide`, `spiral` and `rail` share it.

import type { Frame } from '../../core/authoring/define-node.js';
import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { TIME_EPSILON, UNSET } from '../../core/math.js';
import { stayAwake } from '../../core/pose/rest.js';

export const clockInputs = {
  delay: pin.number(0, 'Seconds to wait before setting off.', { min: 0 }),
  easeIn: pin.number(0, 'The share of the time that is spent gaining speed.', { min: 0, max: 1 }),
  easeOut: pin.number(0, 'The share of the time that is spent slowing down.', { min: 0, max: 1 }),
  repeat: pin.choice(['once', 'loop', 'pingPong'], 'At the end: stop, start again, or go back.'),
};

export const clockOutputs = {
  progress: pin.number(undefined, 'The share of the way, from 0 to 1.'),
  finished: pin.boolean(undefined, 'Whether it has stopped at the end.'),
};

export const clockState = {
  waited: pin.number(),
  phase: pin.number(undefined, 'The share of the time; from 1 to 2 on the way back.'),
};

interface Pins extends Omit<ValuesOf<typeof clockInputs>, 'repeat'> {
  readonly repeat: string;
  readonly state: ValuesOf<typeof clockState>;
}

/** What one frame of a timed move comes to. The clock itself is kept in the node's state. */
export class MoveClock {
  /** Set these before `advance`: the seconds from start to end, and whether it then starts again. */
  duration: number = UNSET;
  loops = false;
  /** The seconds of this frame that came after the delay. */
  dt: number = UNSET;
  /** The share of the way, from 0 to 1, after easing. */
  progress: number = UNSET;
  finished = false;
  /** Whether it started again in this frame. */
  wrapped = false;

  /** Advances a node that has a `duration` input, and sets its outputs. */
  run(pins: Pins & { readonly duration: number; readonly out: ValuesOf<typeof clockOutputs> }, frame: Frame): void {
    this.duration = pins.duration;
    this.loops = pins.repeat === 'loop';
    this.advance(pins, frame);
    pins.out.progress = this.progress;
    pins.out.finished = this.finished;
  }

  /** Moves the clock on. The phase is summed, so a change of duration changes the speed and not the place. */
  advance(pins: Pins, frame: Frame): void {
    const { state, repeat } = pins;
    const waiting = Math.min(frame.dt, Math.max(pins.delay - state.waited, 0));
    state.waited += waiting;
    const period = repeat === 'pingPong' ? 2 : this.loops ? 1 : 0;
    const duration = Math.max(this.duration, TIME_EPSILON);
    const time = (this.dt = frame.dt - waiting);
    const step = period > 0 ? (time % (period * duration)) / duration : time / duration;
    const phase = state.phase + step;
    const instant = this.duration <= 0 && state.waited >= pins.delay;
    this.finished = period === 0 && (instant || phase >= 1 - TIME_EPSILON);
    this.wrapped = period === 1 && phase >= 1 - TIME_EPSILON;
    state.phase = this.finished
      ? 1
      : phase >= period - TIME_EPSILON && period > 0
        ? Math.max(phase - period, 0)
        : phase;
    if (waiting > 0 || (!this.finished && step > TIME_EPSILON)) stayAwake();

    // The speed rises evenly, holds, and falls evenly.
    const t = state.phase > 1 ? 2 - state.phase : state.phase;
    const shrink = Math.max(1, Math.max(pins.easeIn, 0) + Math.max(pins.easeOut, 0));
    const rise = Math.max(pins.easeIn, 0) / shrink;
    const fall = Math.max(pins.easeOut, 0) / shrink;
    const top = 1 / (1 - (rise + fall) / 2);
    if (t < rise) this.progress = (top * t * t) / (2 * rise);
    else if (1 - t < fall) this.progress = 1 - (top * (1 - t) * (1 - t)) / (2 * fall);
    else this.progress = top * (t - rise / 2);
  }
}
