// The options of an impulse, which both threads check.

import { checkKeys, fail, mismatch } from './errors.js';
import { checkValue, NO_TARGETS, type Shape } from './values.js';

const IMPULSE_SHAPES = ['explosion', 'bump', 'recoil', 'rumble'] as const;
const IMPULSE_SPACES = ['world', 'camera'] as const;

/** Past this many in a view, a new one replaces the one with the least strength left. */
export const MAX_IMPULSES = 32;

/** An impulse's options, checked and with their defaults. Such an object passes the check again. */
export interface ImpulseSpec {
  readonly position?: readonly number[];
  readonly direction?: readonly number[];
  readonly space: (typeof IMPULSE_SPACES)[number];
  readonly shape: (typeof IMPULSE_SHAPES)[number];
  readonly strength: number;
  readonly duration: number;
  readonly frequency: number;
  readonly radius: number;
  readonly falloff: number;
  readonly speed: number;
  readonly layers: number;
  readonly seed: number;
}

const AMOUNT = { type: 'number', min: 0, max: 1e9 } as const;

const OPTIONS: Record<keyof ImpulseSpec, [Shape, fallback?: number | string]> = {
  position: [{ type: 'point' }],
  direction: [{ type: 'point' }],
  space: [{ type: 'choice', options: IMPULSE_SPACES }, 'world'],
  shape: [{ type: 'choice', options: IMPULSE_SHAPES }, 'explosion'],
  strength: [AMOUNT, 0.2],
  duration: [AMOUNT, 0.5],
  frequency: [AMOUNT, 9],
  radius: [AMOUNT, 30],
  falloff: [AMOUNT, 2],
  speed: [AMOUNT, 0],
  layers: [{ type: 'number' }, 1],
  seed: [{ type: 'number' }, 0],
};

export function checkImpulse(options: unknown, path: string): ImpulseSpec {
  const given = checkKeys(options, Object.keys(OPTIONS), path, 'no such option');
  const entries = Object.entries(OPTIONS).flatMap(([name, [shape, fallback]]) => {
    const value = given[name] === undefined ? fallback : given[name];
    return value === undefined ? [] : [[name, checkValue(shape, value, `${path}.${name}`, NO_TARGETS)]];
  });
  const spec = Object.fromEntries(entries) as ImpulseSpec;
  if (spec.duration === 0) mismatch(`${path}.duration`, 'seconds, above 0', 0);
  if (!Number.isInteger(spec.layers)) mismatch(`${path}.layers`, 'a bit mask', spec.layers);
  if (spec.direction?.every((part) => part === 0)) fail(`${path}.direction`, 'it has no length');
  return spec;
}
