// What the editor makes of the type of an input or a parameter.

import type { FieldShape } from '../fields/control.js';

/** Masks and seeds are whole numbers. Their pins do not declare that, so they are known by name. */
const WHOLE_NUMBERS = ['layers', 'seed'];

/** Only the game can give such a value. A definition cannot hold one. */
export function isTarget({ type }: { readonly type: string }): boolean {
  return type === 'target' || type === 'targets';
}

/** The shape of its control. */
export function shapeOf({ name, type, min, max, options, required }: FieldShape & { name: string }): FieldShape {
  return { type, min, max, options, required, whole: WHOLE_NUMBERS.includes(name) };
}
