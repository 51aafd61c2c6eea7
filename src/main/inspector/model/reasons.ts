// Puts into words why a camera runs, and why it came in as it did.

import type { InspectedView } from '../../../../shared/inspection.js';
import type { Arrival } from '../../../../shared/protocol.js';
import type { SelectionSpec, SequenceSpec } from '../../../../shared/directing.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { managerOf } from '../../features/directing/live-manager.js';
import type { ContextReport, TransitionReport } from './types.js';

const RESTORED = { kind: 'restored', text: 'It was restored from a snapshot.' } as const;

export function whyCamera(
  camera: LiveCamera | undefined,
  arrival: Arrival | undefined,
  { managers }: InspectedView,
): NonNullable<ContextReport['why']> {
  const manager = managerOf(camera);
  const state = manager && managers.find(({ handle }) => handle === manager.call.cameras[0].handle);
  // A rule may have been outranked while its context was buried, so one that runs is always explained.
  if (arrival?.popped !== undefined && !state)
    return { kind: 'pop', text: `It came back when "${arrival.popped}" was popped.` };
  if (!manager) return arrival ? { kind: 'call', text: 'The game activated it.' } : RESTORED;

  const index = manager.handles.indexOf(camera!);
  if (manager.call.call === 'playSequence') {
    const { shots } = manager.call.spec as SequenceSpec;
    const text = `The sequence is at shot ${index + 1} of ${shots.length}.`;
    return { kind: 'shot', index, text: state ? text : `It was shot ${index + 1} of a sequence that has ended.` };
  }
  const text = state
    ? whyRule(manager.call.spec as SelectionSpec, index, state.holds!, state.rival!)
    : `It was rule ${index + 1} of a selection that has ended.`;
  return { kind: 'rule', index, text };
}

function whyRule({ rules, state, clearest }: SelectionSpec, index: number, holds: boolean[], rival: number): string {
  const waiting = rival < 0 ? '' : ` Rule ${rival + 1} takes over after the delay and the least shot length.`;
  if (!holds[index]) return `Rule ${index + 1} no longer holds.${waiting || ' It stays until another does.'}`;
  const { when, volume, priority } = rules[index];
  const met = [when && `the state is "${state}"`, volume && 'the subject is in its volume'].filter(Boolean);
  const others = rules.filter((_, i) => holds[i] && i !== index);
  const conditions = (rule: (typeof rules)[number]): number => (rule.when ? 1 : 0) + (rule.volume ? 1 : 0);
  const equals = others.filter((rule) => rule.priority >= priority);
  let rank = `It has the highest priority, ${priority}.`;
  if (others.length === 0) rank = 'No other rule does.';
  else if (equals.length > 0) {
    const narrowest = equals.every((rule) => rule.priority === priority && conditions(rule) < met.length);
    if (narrowest) rank = 'It has the most conditions.';
    else if (clearest) rank = 'It has the clearest shot.';
    else rank = volume ? 'It was the first of its equals to hold.' : 'It is listed before its equals.';
  }
  const because = met.length > 0 ? `holds: ${met.join(', and ')}` : 'always holds';
  return `Rule ${index + 1} ${because}.${waiting || ` ${rank}`}`;
}

export function transitionOf(
  arrival: Arrival | undefined,
  { type, duration }: Pick<Arrival, 'type' | 'duration'>,
): TransitionReport {
  if (!arrival) return { type, duration, why: RESTORED };
  const { by, from, to } = arrival;
  const text = {
    caller: 'The call, rule or shot asked for it.',
    pair: `It is listed in blends, from "${from}" to "${to}".`,
    exit: `It is the exit of "${from}".`,
    enter: `It is the enter of "${to}".`,
    default: 'No call, pair in blends, exit or enter names a transition.',
    first: 'There was nothing on screen to blend from.',
    buried: 'Its context was under another, out of sight.',
  }[by];
  return { type, duration, why: { kind: by === 'buried' ? 'first' : by, text } };
}
