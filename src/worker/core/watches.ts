// Sends the values that the game watches back to it.

import { WATCH_WORDS } from '../../../shared/records.js';
import type { Value } from '../../../shared/values.js';
import { STRUCT_BASE, type Slot } from './block/layout.js';
import type { Camera } from './tree/camera.js';
import type { Runtime } from './runtime.js';

export type CapturedWatch = [id: number, handle: number, name: string];

interface Watch {
  readonly id: number;
  readonly camera: Camera;
  slot: Slot;
  /** For a struct: the value last sent. */
  sent: Value | null;
}

/** A template's newest instance stands in for it. */
function shownFor(watched: Camera): Camera {
  const { instances } = watched;
  return instances.length > 0 ? instances[instances.length - 1] : watched;
}

function structOf({ camera, slot }: Watch): Value {
  return shownFor(camera).rig.block.structs[slot.offset - STRUCT_BASE];
}

/** The slots that the game watches. Plain values ride with each result; structs go as events when they change. */
export class Watches {
  #plain: Watch[] = [];
  #structs: Watch[] = [];
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  add(id: number, camera: Camera, name: string): void {
    const slot = camera.type.watchable.get(name);
    // A live `define` may have come between.
    if (slot) (slot.size === 0 ? this.#structs : this.#plain).push({ id, camera, slot, sent: null });
  }

  drop(camera: Camera): void {
    this.#plain = this.#plain.filter((watch) => watch.camera !== camera);
    this.#structs = this.#structs.filter((watch) => watch.camera !== camera);
  }

  /** After a live `define`: follows each slot to its new place. One that has gone, or changed its type, is dropped. */
  rebind(): void {
    const keep = (watch: Watch): boolean => {
      const { name, type, options } = watch.slot;
      watch.slot = watch.camera.type.watchable.get(name)!;
      return watch.slot?.type === type && String(watch.slot.options) === String(options);
    };
    this.#plain = this.#plain.filter(keep);
    this.#structs = this.#structs.filter(keep);
  }

  capture(): CapturedWatch[] {
    return [...this.#plain, ...this.#structs].map(({ id, camera, slot }) => [id, camera.handle, slot.name]);
  }

  /** @param cameras By handle. The game already has the values that they hold now. */
  resume(watches: readonly CapturedWatch[], cameras: { get(handle: number): Camera | undefined }): void {
    for (const [id, handle, name] of watches) this.add(id, cameras.get(handle)!, name);
    for (const watch of this.#structs) watch.sent = structOf(watch);
  }

  sendChangedStructs(): void {
    for (let i = 0; i < this.#structs.length; i++) {
      const watch = this.#structs[i];
      const value = structOf(watch);
      if (value !== watch.sent) this.#runtime.emit({ type: 'watched', watch: watch.id, value: (watch.sent = value) });
    }
  }

  /** Returns the index after the last record. */
  write(words: Float64Array, at: number): number {
    for (let i = 0; i < this.#plain.length; i++) {
      const { id, camera, slot } = this.#plain[i];
      words[at] = id;
      shownFor(camera).rig.block.readWords(slot, words, at + 1);
      at += WATCH_WORDS;
    }
    return at;
  }
}
