import { Quaternion, Vector3 } from 'three';
import { POSE_AT } from '../../../../shared/pose-fields.js';
import * as R from '../../../../shared/records.js';
import type { CameraEvents } from '../../core/api/events.js';
import type { Core } from '../../core/core.js';
import type { ViewState } from '../../core/view-state.js';
import type { TapRead } from './types.js';

export interface Listener {
  problem(event: CameraEvents['warning' | 'error']): void;
  read(read: TapRead): void;
}

const spies = new WeakMap<Core, Spy>();
const eye = new Vector3();
const turn = new Quaternion();

/**
 * Hears a service's submits, reads and problems. It shadows methods on that service's own objects while a tap is open,
 * so the service needs no hook, and pays for none.
 */
export class Spy {
  readonly #core: Core;
  readonly #listeners = new Set<Listener>();
  readonly #undo: (() => void)[] = [];
  readonly #read;

  /** Returns the function that stops it, which tells whether this was the service's last listener. */
  static listen(core: Core, listener: Listener): () => boolean {
    const spy = spies.get(core) ?? new Spy(core);
    spies.set(core, spy);
    spy.#listeners.add(listener);
    return () => {
      spy.#listeners.delete(listener);
      if (spy.#listeners.size > 0) return false;
      for (const undo of spy.#undo) undo();
      return spies.delete(core);
    };
  }

  private constructor(core: Core) {
    const { listeners, link, origin, views } = core;
    const { log } = link;
    this.#core = core;
    this.#read = { view: 0, pose: views[0].pose, frame: 0, time: 0, pivot: new Vector3(), origin };

    const emit = listeners.emit.bind(listeners);
    this.#shadow(listeners, 'emit', (event) => {
      if (event.type === 'warning' || event.type === 'error') for (const each of this.#listeners) each.problem(event);
      emit(event);
    });
    const [open, close] = [log.open.bind(log), log.close.bind(log)];
    let packet = -1;
    this.#shadow(log, 'open', (frame) => (packet = open(frame)));
    this.#shadow(log, 'close', (merge) => {
      if (packet >= 0) this.#read.time += log.words.data[packet + R.PACKET_REAL_DT];
      packet = -1;
      this.#watchViews();
      return close(merge);
    });
    this.#watchViews();
  }

  #shadow<Owner extends object, Key extends keyof Owner>(owner: Owner, key: Key, method: Owner[Key]): void {
    owner[key] = method;
    this.#undo.push(() => Reflect.deleteProperty(owner, key));
  }

  #watchViews(): void {
    for (const view of this.#core.views) {
      if (Object.hasOwn(view, 'read')) continue;
      const read = view.read.bind(view);
      this.#shadow(view, 'read', (...args) => {
        const pose = read(...args);
        this.#tell(view);
        return pose;
      });
    }
  }

  #tell({ id, pose }: ViewState): void {
    const { frame, link } = this.#core;
    const { result } = link;
    const read = Object.assign(this.#read, { view: id, pose, frame });
    read.pivot.set(0, 0, 0);
    for (let i = 0, at = R.RESULT_HEADER; i < result[R.RESULT_VIEWS]; i++, at += R.VIEW_WORDS) {
      if (result[at + R.VIEW_ID] !== id) continue;
      // The pose may have been carried along, snapped or shifted since, and the pivot goes with it.
      const evaluated = at + R.VIEW_POSE;
      read.pivot.fromArray(result, evaluated + POSE_AT.pivot).sub(eye.fromArray(result, evaluated + POSE_AT.position));
      read.pivot.applyQuaternion(turn.fromArray(result, evaluated + POSE_AT.quaternion).conjugate());
    }
    read.pivot.applyQuaternion(pose.quaternion).add(pose.position);
    for (const each of this.#listeners) each.read(read);
  }
}
