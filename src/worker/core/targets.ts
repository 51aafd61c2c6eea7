// The engine's copy of the objects that the game tracks.

import type { Call } from '../../../shared/calls.js';
import { finite } from '../../../shared/finite.js';
import { slotOf } from '../../../shared/handles.js';
import { LIMITS } from '../../../shared/limits.js';
import { TRANSFORM_WORDS } from '../../../shared/records.js';
import type { WordReader, Words } from '../../../shared/words.js';
import { Quaternion, UNSET, Vector3 } from './math.js';
import { Teleport } from './pose/teleport.js';
import { StepClock } from './step-clock.js';

/** A tracked object's world transform in this frame. Shared by all cameras: do not write to it. */
export interface Target {
  readonly id: number;
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  /** If it rides a platform: how that has moved and turned it in this frame. */
  readonly carried?: { readonly from: Vector3; readonly to: Vector3; readonly turn: Quaternion } | null;
}

/** The words of `TrackedTarget.motion`. */
export const MOTION_WORDS = 3 + TRANSFORM_WORDS;

const move = { moved: false, metres: UNSET };

export class TrackedTarget implements Target {
  id = 0;
  readonly position: Vector3 = new Vector3();
  readonly quaternion: Quaternion = new Quaternion();
  /** False while the object has only ever been at NaN. */
  placed = false;
  /** The frame of its latest teleport. */
  warpedAt = -1;
  /** The frame that last gave it a transform, and the transform before that. */
  placedAt = -1;
  readonly before: Float64Array = new Float64Array(TRANSFORM_WORDS);
  readonly clock: StepClock = new StepClock();
  /** The id of the target that it rides, or 0; and that one's last transform, if it is `seated`. */
  platform = 0;
  readonly seat: Float64Array = new Float64Array(TRANSFORM_WORDS);
  seated = false;
  carried: Teleport | null = null;
  #carried: Teleport | undefined;

  /** What it remembers of its steps and its platform. */
  get motion(): number[] {
    return [this.clock.waited, this.clock.stride, +this.seated, ...this.seat];
  }

  set motion([waited, stride, seated, ...seat]: Iterable<number>) {
    Object.assign(this.clock, { waited, stride });
    this.seated = seated !== 0;
    this.seat.set(seat);
  }

  /** Counts the steps that it has taken in this frame. */
  countSteps(frame: { readonly dt: number; readonly frame: number }): void {
    const { position, quaternion, before } = this;
    move.metres = Math.sqrt(
      (position.x - before[0]) ** 2 + (position.y - before[1]) ** 2 + (position.z - before[2]) ** 2,
    );
    const turned = quaternion.x !== before[3] || quaternion.y !== before[4] || quaternion.z !== before[5];
    move.moved = this.placedAt === frame.frame && (move.metres > 0 || turned);
    this.clock.advance(move, frame);
  }

  /** Finds how its platform has moved it in this frame. A teleport carries everything by itself. */
  ride(platform: TrackedTarget | null, frame: number): void {
    const { seat } = this;
    this.carried = null;
    if (!platform) return;
    if (this.seated && this.warpedAt !== frame) {
      this.carried = (this.#carried ??= new Teleport()).measure(seat, 0, platform);
      this.carried.carryTarget(this.id, this.before);
    }
    this.seated = true;
    platform.position.toArray(seat, 0);
    platform.quaternion.toArray(seat, 3);
  }
}

/** The worker's copy of the targets in use. */
export class TargetTable {
  readonly #slots: (TrackedTarget | undefined)[] = Array.from({ length: LIMITS.targets });
  readonly #reported = new Set<number>();
  /** Those that move on fixed steps, and those that ride a platform. */
  stepped: TrackedTarget[] = [];
  riders: TrackedTarget[] = [];

  /** Null for no target, a released one, or a handle of another kind. */
  get(id: number): TrackedTarget | null {
    const target = this.#slots[slotOf(id)];
    return target !== undefined && target.id === id && target.placed ? target : null;
  }

  place(id: number, words: Float64Array, at: number, frame = -1): void {
    const target = this.#named(id);
    const { position, quaternion, before } = target;
    target.placed = finite(words[at]);
    if (!target.placed) return;
    target.placedAt = frame;
    position.toArray(before, 0);
    quaternion.toArray(before, 3);
    position.fromArray(words, at);
    quaternion.fromArray(words, at + 3);
  }

  /** Puts a target back as a snapshot has it. */
  restore(id: number, transform: Float64Array, motion: number[] | null): void {
    this.place(id, transform, 0);
    if (motion) this.#named(id).motion = motion;
    else this.#named(id).seated = false;
  }

  /** Says how a target moves. */
  describe({ target: id, step, platform, seat }: Omit<Call<'describeTarget'>, 'call'>): void {
    const target = this.#named(id);
    target.clock.step = step;
    target.platform = platform;
    target.carried = null;
    if (seat) target.seat.set(seat);
    target.seated = seat !== null;
    this.#sort(target);
  }

  /** Comes after a frame's moves and calls, and before its cameras. */
  advance(frame: { readonly dt: number; readonly frame: number }): void {
    const { riders } = this;
    for (let i = 0; i < this.stepped.length; i++) this.stepped[i].countSteps(frame);
    for (let i = 0; i < riders.length; i++) riders[i].ride(this.get(riders[i].platform), frame.frame);
  }

  release(id: number): void {
    const target = this.#slots[slotOf(id)];
    if (target?.id !== id) return;
    if (target.clock.step > 0 || target.platform !== 0) this.describe({ target: id, step: 0, platform: 0, seat: null });
    this.#slots[slotOf(id)] = undefined;
  }

  capture(words: Words): void {
    const targets = this.#slots.filter((target) => target !== undefined);
    words.push(targets.length);
    for (const { id, placed, position, quaternion, clock, platform, motion } of targets) {
      words.push(id, placed ? position.x : NaN, position.y, position.z);
      words.push(quaternion.x, quaternion.y, quaternion.z, quaternion.w, clock.step, platform, ...motion);
    }
    words.push(this.#reported.size, ...this.#reported);
  }

  resume(reader: WordReader): void {
    for (let left = reader.int(); left > 0; left--) {
      const target = reader.int();
      this.place(target, reader.take(TRANSFORM_WORDS), 0);
      this.describe({ target, step: reader.number(), platform: reader.int(), seat: null });
      this.#named(target).motion = reader.take(MOTION_WORDS);
    }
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

  #named(id: number): TrackedTarget {
    const target = (this.#slots[slotOf(id)] ??= new TrackedTarget());
    target.id = id;
    return target;
  }

  /** Lists a target, or takes it off. The lists go by id, so that a new worker has them in the same order. */
  #sort(target: TrackedTarget): void {
    const update = (list: TrackedTarget[], listed: boolean): TrackedTarget[] =>
      [...list.filter((each) => each !== target), ...(listed ? [target] : [])].toSorted((a, b) => a.id - b.id);
    this.stepped = update(this.stepped, target.clock.step > 0);
    this.riders = update(this.riders, target.platform !== 0);
  }
}
