import { EXTRA_FIELDS } from '../../../../shared/pose-fields.js';
import { storeOf } from './field-store.js';

/** The fields of a pose that most cameras never set. `EXTRA_FIELDS` lists them. */
export class Extras extends storeOf(EXTRA_FIELDS) {}

/** The extras of a pose that has none. */
export const NO_EXTRAS: Readonly<Extras> = new Extras();

/** A pose's extras, for reading, or their defaults if it has none. */
export function extrasOf({ givenExtras }: { readonly givenExtras: Readonly<Extras> | null }): Readonly<Extras> {
  return givenExtras ?? NO_EXTRAS;
}
