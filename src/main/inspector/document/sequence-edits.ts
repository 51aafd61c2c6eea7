// Edits of sequences and their shots. Each changes a draft in place, or throws.

import type { Transition, TransitionDefinition } from '../../../../shared/definition.js';
import { isRecord, own } from '../../../../shared/errors.js';
import type { Definitions } from '../../core/definitions.js';
import { addEntry, addNamed, entryAt, type Entry, type ParamsOf, type Sections } from './directing-edits.js';
import { roundTime, shiftKeys } from './key-edits.js';

export interface Shot extends Entry {
  duration: number;
}

export interface Sequence {
  context: string;
  params?: Record<string, unknown>;
  shots: Shot[];
  loop?: boolean;
  exit?: Transition;
}

/** The transition between two cameras, and which setting it comes from. */
export interface Used {
  readonly transition: Transition;
  readonly from: 'own' | 'pair' | 'exit' | 'enter' | 'default';
  readonly seconds: number;
}

type Cameras = Pick<Definitions, 'cameras' | 'blends'>;

/** Seconds: of a new shot, of the shortest that a trim leaves, and of a transition that names no duration. */
const NEW_SHOT = 3;
export const SHORTEST_SHOT = 0.05;
const DEFAULT_BLEND = 0.5;

/** When each shot starts, and last when the sequence ends. */
export function startsOf({ shots }: Pick<Sequence, 'shots'>): number[] {
  const starts = [0];
  for (const { duration } of shots) starts.push(starts.at(-1)! + duration);
  return starts;
}

export function durationOf(sequence: Pick<Sequence, 'shots'>): number {
  return startsOf(sequence).at(-1)!;
}

/** Follows the engine's order: the one asked for, the pair's, the `exit`, the `enter`, or else a cut. */
export function chooseTransition({ cameras, blends }: Cameras, asked?: Transition, from?: string, to?: string): Used {
  const offers = {
    own: asked,
    pair: blends?.findLast((pair) => pair.from === from && pair.to === to)?.transition,
    exit: own(cameras, from)?.exit,
    enter: own(cameras, to)?.enter,
    default: 'cut',
  };
  const [source, transition] = Object.entries(offers).find(([, offer]) => offer) as [Used['from'], Transition];
  return { transition, from: source, seconds: transition === 'cut' ? 0 : secondsOf(transition) };
}

/** @param before The camera that runs when the sequence starts. */
export function transitionInto(definitions: Cameras, { shots }: Sequence, index: number, before?: string): Used {
  const { transition, camera } = entryAt(shots, index);
  return chooseTransition(definitions, transition, shots[index - 1]?.camera ?? before, camera);
}

/** Adds a sequence of one shot in the last context, and returns its name. If there is only the base, it adds a context. */
export function addSequence(draft: Sections & { contexts?: string[] }, camera: string): string {
  const [base, ...others] = draft.contexts ?? ['gameplay'];
  if (others.length === 0) draft.contexts = [base, base === 'cutscene' ? 'cutscene2' : 'cutscene'];
  const sequence: Sequence = { context: draft.contexts!.at(-1)!, shots: [{ camera, duration: NEW_SHOT }] };
  return addNamed(draft, 'sequences', 'sequence', sequence);
}

/** Adds a shot at the end, and returns its index. */
export function addShot(sequence: Sequence, camera: string, paramsOf: ParamsOf): number {
  return addEntry(sequence, { camera, duration: NEW_SHOT } as Shot, paramsOf);
}

/** Sets a shot's length. The later shots move along. */
export function trimEnd({ shots }: Sequence, index: number, duration: number): void {
  entryAt(shots, index).duration = roundTime(Math.max(duration, SHORTEST_SHOT));
}

/**
 * Moves a shot's start later, or earlier. The shot before takes up the difference, so all else keeps its time, and so do
 * the shot's keys. The first shot always starts at 0, so there the rest moves along.
 */
export function trimStart({ shots }: Sequence, index: number, seconds: number, paramsOf: ParamsOf): void {
  const [shot, before] = [entryAt(shots, index), shots[index - 1] as Shot | undefined];
  const earliest = before ? Math.min(SHORTEST_SHOT - before.duration, 0) : -Infinity;
  const by = roundTime(Math.min(Math.max(seconds, earliest), Math.max(shot.duration - SHORTEST_SHOT, 0)));
  if (by === 0) return;
  shot.duration = roundTime(shot.duration - by);
  if (before) before.duration = roundTime(before.duration + by);
  shiftKeys(shot, paramsOf(shot.camera), -by);
}

/** Sets the seconds for which a shot blends with the one before. It keeps the kind of transition that was in use. */
export function setOverlap(
  definitions: Cameras,
  sequence: Sequence,
  index: number,
  seconds: number,
  before?: string,
): void {
  const shot = entryAt(sequence.shots, index);
  const used = transitionInto(definitions, sequence, index, before);
  const duration = roundTime(Math.max(seconds, 0));
  if (duration === used.seconds) return;
  delete shot.transition;
  if (duration > 0)
    shot.transition = { ...(used.transition === 'cut' ? { type: 'smooth' } : used.transition), duration };
  // The first shot may follow any camera, so its cut is always written.
  else if (index === 0 || transitionInto(definitions, sequence, index).from !== 'default') shot.transition = 'cut';
}

/** A transition with no duration takes that of the one that it wraps. */
export function secondsOf(transition: TransitionDefinition): number {
  const wrapped = Object.values(transition).findLast((input) => isRecord(input) && typeof input.type === 'string');
  return transition.duration ?? (wrapped ? secondsOf(wrapped as TransitionDefinition) : DEFAULT_BLEND);
}
