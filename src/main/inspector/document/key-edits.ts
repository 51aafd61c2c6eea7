// Edits of the keys that move a parameter through a shot. Each changes a draft in place, or throws.

import { own } from '../../../../shared/errors.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { checkValue, isStruct, NO_TARGETS } from '../../../../shared/values.js';
import { putIn } from '../common/records.js';
import type { Entry, Key } from './directing-edits.js';

export const WAYS = ['linear', 'smooth', 'hold'] as const;

/** Times are kept to whole milliseconds, so that a file holds short numbers. */
export const TICK = 0.001;

export function roundTime(seconds: number): number {
  return Math.round(seconds * 1000) / 1000 + 0;
}

export function isKeyable({ type }: Pick<ParamManifest, 'type'>): boolean {
  return !isStruct(type) && type !== 'target';
}

export function keysOf(shot: Entry, param: string): Key[] {
  return own(shot.keys ?? {}, param) ?? [];
}

/** The value that some keys give at a moment, as the engine works it out. */
export function valueAt(keys: readonly Key[], shape: ParamManifest, time: number): unknown {
  const next = keys.findIndex(([at]) => at > time);
  if (next <= 0) return keys.at(next)![1];
  const [[start, from], [end, to, way]] = [keys[next - 1], keys[next]];
  if (way === 'hold' || shape.type === 'boolean' || shape.type === 'choice') return from;
  const t = (time - start) / (end - start);
  const weight = way === 'smooth' ? t * t * (3 - 2 * t) : t;
  const [a, b] = [from, to].map(
    (value) => [checkValue({ type: shape.type }, value, '', NO_TARGETS)].flat() as number[],
  );
  const parts = a.map((part, i) => {
    const gap = b[i] - part;
    const long = shape.type === 'rotation' && Math.abs(gap) > 180 && Math.abs(gap) < 360;
    return Number((part + weight * (long ? gap - 360 * Math.sign(gap) : gap)).toPrecision(7));
  });
  return shape.type === 'number' ? parts[0] : parts;
}

/**
 * Adds a key that leaves the value at that moment as it is, and returns its index. A key that is there already stays.
 * @param first The value for a parameter that has no keys yet.
 */
export function addKey(shot: Entry, shape: ParamManifest, seconds: number, first: unknown): number {
  const keys = keysOf(shot, shape.name);
  const time = roundTime(Math.max(seconds, 0));
  const index = keys.filter(([at]) => at < time).length;
  const next = keys.at(index);
  if (next?.[0] === time) return index;
  const value = keys.length > 0 ? valueAt(keys, shape, time) : first;
  putIn(shot, 'keys', shape.name, keys.toSpliced(index, 0, next?.[2] ? [time, value, next[2]] : [time, value]));
  return index;
}

/** Returns its new index. It may pass other keys, but it steps aside from one at the same moment. */
export function moveKey(shot: Entry, param: string, index: number, seconds: number): number {
  const key = keyAt(shot, param, index);
  const others = keysOf(shot, param).toSpliced(index, 1);
  const taken = new Set(others.map(([at]) => at));
  let time = roundTime(Math.max(seconds, 0));
  const back = time > key[0] ? -TICK : TICK;
  while (taken.has(time)) time = roundTime(time + back);
  key[0] = time;
  const place = others.filter(([at]) => at < time).length;
  putIn(shot, 'keys', param, others.toSpliced(place, 0, key));
  return place;
}

export function setKeyValue(shot: Entry, param: string, index: number, value: unknown): void {
  if (value === undefined) throw new Error('A key needs a value. To be rid of it, delete it.');
  keyAt(shot, param, index)[1] = value;
}

export function setKeyWay(shot: Entry, param: string, index: number, way: Key[2]): void {
  keyAt(shot, param, index).splice(2, 1, ...(way && way !== 'linear' ? [way] : []));
}

export function removeKey(shot: Entry, param: string, index: number): void {
  keyAt(shot, param, index);
  const rest = keysOf(shot, param).toSpliced(index, 1);
  putIn(shot, 'keys', param, rest.length > 0 ? rest : undefined);
}

/** Moves all keys later, or earlier. Those that would come before the start give way to one key there. */
export function shiftKeys(shot: Entry, params: readonly ParamManifest[], seconds: number): void {
  for (const shape of params.filter(({ name }) => keysOf(shot, name).length > 0)) {
    if (keysOf(shot, shape.name)[0][0] < -seconds) addKey(shot, shape, -seconds, undefined);
    const shifted = keysOf(shot, shape.name).map(([time, ...rest]): Key => [roundTime(time + seconds), ...rest]);
    // Rounding may bring two keys together, of which the later one stays.
    const kept = shifted.filter(([time], i) => time >= 0 && time !== shifted[i + 1]?.[0]);
    putIn(shot, 'keys', shape.name, kept);
  }
}

function keyAt(shot: Entry, param: string, index: number): Key {
  const key = keysOf(shot, param)[index];
  if (!key) throw new Error('That key is gone.');
  return key;
}
