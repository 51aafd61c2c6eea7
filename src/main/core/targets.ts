// The objects that a game tracks, and their transforms on the way to the engine.

import type { Call } from '../../../shared/calls.js';
import { checkKeys, checkName, fail, isRecord, mismatch } from '../../../shared/errors.js';
import { HANDLE_SLOTS, handleId, slotOf, TARGET_KIND } from '../../../shared/handles.js';
import { checkLimit } from '../../../shared/limits.js';
import { OP_TARGET, OP_WARP } from '../../../shared/packets.js';
import type { WireEvent } from '../../../shared/protocol.js';
import { TRANSFORM_WORDS } from '../../../shared/records.js';
import type { TargetIds } from '../../../shared/values.js';
import type { TargetHandle, Trackable, TrackableBody } from './api/targets.js';
import { isBody, readerOf } from './physics-body.js';
import type { Lifespan } from './lifespan.js';
import type { Sender } from './link/sender.js';
import type { Origin } from './origin.js';
import { sampleWorld } from './world-transform.js';

/** Lets a feature hear when a target comes into use, and when one is released. */
export interface TargetObserver {
  targetUsed(target: Tracked): void;
  targetReleased(target: Tracked): void;
}

export class Tracked implements TargetHandle {
  readonly id: number;
  readonly key: string | undefined;
  readonly owner: Targets;
  /** Null once released. */
  source: Trackable | null;
  /** The last finite transform; NaN until there is one. */
  readonly transform: Float64Array = new Float64Array(TRANSFORM_WORDS).fill(NaN);
  /** The transform in the last frame that had it. */
  readonly sent: Float64Array = new Float64Array(TRANSFORM_WORDS);
  /** How many parameters hold it, and its index among the targets in use. */
  uses = 0;
  index = -1;
  /** Whether the engine has been told of it. */
  known = false;
  /** The frame in which its move is a teleport. */
  warpFrame = 0;
  /** Seconds for which that teleport has waited for the target's next step. */
  warpWait = 0;
  /** The last frame that was submitted with such a move. */
  warpedAt = 0;
  /** Whether the game has been told that its transform is not finite. */
  warned = false;
  /** Rises with each target tracked. */
  serial = 0;
  /** The seconds of its fixed step, or 0; and the target that it rides. */
  step = 0;
  platform: Tracked | null = null;

  constructor(id: number, key: string | undefined, source: Trackable | null, owner: Targets) {
    this.id = id;
    this.key = key;
    this.source = source;
    this.owner = owner;
  }

  get alive(): boolean {
    return this.source !== null;
  }

  warp(): void {
    this.warpFrame = this.owner.frame + 1;
    this.warpWait = 0;
  }

  ride(platform: TargetHandle | null): void {
    if (platform === this) fail('ride', 'a target cannot ride itself');
    if (platform !== null && this.owner.idOf(platform) < 0)
      mismatch('ride', "a handle from this service's track(), or null", platform);
    if (this.alive && platform !== this.platform) this.owner.describe(this, platform as Tracked | null);
  }

  release(): void {
    if (this.alive) this.owner.release(this);
  }
}

/** The tracked objects of one service. Only those that a live camera uses are read and sent. */
export class Targets {
  readonly origin: Origin;
  readonly observers: TargetObserver[] = [];
  readonly #sender: Sender;
  readonly #lifespan: Lifespan;
  readonly #report: (event: WireEvent) => void;
  readonly #slots: (Tracked | undefined)[] = [];
  readonly inUse: Tracked[] = [];
  #count = 0;
  /** Slots are taken in turn, so that an id comes back only after 2^28 others. */
  #turn = 0;

  /** A released handle still has an id, which reads as no target. */
  readonly idOf: TargetIds = (value) => (value instanceof Tracked && value.owner === this ? value.id : -1);

  constructor(sender: Sender, origin: Origin, lifespan: Lifespan, report: (event: WireEvent) => void) {
    this.origin = origin;
    this.#sender = sender;
    this.#lifespan = lifespan;
    this.#report = report;
  }

  /** The number of the last frame submitted. */
  get frame(): number {
    return this.#sender.log.frame;
  }

  get all(): Tracked[] {
    return this.#slots.filter((target) => target !== undefined);
  }

