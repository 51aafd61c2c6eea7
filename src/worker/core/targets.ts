// The engine's copy of the objects that the game tracks.

import { finite } from '../../../shared/finite.js';
import { slotOf } from '../../../shared/handles.js';
import { LIMITS } from '../../../shared/limits.js';
import { TRANSFORM_WORDS } from '../../../shared/records.js';
import type { WordReader, Words } from '../../../shared/words.js';
import { Quaternion, Vector3 } from './math.js';

/** A tracked object's world transform in this frame. Shared by all cameras: do not write to it. */
export interface Target {
  readonly id: number;
  readonly position: Vector3;
  readonly quaternion: Quaternion;
}

export class TrackedTarget implements Target {
  id = 0;
  readonly position: Vector3 = new Vector3();
  readonly quaternion: Quaternion = new Quaternion();
  /** False while the object has only ever been at NaN. */
  placed = false;
  /** The frame of its latest teleport. */
  warpedAt = -1;
  /** The transform before this frame's. */
  readonly before: Float64Array = new Float64Array(TRANSFORM_WORDS);
}

/** The worker's copy of the targets in use. */
export class TargetTable {
  readonly #slots: (TrackedTarget | undefined)[] = Array.from({ length: LIMITS.targets });
  readonly #reported = new Set<number>();

  /** Null for no target, a released one, or a handle of another kind. */
  get(id: number): TrackedTarget | null {
    const target = this.#slots[slotOf(id)];
    return target !== undefined && target.id === id && target.placed ? target : null;
  }

  place(id: number, words: Float64Array, at: number): void {
    const target = (this.#slots[slotOf(id)] ??= new TrackedTarget());
    const { position, quaternion, before } = target;
    target.id = id;
    target.placed = finite(words[at]);
    if (!target.placed) return;
    position.toArray(before, 0);
    quaternion.toArray(before, 3);
    position.fromArray(words, at);
    quaternion.fromArray(words, at + 3);
  }

  release(id: number): void {
    const target = this.#slots[slotOf(id)];
    if (target?.id !== id) return;
    target.id = 0;
    target.placed = false;
  }

  capture(words: Words): void {
    const targets = this.#slots.filter((target) => target !== undefined && target.id !== 0) as TrackedTarget[];
    words.push(targets.length);
    for (const { id, placed, position, quaternion } of targets) {
      words.push(id, placed ? position.x : NaN, position.y, position.z);
      words.push(quaternion.x, quaternion.y, quaternion.z, quaternion.w);
    }
    words.push(this.#reported.size, ...this.#reported);
  }

  resume(reader: WordReader): void {
    for (let left = reader.int(); left > 0; left--) this.place(reader.int(), reader.take(TRANSFORM_WORDS), 0);
    for (let left = reader.int(); left > 0; left--) this.#reported.add(reader.int());
  }

  wasMissed(id: number): boolean {
    return this.#reported.has(id);
  }

  /** True the first time that it is asked about a released target. */
  newlyMissed(id: number): boolean {
    if (this.#slots[slotOf(id)]?.id === id || this.#reported.has(id)) return false;
    this.#reported.add(id);
    if (this.#reported.size > LIMITS.targets) this.#reported.delete(this.#reported.values().next().value!);
    return true;
  }
}
