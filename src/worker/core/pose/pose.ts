import { POSE_FIELDS } from '../../../../shared/pose-fields.js';
import { Extras, NO_EXTRAS } from './extras.js';
import { storeOf } from './field-store.js';

/** The pose that nodes and transitions work on. `POSE_FIELDS` lists its fields, which are more than the game reads. */
export class Pose extends storeOf(POSE_FIELDS) {
  /** It is kept after `dropExtras`, so that a pose allocates its extras only once. */
  #extras: Extras | null = null;
  #hasExtras = false;

  /** The extras, for writing. From then on this pose, and each copy of it, pays for them. */
  get extras(): Extras {
    if (!this.#hasExtras) (this.#extras ??= new Extras()).copyFields(NO_EXTRAS);
    this.#hasExtras = true;
    return this.#extras!;
  }

  /** The extras, for reading. It is null if no node has asked for `extras`, and they all have their defaults. */
  get givenExtras(): Readonly<Extras> | null {
    return this.#hasExtras ? this.#extras : null;
  }

  /** @internal */
  dropExtras(): void {
    this.#hasExtras = false;
  }

  copy(from: Pose): this {
    this.copyFields(from);
    this.#hasExtras = from.#hasExtras;
    if (this.#hasExtras) (this.#extras ??= new Extras()).copyFields(from.#extras!);
    return this;
  }

  /** @internal This is checked after every node, so that the one that spoils a pose gets the blame. */
  isFinite(): boolean {
    return this.hasFiniteFields() && (!this.#hasExtras || this.#extras!.hasFiniteFields());
  }
}
