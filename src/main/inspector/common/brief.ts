// Writes a pin's value briefly enough to fit on a card.

import { round } from './numbers.js';

const short = (value: number, digits: number): string =>
  String(round(value, Math.max(0, digits - String(Math.trunc(Math.abs(value))).length)));

/** Writes a value in a few characters. */
export function brief({ type }: { readonly type: string }, value: unknown): string {
  if (value === undefined || value === null) return '–';
  if (type === 'target') return (value as number) > 0 ? 'tracked' : 'none';
  if (typeof value === 'number') return short(value, 4);
  if (typeof value !== 'object') return `${value as string}`;
  const list = (value as { points?: unknown[] }).points ?? Object.values(value);
  if (type === 'targets') return `${list.length} tracked`;
  if (type === 'curve' || type === 'path') return list.length === 1 ? '1 point' : `${list.length} points`;
  return list.map((part) => short(part as number, 3)).join(' ');
}
