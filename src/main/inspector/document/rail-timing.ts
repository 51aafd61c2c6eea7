// Makes a shot's rail take as long as the shot. A rail keeps its own time, so it may be cut off or stand waiting.

import { own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { entryAt } from './directing-edits.js';
import { roundTime } from './key-edits.js';
import { transitionInto, type Sequence } from './sequence-edits.js';

type Step = Record<string, unknown>;

export interface RailFit {
  /** The step in the camera's definition. */
  readonly rail: Step;
  /** The `duration` with which it would arrive just as its camera leaves the picture. */
  readonly seconds: number;
}

const TIMING = ['speed', 'duration', 'delay'];

/** Undefined unless the shot's camera rides a rail once, by a time that is written in it as plain numbers. */
export function railFitOf(definitions: Definitions, sequence: Sequence, index: number): RailFit | undefined {
  const { camera, duration } = entryAt(sequence.shots, index);
  const steps = (own(definitions.cameras, camera)?.nodes ?? []) as readonly unknown[] as Step[];
  const rail = steps.findLast(({ node, mute }) => node === 'rail' && !mute);
  if (!rail || (rail.by ?? 'time') !== 'time' || !['auto', 'once'].includes((rail.repeat ?? 'auto') as string))
    return undefined;
  if (TIMING.some((name) => typeof (rail[name] ?? 0) !== 'number')) return undefined;
  const isLast = index === sequence.shots.length - 1;
  const overlap = isLast ? 0 : transitionInto(definitions, sequence, index + 1).seconds;
  const seconds = roundTime(duration + overlap - ((rail.delay ?? 0) as number));
  return seconds > 0 ? { rail, seconds } : undefined;
}

/** Changes the camera in a draft. */
export function fitRail(draft: Definitions, sequence: Sequence, index: number): void {
  const fit = railFitOf(draft, sequence, index);
  if (!fit) return;
  fit.rail.duration = fit.seconds;
  delete fit.rail.speed;
}
