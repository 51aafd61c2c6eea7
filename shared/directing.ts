// What the threads share of selections and sequences. Both are managers: each starts the cameras of one context by itself.

import { checkFlag, checkKeys, checkList, checkName, checkRecord, fail, isRecord, own, unknownName } from './errors.js';
import { checkLimit } from './limits.js';
import type { Activation, ParamManifest } from './protocol.js';
import { checkValue, isStruct, NO_TARGETS, type Shape, type Value } from './values.js';

export interface Rule<Transition = unknown> {
  transition?: Transition;
  priority: number;
  when?: string[];
  volume?: { min: number[]; max: number[] } | { center: number[]; radius: number };
}

export interface SelectionSpec<Transition = unknown> {
  transition?: Transition;
  state: string | null;
  subject?: number;
  hysteresis: number;
  minShotLength: number;
  delay: number;
  clearest?: { distance: number; offset: number[]; radius: number };
  rules: Rule<Transition>[];
}

export type Key = [time: number, value: Value, way: string];

export interface Shot<Transition = unknown> {
  transition?: Transition;
  duration: number;
  keys: Record<string, Key[]>;
}

export interface SequenceSpec<Transition = unknown> {
  exit?: Transition;
  loop: boolean;
  shots: Shot<Transition>[];
}

/** Starts a manager. It is known by the handle of its first camera, which is also the id of its record in a result. */
export interface ManagerStart {
  /** With ids for targets, and transitions as a definition would write them. */
  spec: unknown;
  /** One for each rule or shot. */
  cameras: Activation[];
  /** Only in the answer to `checkRestore`: what its record in a result would be. */
  record?: number[];
}

export type ManagerKind = 'select' | 'playSequence';

export type Steer =
  | [verb: 'setState', state: string | null]
  | [verb: 'setPriority', rule: number, priority: number]
  | [verb: 'seek', seconds: number]
  | [verb: 'pause' | 'play' | 'skip' | 'remove'];

export type Outcome = 'finished' | 'skipped' | 'interrupted';

/** Checks and converts the parts of a spec that may hold targets or places. The rest reads the same everywhere. */
export interface SpecReader<Transition> {
  value(shape: Shape, value: unknown, path: string): Value;
  transition(value: unknown, path: string): Transition;
}

const POINT = { type: 'point' } as const;
const WAYS = { type: 'choice', options: ['linear', 'smooth', 'hold'] } as const;

export function checkAmount(value: unknown, path: string, min = 0): number {
  return checkValue({ type: 'number', ...(min > -Infinity && { min }) }, value, path, NO_TARGETS) as number;
}

export function checkState(value: unknown, path: string): string | null {
  return value === null ? null : checkName(value, path);
}

export function checkEntries(value: unknown, path: string): unknown[] {
  const list = checkList(value, path);
  checkLimit('shots', list.length, path);
  return list.length > 0 ? list : fail(path, 'there are none');
}

/** The keys that name cameras, parameters and the context are allowed, and left to the caller. */
export function readSelection<T>(value: unknown, reader: SpecReader<T>, path: string): SelectionSpec<T> {
  const keys = ['rules', 'context', 'params', 'transition', 'state', 'subject', 'hysteresis', 'minShotLength', 'delay'];
  const given = checkKeys(value, [...keys, 'clearest'], path);
  const rules = checkEntries(given.rules, `${path}.rules`).map((each, i): Rule<T> => {
    const at = `${path}.rules[${i}]`;
    const rule = checkKeys(each, ['camera', 'params', 'transition', 'priority', 'when', 'volume'], at);
    const { when, volume } = rule;
    return {
      transition: readTransition(rule.transition, reader, `${at}.transition`),
      priority: checkAmount(rule.priority ?? 0, `${at}.priority`, -Infinity),
      when: when === undefined ? when : [when].flat().map((state) => checkName(state, `${at}.when`)),
      volume: volume === undefined ? volume : readVolume(volume, reader, `${at}.volume`),
    };
  });
  const clearest = readClearest(given.clearest, `${path}.clearest`);
  const subject = given.subject ?? undefined;
  if (subject === undefined && (clearest || rules.some((rule) => rule.volume)))
    fail(
      `${path}.subject`,
      'a volume or the clearest shot needs a target, which the game gives to select as its subject',
    );
  return {
    transition: readTransition(given.transition, reader, `${path}.transition`),
    state: checkState(given.state ?? null, `${path}.state`),
    subject: subject === undefined ? subject : (reader.value({ type: 'target' }, subject, `${path}.subject`) as number),
    hysteresis: checkAmount(given.hysteresis ?? 0.5, `${path}.hysteresis`),
    minShotLength: checkAmount(given.minShotLength ?? (clearest ? 1 : 0), `${path}.minShotLength`),
    delay: checkAmount(given.delay ?? 0, `${path}.delay`),
    clearest,
    rules,
  };
}

