// Plays the frames of a stretch on a service of its own, from any point that has been marked.

import { checkRecord, messageOf } from '../../../../shared/errors.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import { same } from '../../core/same.js';
import { Service } from '../../core/service.js';
import { startCore, transportOptions } from '../../create-service.js';
import { callOf } from '../../features/saving/frame-blocks.js';
import { Player } from '../../features/saving/player.js';
import type { OpenFrame, PathedCall, RecordedCall } from '../../features/saving/recording-format.js';
import { ReplayColliders } from '../../features/saving/replay-colliders.js';
import { captureCalls } from '../../features/saving/start-calls.js';
import { ColliderState } from './collider-state.js';
import { overlay, type Revision } from './revision.js';
import type { Stretch } from './stretch.js';

/** All that it takes to go on from just before one frame. */
export interface Mark {
  readonly index: number;
  readonly definitions: Definitions;
  readonly colliders: ColliderState;
  readonly calls: Promise<readonly PathedCall[]>;
}

/** Frames go to the engine this many at a time, or when something waits for them. */
const BATCH_FRAMES = 32;
const NO_SHIFT = [0, 0, 0];

export class Replayer {
  readonly service: Service;
  /** The stretch's own start. */
  readonly start: Mark;
  /** Every camera, patch and context that the frames so far have had, as they were played. */
  everDefined: Definitions;
  /** The next frame to be played. */
  index = 0;
  /** Hears of each call that cannot be made under a revision. It is left out, and the frames go on. */
  onSkip: (error: unknown) => void = () => {};
  readonly #core: Core;
  readonly #stretch: Stretch;
  readonly #kept: ReplayColliders;
  readonly #blank: RecordedCall[];
  #colliders = new ColliderState();
  /** The shake scale is no part of a snapshot, so this is the call that set it, if any has. */
  #shake: RecordedCall | undefined;
  #player: Player;
  #revision: Revision | undefined;

  /** The service is of the game's kind: on a worker of its own if the game has one, and with the game's nodes. */
  static async open(game: Service, stretch: Stretch, signal: AbortSignal): Promise<Replayer> {
    const options = { ...stretch.options, ...transportOptions.get(game.core), hangTimeout: Infinity, signal };
    const service = new Service(await startCore(options, true));
    if (signal.aborted) service.dispose();
    signal.addEventListener('abort', () => service.dispose());
    // The game has had these already, so they do not go to the console again.
    for (const type of ['warning', 'error'] as const) service.on(type, () => {});
    return new Replayer(service, stretch, await captureCalls(service.core));
  }

  private constructor(service: Service, stretch: Stretch, blank: RecordedCall[]) {
    this.service = service;
    this.#core = service.core;
    this.#stretch = stretch;
    this.#blank = blank;
    this.#kept = new ReplayColliders(this.#core, true);
    this.#player = new Player(this.#core, this.#kept);
    this.everDefined = service.definitions;
    const calls = Promise.resolve(stretch.start);
    this.start = { index: 0, definitions: service.definitions, colliders: new ColliderState(), calls };
  }

  get hasColliders(): boolean {
    return !this.#colliders.isEmpty;
  }

