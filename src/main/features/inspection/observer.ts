// Lets an inspector hear a service's reads and problems.

import { Vector3 } from 'three';
import { PacketReader } from '../../../../shared/packets.js';
import { POSE_AT } from '../../../../shared/pose-fields.js';
import { VIEW_POSE } from '../../../../shared/records.js';
import type { Core } from '../../core/core.js';
import type { GameEvent } from '../../core/events.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { ViewState } from '../../core/view-state.js';

export interface Listener {
  problem(event: GameEvent): void;
  /**
   * @param time The real seconds that have been submitted since it began to listen.
   * @param pivot Where the pose's pivot is. It is reused.
   */
  read(view: ViewState, time: number, pivot: Vector3): void;
}

/** One open inspector's hooks. They are plugged in only while it is open, so a game without one pays nothing. */
export class Observer implements FeatureHooks {
  readonly #core: Core;
  readonly #listener: Listener;
  readonly #unplug: () => void;
  readonly #packet = new PacketReader();
  readonly #pivot = new Vector3();
  readonly #eye = new Vector3();
  #time = 0;
  /** The real seconds of the last packet, which a merged packet includes again. */
  #lastDt = 0;

  constructor(core: Core, listener: Listener) {
    core.sender.require('inspection', 'createInspector');
    this.#core = core;
    this.#listener = listener;
    this.#unplug = core.hooks.add(this);
  }

  submitted(words: Float64Array, at: number, merged: boolean): void {
    const { realDt } = this.#packet.open(words, at);
    this.#time += merged ? realDt - this.#lastDt : realDt;
    this.#lastDt = realDt;
  }

  afterRead(view: ViewState): void {
    const { pose, record } = view;
    const pivot = this.#pivot.set(0, 0, 0);
    // The pose may have been carried along, snapped or shifted since it was evaluated, and the pivot goes with it.
    if (pose.ready && view.alive) {
      const at = record.at + VIEW_POSE;
      pivot.fromArray(record.words, at + POSE_AT.pivot).sub(this.#eye.fromArray(record.words, at + POSE_AT.position));
    }
    this.#listener.read(view, this.#time, pivot.add(pose.position));
  }

  heard(event: GameEvent): void {
    if (event.type === 'warning' || event.type === 'error') this.#listener.problem(event);
  }

  /** When the last one closes, the engine stops timing its nodes. */
  close(): void {
    const { hooks, link, lifespan } = this.#core;
    this.#unplug();
    // It can fail only because the service has ended.
    if (!hooks.find(Observer) && !lifespan.ended) link.ask(({ control }) => control.readState(null)).catch(() => {});
  }
}
