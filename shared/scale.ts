import { mismatch } from './errors.js';

/** Checks the number of a world's units in a metre. Beyond these bounds, the tolerances of collision would not hold. */
export function checkScale(scale: unknown, path: string): number {
  return typeof scale === 'number' && scale >= 0.001 && scale <= 10_000
    ? scale
    : mismatch(path, 'the units in a metre, from 0.001 to 10,000', scale);
}
