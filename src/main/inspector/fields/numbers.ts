// Reads, checks and writes the numbers in fields.

import { describe } from '../../../../shared/errors.js';
import { round } from '../common/numbers.js';
import type { FieldShape } from './control.js';

/** A number, or the reason why a text is not one that will do. */
export type Reading = { readonly value: number } | { readonly problem: string };

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Digits in groups of three, then perhaps a fraction after another mark: `1 000`, `1.000,5` or `1,000,000`. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** One mark before three digits, which some countries read as a fraction and others as thousands. */
const ONE_MARK = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Reads typed text as a number that fits the shape. A decimal comma is as good as a point. */
export function readNumber(typed: string, shape: FieldShape): Reading {
  // NFKC turns full-width digits and narrow spaces into plain ones. It would also turn the 2 of a square into a digit.
  const text = typed
    .replace(/[\uff01-\uff5e\s]/g, (character) => character.normalize('NFKC'))
    .replace(/[\u2212\u2013]/g, '-')
    .trim()
    .replace(/^([+-]) +/, '$1');
  if (text === '') return { problem: 'Type a number.' };
  const quoted = describe(typed.trim());
  if (ONE_MARK.test(text) && text.includes(',')) {
    const [large, small] = [text.replace(',', ''), Number(text.replace(',', '.'))];
    return { problem: `${quoted} could mean ${large} or ${small}. Type one of those.` };
  }
  const groups = ONE_MARK.test(text) ? null : GROUPED.exec(text);
  const plain = groups ? `${groups[1].replaceAll(groups[2], '')}.${groups[3] ?? 0}` : text.replace(',', '.');
  if (!PLAIN.test(plain)) {
    const bare = /^(.*\d) ?[\p{L}°%/]+$/u.exec(plain)?.[1];
    const advice = bare && PLAIN.test(bare) ? ` Type ${bare}, with no unit.` : '';
    return { problem: `${quoted} is not a number.${advice}` };
  }
  // Adding zero turns -0 into 0.
  const value = Number(plain) + 0;
  const problem = Number.isFinite(value) ? problemWith(value, shape) : `${quoted} is too large.`;
  return problem ? { problem } : { value };
}

function problemWith(value: number, shape: FieldShape): string | undefined {
  if (value < (shape.min ?? -Infinity)) return `${value} is too small. It must be ${rangeOf(shape)}.`;
  if (value > (shape.max ?? Infinity)) return `${value} is too large. It must be ${rangeOf(shape)}.`;
  return shape.whole && !Number.isInteger(value) ? `${value} is not a whole number.` : undefined;
}

/** Says a shape's bounds in words. It is empty if there are none. */
export function rangeOf({ min, max }: FieldShape): string {
  const [low, high] = [Number.isFinite(min), Number.isFinite(max)];
  if (low && high) return `from ${min} to ${max}`;
  return low ? `at least ${min}` : high ? `at most ${max}` : '';
}

/** Writes a number with four decimals at most, or with more if it would otherwise look like zero. */
export function writeNumber(value: number): string {
  return String(Number(Math.abs(value) < 0.01 && Math.abs(value) > 1e-9 ? value.toPrecision(3) : value.toFixed(4)));
}

/** What one pixel of a drag adds: about a hundredth of the value's order of magnitude. An arrow key adds ten of these. */
export function stepOf({ type, min, max, whole }: FieldShape, value: number): number {
  if (whole || type === 'rotation') return 0.1;
  if (type === 'point') return 0.01;
  const size = Math.abs(value) || (Number.isFinite(min) && Number.isFinite(max) ? Math.min(1, max! - min!) : 1) || 1;
  return 10 ** (Math.max(-1, Math.floor(Math.log10(size))) - 2);
}

/** Moves a value by a number of steps, within its bounds. It leaves no tail of digits such as 0.30000000000000004. */
export function nudge(shape: FieldShape, from: number, steps: number, step: number): number {
  const moved = from + steps * step;
  const decimals = shape.whole ? 0 : Math.max(4, 1 - Math.floor(Math.log10(step)));
  const tidy = round(moved, decimals);
  return Math.min(Math.max(tidy, shape.min ?? -Number.MAX_VALUE), shape.max ?? Number.MAX_VALUE);
}

/** How many pixels of a drag double a size. */
const PIXELS_TO_DOUBLE = 150;

/**
 * Returns the value after a drag of some pixels. A size that must stay above zero, such as the distance to a clip plane,
 * changes in proportion, so that no slip of the hand brings it to nothing.
 */
export function dragged(shape: FieldShape, from: number, pixels: number): number {
  const isSize = shape.min! > 0 && shape.max === undefined && !shape.whole && from > 0;
  if (!isSize) return nudge(shape, from, Math.round(pixels * 10) / 10, stepOf(shape, from));
  const scaled = Number((from * 2 ** (pixels / PIXELS_TO_DOUBLE)).toPrecision(3));
  return Math.min(Math.max(scaled, shape.min!), Number.MAX_VALUE);
}
