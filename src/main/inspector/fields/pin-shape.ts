// Turns the declaration of an input into the shape of its control.

import type { FieldShape } from './control.js';

/** Masks and seeds are whole numbers. Their pins do not declare that, so they are known by name. */
const WHOLE_NUMBERS = ['layers', 'seed'];

export function shapeOf({ name, type, min, max, options, required }: FieldShape & { name: string }): FieldShape {
  return { type, min, max, options, required, whole: WHOLE_NUMBERS.includes(name) };
}
