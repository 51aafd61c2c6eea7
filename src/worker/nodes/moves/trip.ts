// The clock of a timed move. `glide`, `spiral` and `rail` share it.

import { pin, type ValuesOf } from '../../core/authoring/pin.js';
import { TIME_EPSILON } from '../../core/math.js';
import { stayAwake } from '../../core/pose/rest.js';

export const tripInputs = {
  delay: pin.number(0, 'Seconds to wait before setting off.', { min: 0 }),
  easeIn: pin.number(0, 'The share of the time that is spent gaining speed.', { min: 0, max: 1 }),
  easeOut: pin.number(0, 'The share of the time that is spent slowing down.', { min: 0, max: 1 }),
  repeat: pin.choice(['once', 'loop', 'pingPong'], 'At the end: stop, start again, or go back.'),
};

export const tripOutputs = {
  progress: pin.number(undefined, 'The share of the way, from 0 to 1.'),
  finished: pin.boolean(undefined, 'Whether it has stopped at the end.'),
};

export const tripState = {
  waited: pin.number(),
  phase: pin.number(undefined, 'The share of the time; from 1 to 2 on the way back.'),
};

/**
 * `duration` and `loops` are set before `advanceTrip`, and the rest by it. `dt` leaves out the delay, and `wrapped` tells
 * that it has just started again.
 */
export const trip = { duration: 0.5, loops: false, dt: 0.5, progress: 0.5, finished: false, wrapped: false };

interface Pins extends Omit<ValuesOf<typeof tripInputs>, 'repeat'> {
  readonly repeat: string;
  readonly state: ValuesOf<typeof tripState>;
}

/** `advanceTrip` for a node with a `duration` and the trip's outputs. */
export function runTrip(
  pins: Pins & { readonly duration: number; readonly out: ValuesOf<typeof tripOutputs> },
  frame: { readonly dt: number },
): void {
  trip.duration = pins.duration;
  trip.loops = pins.repeat === 'loop';
  pins.out.progress = advanceTrip(pins, frame).progress;
  pins.out.finished = trip.finished;
}

/** Moves the clock on. The phase is summed, so a change of duration changes the speed and not the place. */
export function advanceTrip(pins: Pins, frame: { readonly dt: number }): typeof trip {
  const { state, repeat } = pins;
  const waiting = Math.min(frame.dt, Math.max(pins.delay - state.waited, 0));
  state.waited += waiting;
  const period = repeat === 'pingPong' ? 2 : trip.loops ? 1 : 0;
  const duration = Math.max(trip.duration, TIME_EPSILON);
  const time = (trip.dt = frame.dt - waiting);
  const step = period > 0 ? (time % (period * duration)) / duration : time / duration;
  const phase = state.phase + step;
  const instant = trip.duration <= 0 && state.waited >= pins.delay;
  trip.finished = period === 0 && (instant || phase >= 1 - TIME_EPSILON);
  trip.wrapped = period === 1 && phase >= 1 - TIME_EPSILON;
  state.phase = trip.finished ? 1 : phase >= period - TIME_EPSILON && period > 0 ? Math.max(phase - period, 0) : phase;
  if (waiting > 0 || (!trip.finished && step > TIME_EPSILON)) stayAwake();

  // The speed rises evenly, holds, and falls evenly.
  const t = state.phase > 1 ? 2 - state.phase : state.phase;
  const shrink = Math.max(1, Math.max(pins.easeIn, 0) + Math.max(pins.easeOut, 0));
  const rise = Math.max(pins.easeIn, 0) / shrink;
  const fall = Math.max(pins.easeOut, 0) / shrink;
  const top = 1 / (1 - (rise + fall) / 2);
  if (t < rise) trip.progress = (top * t * t) / (2 * rise);
  else if (1 - t < fall) trip.progress = 1 - (top * (1 - t) * (1 - t)) / (2 * fall);
  else trip.progress = top * (t - rise / 2);
  return trip;
}