  mark(): Mark {
    const calls = captureCalls(this.#core, this.#player.recordedIds());
    const [shake, aliases] = [this.#shake, this.#player.aliasCalls()];
    const pathed = calls.then((all) =>
      [shake, ...all, ...aliases].flatMap((call): PathedCall[] => (call ? [[call, call.call]] : [])),
    );
    // It fails only when the service ends.
    pathed.catch(() => {});
    return {
      index: this.index,
      definitions: this.service.definitions,
      colliders: this.#colliders.copy(),
      calls: pathed,
    };
  }

  /** Forgets all that has been played, and takes up a mark. No collider is built again. */
  async resume(mark: Mark, revision?: Revision): Promise<void> {
    const { service } = this;
    const core = this.#core;
    const { definitions } = mark;
    const calls = await mark.calls;
    this.#revision = undefined;
    this.#player.edited = false;
    for (const view of service.addedViews) view.remove();
    const revises = revision !== undefined && mark === this.start;
    if (revises || !same(service.definitions, definitions)) {
      // With nothing running, nothing can stand in the way of the definitions.
      await this.#play(this.#blank.map((call) => [call, call.call]));
      await this.#flush();
      await service.redefine(definitions);
    }
    if (this.#shake) core.sender.send({ call: 'setShakeScale', scale: 1 });
    this.#shake = undefined;
    core.targets.releaseAll();
    await this.#flush();

    Object.assign(core.views[0].lens, { viewport: 0, sent: null });
    this.#player = new Player(core, this.#kept);
    this.#player.edited = revision !== undefined;
    this.#revision = revision;
    this.index = mark.index;
    await this.#play(mark.colliders.calls(this.#colliders).map((entry) => [callOf(entry), entry.call]));
    // Most calls wait for a frame, but a restore does not.
    const restore = calls.findLastIndex(([call]) => (call as RecordedCall | null)?.call === 'restore');
    await this.#play(calls.slice(0, restore));
    await this.#flush();
    await this.#play(calls.slice(restore));
    // As in a live edit, the cameras keep what they remember, and new nodes get their start.
    if (revises) await service.redefine(revision.definitions);
  }

  /** Plays the next frame. Returns a promise only if one of its calls takes time. */
  step(): Promise<void> | void {
    const frame = this.#stretch.frame(this.index);
    const working = this.#play(frame.calls);
    return working ? working.then(() => this.#submit(frame)) : this.#submit(frame);
  }

  #submit({ dt, realDt }: Pick<OpenFrame, 'dt' | 'realDt'>): void {
    const { link } = this.#core;
    link.holding = this.index % BATCH_FRAMES !== 0;
    this.#unshifted(() => this.service.submit(dt, realDt));
    link.holding = false;
    this.#core.deliver();
    this.index++;
  }

  async #flush(): Promise<void> {
    this.#unshifted(() => this.service.submit(0));
    await this.service.settled();
  }

  #play(calls: readonly PathedCall[], from = 0): Promise<void> | void {
    for (let i = from; i < calls.length; i++) {
      const [stored, path] = calls[i];
      try {
        const working = this.#make(checkRecord(stored, 'call') as RecordedCall);
        if (working)
          return working.catch((cause) => this.#refuse(stored, path, cause)).then(() => this.#play(calls, i + 1));
      } catch (cause) {
        this.#refuse(stored, path, cause);
      }
    }
  }

  #make(recorded: RecordedCall): Promise<unknown> | void {
    const call = this.#revision ? this.#revision.revise(recorded, this.#player) : recorded;
    if (!call) return;
    this.#colliders.note(call);
    if ((call.call as string) === 'setShakeScale') this.#shake = call;
    const play = (): Promise<unknown> | void => this.#unshifted(() => this.#player.play(call));
    const waits = call.call === 'define' || (call.call === 'redefine' && !this.#revision);
    return waits ? this.#define(play) : play();
  }

  /** A definition reaches the cameras that are alive, so a worker must first have told of those that have ended. */
  async #define(play: () => Promise<unknown> | void): Promise<void> {
    await this.service.settled();
    await play();
    if (!this.#revision) this.everDefined = overlay(this.service.definitions, this.everDefined);
  }

  #refuse(call: unknown, path: string, cause: unknown): void {
    this.#core.lifespan.signal.throwIfAborted();
    if (!this.#revision) throw new Error(`${path}: ${messageOf(cause)}`, { cause });
    if ((call as RecordedCall).call === 'restore') throw cause;
    this.onSkip(cause);
  }

  /** Recorded places are in the engine's world. At all other times the service has the game's origin, for its model. */
  #unshifted<Result>(work: () => Result): Result {
    const { origin } = this.#core;
    if (!origin.shifted) return work();
    const shift = [origin.x, origin.y, origin.z];
    origin.moveTo(NO_SHIFT);
    try {
      return work();
    } finally {
      origin.moveTo(shift);
    }
  }
}
