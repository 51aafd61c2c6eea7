// The pins that `distanceBetween` and `pointBetween` share, which keep track of two targets.

import { pin, type BoundPins } from '../../core/authoring/pin.js';

export const pairInputs = {
  a: pin.target('The first target.', { required: true }),
  b: pin.target('The second target.', { required: true }),
};

/** Each end keeps its last place when its target is released. */
export const pairState = {
  a: pin.point(undefined, 'Where `a` last was.', { hangsFrom: 'a' }),
  b: pin.point(undefined, 'Where `b` last was.', { hangsFrom: 'b' }),
  seenA: pin.boolean(),
  seenB: pin.boolean(),
};

/** Updates both places. An end that has never had a target stands on the other. */
export function locatePair({ a, b, state }: BoundPins<typeof pairInputs, typeof pairState>): void {
  if (a) state.a.copy(a.position);
  if (b) state.b.copy(b.position);
  state.seenA ||= a !== null;
  state.seenB ||= b !== null;
  if (!state.seenA) state.a.copy(state.b);
  if (!state.seenB) state.b.copy(state.a);
}
