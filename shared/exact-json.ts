// Numbers in stored files. JSON keeps every double exactly, except for the few that are written as strings here.

import { mismatch } from './errors.js';

export type StoredNumber = number | '-0' | 'NaN';

export function storeNumber(value: number): StoredNumber {
  return Object.is(value, -0) ? '-0' : Number.isNaN(value) ? 'NaN' : value;
}

export function storeNumbers(values: ArrayLike<number>): StoredNumber[] {
  return Array.from(values, storeNumber);
}

export function readNumber(stored: unknown, path: string): number {
  return stored === '-0'
    ? -0
    : Number.isFinite(stored)
      ? (stored as number)
      : mismatch(path, 'a finite number', stored);
}

export function readNumbers(stored: unknown, count: number, path: string): number[] {
  if (!Array.isArray(stored) || stored.length !== count) mismatch(path, `${count} numbers`, stored);
  return [...(stored as unknown[])].map((each, i) =>
    Number.isFinite(each) ? (each as number) : readNumber(each, `${path}[${i}]`),
  );
}

/** The item of `list` that a stored index names. */
export function readItem<Item>(list: readonly Item[], stored: unknown, path: string): Item {
  return (
    (Number.isInteger(stored) ? list[stored as number] : undefined) ??
    mismatch(path, `an index below ${list.length}`, stored)
  );
}