/** @param params The parameters of each shot's camera. */
export function readSequence<T>(
  value: unknown,
  reader: SpecReader<T>,
  path: string,
  params: readonly (readonly ParamManifest[])[],
): SequenceSpec<T> {
  const given = checkKeys(value, ['shots', 'context', 'params', 'loop', 'exit'], path);
  const shots = checkEntries(given.shots, `${path}.shots`).map((each, i): Shot<T> => {
    const at = `${path}.shots[${i}]`;
    const shot = checkKeys(each, ['camera', 'params', 'duration', 'transition', 'keys'], at);
    const keys = Object.entries(checkRecord(shot.keys ?? {}, `${at}.keys`));
    return {
      transition: readTransition(shot.transition, reader, `${at}.transition`),
      duration: checkAmount(shot.duration, `${at}.duration`, 0.001),
      keys: Object.fromEntries(
        keys.map(([name, list]) => [name, readKeys(name, list, params[i] ?? [], reader, `${at}.keys.${name}`)]),
      ),
    };
  });
  checkAmount(durationOf(shots), `${path}.shots: the sum of the durations`);
  const exit = readTransition(given.exit, reader, `${path}.exit`);
  return { exit, loop: checkFlag(given.loop, `${path}.loop`), shots };
}

export function durationOf(shots: readonly Shot[]): number {
  return shots.reduce((sum, shot) => sum + shot.duration, 0);
}

function readTransition<T>(value: unknown, reader: SpecReader<T>, path: string): T | undefined {
  return value === undefined ? value : reader.transition(value, path);
}

function readVolume(value: unknown, reader: SpecReader<unknown>, path: string): Rule['volume'] {
  const isSphere = isRecord(value) && ['center', 'radius'].some((key) => own(value, key) !== undefined);
  // A Box3 or a Sphere has more keys than these.
  const given = isRecord(value) && (value.isBox3 || value.isSphere) ? value : undefined;
  const volume = given ?? checkKeys(value, isSphere ? ['center', 'radius'] : ['min', 'max'], path);
  const point = (key: string): number[] => reader.value(POINT, volume[key], `${path}.${key}`) as number[];
  if (isSphere) return { center: point('center'), radius: checkAmount(volume.radius, `${path}.radius`) };
  const [min, max] = [point('min'), point('max')];
  return min.every((low, i) => low <= max[i]) ? { min, max } : fail(path, 'its min is past its max');
}

function readClearest(value: unknown, path: string): SelectionSpec['clearest'] {
  if (value === undefined || value === false) return undefined;
  const given = checkKeys(value === true ? {} : value, ['distance', 'offset', 'radius'], path);
  return {
    distance: checkAmount(given.distance ?? 0, `${path}.distance`),
    offset: checkValue({ type: 'vec3' }, given.offset ?? [0, 0.75, 0], `${path}.offset`, NO_TARGETS) as number[],
    radius: checkAmount(given.radius ?? 0.5, `${path}.radius`),
  };
}

function readKeys(
  name: string,
  value: unknown,
  params: readonly ParamManifest[],
  reader: SpecReader<unknown>,
  path: string,
): Key[] {
  const names = params.map((param) => param.name);
  const shape = params[names.indexOf(name)] ?? unknownName(path, 'this camera has no such parameter', name, names);
  if (isStruct(shape.type) || shape.type === 'target') fail(path, `a ${shape.type} cannot be keyed`);
  const list = checkList(value, path);
  if (list.length === 0) fail(path, 'there are none');
  let last = -1;
  return list.map((each, i): Key => {
    const at = `${path}[${i}]`;
    const [when, part, way = 'linear'] = checkList(each, at);
    const time = checkAmount(when, `${at}[0]`);
    if (time <= last) fail(at, 'the times must rise from key to key');
    last = time;
    return [time, reader.value(shape, part, `${at}[1]`), checkValue(WAYS, way, `${at}[2]`, NO_TARGETS) as string];
  });
}
