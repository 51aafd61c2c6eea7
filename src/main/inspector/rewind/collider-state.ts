// Follows which colliders are in place, so that a replay can start in the middle of a stretch.

import type { Call } from '../../../../shared/calls.js';
import type { Entry } from '../../features/saving/frame-blocks.js';

interface Placed {
  readonly build?: Entry;
  readonly add?: Entry;
  readonly bodies: readonly Call<'ownParts'>[];
}

/** Sums up a run of calls as the few that leave the same colliders in the same places. */
export class ColliderState {
  #placed = new Map<number, Placed>();
  /** Whether a copy shares `#placed`. A level's colliders are many, and seldom change. */
  #shared = false;
  /** The last move of each dynamic collider. */
  #moves = new Map<number, Entry>();

  get isEmpty(): boolean {
    return this.#placed.size === 0;
  }

  /** Takes any call. Those that concern no collider change nothing. */
  note(entry: Entry): void {
    if (!('collider' in entry)) return;
    const id = entry.collider as number;
    if (entry.call === 'moveCollider') return void this.#moves.set(id, entry);
    if (this.#shared) this.#placed = new Map(this.#placed);
    this.#shared = false;
    const placed = this.#placed.get(id);
    if (entry.call === 'buildCollider') this.#placed.set(id, { build: entry, bodies: [] });
    else if (entry.call === 'removeCollider') for (const map of [this.#placed, this.#moves]) map.delete(id);
    else if (placed && entry.call === 'addCollider') this.#placed.set(id, { ...placed, add: entry });
    else if (placed && entry.call === 'ownParts') {
      const others = placed.bodies.filter(({ target }) => target !== entry.target);
      this.#placed.set(id, { ...placed, bodies: entry.from < entry.to ? [...others, entry] : others });
    }
  }

  copy(): ColliderState {
    const copy = new ColliderState();
    copy.#placed = this.#placed;
    copy.#shared = this.#shared = true;
    copy.#moves = new Map(this.#moves);
    return copy;
  }

  /**
   * The calls that lead here from another state, or from no colliders. Those that hold a target's body are always placed
   * again, since each replay has targets of its own.
   */
  calls(from: ColliderState = new ColliderState()): Entry[] {
    const stays = (id: number): boolean => {
      const [was, is] = [from.#placed.get(id), this.#placed.get(id)];
      const alike = was?.add === is?.add && from.#moves.get(id) === this.#moves.get(id);
      return alike && was?.bodies.length === 0 && is?.bodies.length === 0;
    };
    const calls: Entry[] = [];
    for (const collider of from.#placed.keys())
      if (!stays(collider)) calls.push({ call: 'removeCollider', collider, geometries: [] });
    for (const [id, { build, add, bodies }] of this.#placed)
      if (!stays(id)) calls.push(...[build, add, this.#moves.get(id), ...bodies].filter((call) => call !== undefined));
    return calls;
  }
}
