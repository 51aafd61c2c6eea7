import { WIDTH } from '../../../shared/guide.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';

export function width(change: Change, words: Float64Array, at: number, { aspect }: MissedFrame): void {
  if (aspect > 0) words[at + WIDTH.aspect] = aspect;
  const least = words[at + WIDTH.least];
  change.zoom = Math.max(words[at + WIDTH.first], least) / Math.max(words[at + WIDTH.aspect], least);
}
