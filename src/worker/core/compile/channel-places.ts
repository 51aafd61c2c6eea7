import { checkLimit, LIMITS } from '../../../../shared/limits.js';
import type { Channels } from '../../../../shared/protocol.js';

/** Gives the channels of one type their places in the pose, while it is compiled. */
export class ChannelPlaces {
  /** The service's channels, with this type's; and this type's alone. */
  readonly all: (string | null)[];
  readonly own: (string | null)[] = [];
  readonly #inUse: () => Channels[];

  /** @param inUse The `own` of every type that may still run. */
  constructor(known: Channels = [], inUse: () => Channels[] = () => []) {
    this.all = [...known];
    this.#inUse = inUse;
  }

  /** A new name gets a new place. Once there is none, it gets the place of a name that nothing uses any more. */
  place(name: string, path: string): number {
    const { all, own } = this;
    let place = all.indexOf(name);
    if (place < 0 && all.length < LIMITS.channels) place = all.length;
    if (place < 0) {
      const inUse = [own, ...this.#inUse()];
      place = all.findIndex((_, i) => inUse.every((channels) => !channels[i]));
    }
    if (place < 0) checkLimit('channels', all.length + 1, path);
    while (own.length < place) own.push(null);
    all[place] = own[place] = name;
    return place;
  }
}
