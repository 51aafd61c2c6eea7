// Holds parameters at the editor's values, against a game that sets them.
//
// The game's own values are left in its handles. A held value is sent after them in the same frame, and the newest wins.
// The hooks are plugged in only while something is held.

import type { SequenceSpec } from '../../../../shared/directing.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { checkValue, isStruct, NO_TARGETS, toWords, type Value } from '../../../../shared/values.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { FrameLog } from '../../core/link/frame-log.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { LiveParam } from '../../core/live-param.js';
import { same } from '../../core/same.js';
import type { Service } from '../../core/service.js';
import { managerOf } from '../../features/directing/live-manager.js';
import { Layers } from '../../features/layers/index.js';
import { declarationOf, type Owner } from '../document/written.js';

/** One parameter of every live camera or patch of a name. */
export interface Hold extends Owner {
  readonly param: string;
  /** As a definition would have it, so a place is that before any `shiftOrigin`. */
  readonly value: unknown;
}

const isFor = (owner: Owner, param: string) => (hold: Hold) =>
  hold.kind === owner.kind && hold.name === owner.name && hold.param === param;

/** Returns a checked value, or null if the parameter no longer takes it. */
function fitted(shape: ParamManifest, value: unknown): Value | null {
  try {
    return checkValue(shape, value, shape.name, NO_TARGETS);
  } catch {
    return null;
  }
}

/** A held parameter follows every change to its default, so that what is saved is what was seen, also after an undo. */
export class Holds implements FeatureHooks {
  readonly #service: Service;
  readonly #core: Core;
  /** The hold that each parameter was last sent. A camera that is defined again has new parameters. */
  readonly #sent = new WeakMap<LiveParam, Hold>();
  #all: readonly Hold[] = [];
  #known: Definitions | undefined;
  /** What is to be sent in this frame. */
  #due: LiveParam[] = [];
  #unplug: (() => void) | undefined;

  constructor(service: Service) {
    this.#service = service;
    this.#core = service.core;
  }

  /** It is the same array until a hold begins, changes or ends. */
  get all(): readonly Hold[] {
    if (this.#all.length > 0) this.#followDefaults();
    return this.#all;
  }

  find(owner: Owner, param: string): Hold | undefined {
    return this.all.find(isFor(owner, param));
  }

  /** Tells what overrides a parameter's default in the live cameras. A hold cannot win against a sequence's keys. */
  driverOf(owner: Owner, param: string): 'game' | 'keys' | undefined {
    const cameras = this.#camerasOf(owner);
    const isKeyed = (camera: LiveCamera): boolean => {
      const manager = managerOf(camera);
      if (manager?.call.call !== 'playSequence' || manager.handles[manager.current] !== camera) return false;
      return Object.hasOwn((manager.call.spec as SequenceSpec).shots[manager.current].keys ?? {}, param);
    };
    if (cameras.some(isKeyed)) return 'keys';
    return cameras.some((camera) => (camera.param(param)?.value ?? null) !== null) ? 'game' : undefined;
  }

  /** From the next frame, this value wins over any that the game gives. */
  hold({ kind, name }: Owner, param: string, value: unknown): void {
    const others = this.all.filter((hold) => !isFor({ kind, name }, param)(hold));
    this.#known = this.#service.definitions;
    this.#all = [...others, { kind, name, param, value }];
    this.#unplug ??= this.#core.hooks.add(this);
    this.#core.link.log.noteChange();
  }

  /** Gives the parameter the game's newest value again. */
  release(owner: Owner, param: string): void {
    if (!this.#all.some(isFor(owner, param))) return;
    this.#all = this.#all.filter((hold) => !isFor(owner, param)(hold));
    for (const camera of this.#camerasOf(owner)) {
      const live = camera.param(param);
      if (live && this.#sent.delete(live)) camera.set(param, this.#core.origin.convert(live.shape, live.value!, -1));
    }
    this.#core.link.log.noteChange();
    if (this.#all.length > 0) return;
    this.#unplug?.();
    this.#unplug = undefined;
  }

  releaseAll(): void {
    for (const hold of this.#all) this.release(hold, hold.param);
  }

  sample(): void {
    this.#due = [];
    for (const hold of this.all) {
      for (const camera of this.#camerasOf(hold)) {
        const live = camera.param(hold.param);
        // A camera that the game has given no value goes by the default.
        if (!live || live.value === null || (!live.queued && this.#sent.get(live) === hold)) continue;
        const value = fitted(live.shape, hold.value);
        if (value === null) this.release(hold, hold.param);
        if (value === null) break;
        const twin = new LiveParam(live.shape, null, camera.view, live.key);
        if (isStruct(live.shape.type)) twin.struct = value;
        else toWords(live.shape, value, twin.words, NO_TARGETS);
        this.#sent.set(live, hold);
        this.#due.push(twin);
      }
    }
  }

  write(log: FrameLog): void {
    for (const twin of this.#due) twin.write(log);
  }

  #camerasOf({ kind, name }: Owner): LiveCamera[] {
    const { cameras, hooks } = this.#core;
    if (kind === 'camera') return [...cameras.byHandle.values()].filter(({ type }) => type.name === name);
    const layers = [...hooks.find(Layers).live.values()];
    return layers.filter((layer) => layer.kind === 'patch' && layer.name === name).map(({ values }) => values);
  }

  #followDefaults(): void {
    const [before, now] = [this.#known!, this.#service.definitions];
    if (before === now) return;
    this.#known = now;
    for (const hold of this.#all) {
      const [was, is] = [before, now].map((definitions) => declarationOf(definitions, hold, hold.param));
      if (is && is.type === was?.type && same(is.default, was.default)) continue;
      if (is?.default === undefined) this.release(hold, hold.param);
      else this.hold(hold, hold.param, is.default);
    }
  }
}