  track(object: Trackable | TrackableBody, options: unknown = {}): Tracked {
    const source = isBody(object) ? readerOf(object) : object;
    if (!isRecord(source) || !hasNumbers(source.position, 'xyz')) {
      mismatch('track', 'an Object3D, a physics body, or an object with a position { x, y, z }', object);
    }
    if (source.quaternion != null && !hasNumbers(source.quaternion, 'xyzw')) {
      mismatch('track: quaternion', '{ x, y, z, w }', source.quaternion);
    }
    const { key, step = 0 } = checkKeys(options, ['key', 'step'], 'track: options');
    checkStep(step, 'track: options.step');
    const name = key === undefined ? undefined : checkName(key, 'track: options.key');
    if (this.#lifespan.ended) return new Tracked(0, name, null, this);
    checkLimit('targets', this.#count + 1, 'track');

    while (this.#slots[slotOf(this.#turn)]) this.#turn++;
    const slot = slotOf(this.#turn);
    const id = handleId(TARGET_KIND, slot, Math.floor(this.#turn++ / HANDLE_SLOTS));
    this.#count++;
    const target = (this.#slots[slot] = new Tracked(id, name, source, this));
    target.serial = this.#turn;
    target.step = step;
    if (step > 0) this.describe(target, null);
    return target;
  }

  /** Tells the engine a target's step and its new platform, which is read on every frame while it has a rider. */
  describe(target: Tracked, platform: Tracked | null, seat: number[] | null = this.#placeOf(platform)): void {
    this.#sender.send({ ...descriptionOf(target), platform: platform?.id ?? 0, seat });
    if (platform) this.use(platform.id);
    if (target.platform) this.unuse(target.platform.id);
    target.platform = platform;
    target.known = true;
  }

  get(id: number): Tracked | null {
    const target = this.#slots[slotOf(id)];
    return target !== undefined && target.id === id ? target : null;
  }

  use(id: number): void {
    const target = this.get(id);
    if (!target || target.uses++ > 0) return;
    target.known = true;
    target.index = this.inUse.push(target) - 1;
    for (const observer of this.observers) observer.targetUsed(target);
  }

  unuse(id: number): void {
    const target = this.get(id);
    if (target && --target.uses === 0) this.#putAside(target);
  }

  release(target: Tracked): void {
    if (target.uses > 0) this.#putAside(target);
    for (const observer of this.observers) observer.targetReleased(target);
    target.source = null;
    this.#slots[slotOf(target.id)] = undefined;
    this.#count--;
    if (target.platform) this.unuse(target.platform.id);
    if (target.known) this.#sender.send({ call: 'release', target: target.id });
  }

  releaseAll(): void {
    for (const target of this.#slots) target?.release();
  }

  /** Reads the objects in use. It runs the game's getters, so it comes before the frame is begun. */
  sample(time: { readonly dt: number }): void {
    const inUse = this.inUse;
    for (let i = 0; i < inUse.length; i++) {
      if (sampleWorld(inUse[i].source!, inUse[i].transform)) this.origin.addTo(inUse[i].transform, 0);
      else this.#warn(inUse[i]);
      if (inUse[i].step > 0 && inUse[i].warpFrame === this.frame + 1) this.#awaitStep(inUse[i], time);
    }
  }

  /** Adds the transforms to the open packet. */
  write(): void {
    const { log } = this.#sender;
    const { frame } = log;
    const inUse = this.inUse;
    for (let i = 0; i < inUse.length; i++) {
      const target = inUse[i];
      const at = log.command(OP_TARGET, 0, target.id, TRANSFORM_WORDS);
      const { transform, sent } = target;
      const { data } = log.words;
      for (let k = 0; k < TRANSFORM_WORDS; k++) {
        if (Math.abs(transform[k] - sent[k]) > 0) log.movedAt = frame;
        data[at + k] = sent[k] = transform[k];
      }
      if (target.warpFrame !== frame && target.platform?.warpFrame !== frame) continue;
      target.warpedAt = frame;
      log.command(OP_WARP, 0, target.id, 0);
    }
  }

  /** A physics engine makes a teleport on its next step, so the warp waits for that. With no move by then, there was none. */
  #awaitStep(target: Tracked, { dt }: { readonly dt: number }): void {
    if (target.transform.some((value, i) => value !== target.sent[i])) return;
    target.warpWait += dt;
    target.warpFrame = target.warpWait > 2 * target.step ? 0 : target.warpFrame + 1;
  }

  #placeOf(target: Tracked | null): number[] | null {
    const place = new Float64Array(TRANSFORM_WORDS);
    if (!target?.source || !sampleWorld(target.source, place)) return null;
    this.origin.addTo(place, 0);
    return [...place];
  }

  #putAside(target: Tracked): void {
    const last = this.inUse.pop()!;
    if (last !== target) this.inUse[(last.index = target.index)] = last;
  }

  #warn(target: Tracked): void {
    const frame = this.frame + 1;
    // A teleport waits for a place to go to.
    if (target.warpFrame === frame) target.warpFrame++;
    if (target.warned) return;
    target.warned = true;
    const name = target.key ?? (target.source as { name?: unknown }).name;
    const which = typeof name === 'string' && name !== '' ? `The target "${name}"` : 'A target';
    const message = `${which} has a position or rotation that is not finite, or is a body that has been removed; it holds its last place.`;
    this.#report({ type: 'warning', code: 'target-not-finite', message, frame });
  }
}

/** The call that tells an engine how a target moves, as from its next frame. */
export function descriptionOf({ id, step, platform }: Tracked): Call<'describeTarget'> {
  return { call: 'describeTarget', target: id, step, platform: platform?.id ?? 0, seat: null };
}

export function checkStep(step: unknown, path: string): asserts step is number {
  if (!(typeof step === 'number' && step >= 0 && step < 1)) mismatch(path, 'seconds under 1, such as 1 / 60', step);
}

function hasNumbers(value: unknown, keys: string): boolean {
  return isRecord(value) && keys.split('').every((key) => typeof value[key] === 'number');
}
