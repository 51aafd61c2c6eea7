// Plays a preview in the game's own view. This knows nothing of the page.
//
// What the user asks for is only noted, and is sent just before the game's next frame. So a scrub costs one call a frame
// however fast the pointer moves, and an edit shows in the very frame that applies it.

import { messageOf } from '../../../../shared/errors.js';
import { PacketReader } from '../../../../shared/packets.js';
import { PREVIEW_CONTEXT } from '../../../../shared/preview.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { GameEvent } from '../../core/events.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { LiveCamera } from '../../core/live-camera.js';
import type { Service } from '../../core/service.js';
import type { Tracked } from '../../core/targets.js';
import { managerOf } from '../../features/directing/live-manager.js';
import type { LiveSequence } from '../../features/sequences/index.js';
import { ParamFiller } from './fill-params.js';
import { scriptOf, type Script, type Showing } from './script.js';

/** The most seconds that one frame of a paused game moves a preview on. */
const LONGEST_STEP = 0.1;
/** A looping sequence's end is its start, so a scrub stops this many seconds short of it. */
const SHORT_OF_END = 1e-6;

/** The previews that an editor has started. Any other has come back with a snapshot, and nobody would end it. */
const started = new WeakSet<object>();

interface Run {
  readonly showing: Showing;
  readonly view: number;
  /** The last frame before it began. */
  readonly since: number;
  definitions: Definitions;
  script: Script;
  handle?: LiveSequence;
  /** What has yet to be sent: a new script, and a moment to go to. */
  restart: boolean;
  goal?: number;
  /** What was last sent: the moment, the frame that carries it, and whether it plays. */
  sent: { time: number; frame: number; playing: boolean };
  playing: boolean;
}

export class PreviewPlayer implements FeatureHooks {
  readonly filler: ParamFiller;
  /** Whether a sequence starts again at its end, even if it does not loop in the game. */
  looping = false;
  readonly #service: Service;
  readonly #core: Core;
  readonly #onEnd: (why?: string) => void;
  readonly #unplug: () => void;
  readonly #packet = new PacketReader();
  #run: Run | undefined;
  /** Whether the game's last frame lasted no time on either clock, and the milliseconds at which it came. */
  #frozen = false;
  #submittedAt = 0;

  /** @param onEnd Hears that a preview has ended by itself, and why, unless it has simply played to its end. */
  constructor(service: Service, onEnd: (why?: string) => void) {
    this.#service = service;
    this.#core = service.core;
    this.#onEnd = onEnd;
    this.filler = new ParamFiller(this.#core);
    this.#unplug = this.#core.hooks.add(this);
    for (const camera of this.#core.cameras.byHandle.values()) removeStray(camera);
  }

  get showing(): Showing | undefined {
    return this.#run?.showing;
  }

  get view(): number | undefined {
    return this.#run?.view;
  }

  get playing(): boolean {
    return this.#run?.playing ?? false;
  }

  /** Whether the game has yet to submit a frame with what was last asked for. */
  get waiting(): boolean {
    const run = this.#run;
    return run !== undefined && (run.restart || run.goal !== undefined || run.playing !== run.sent.playing);
  }

  /** Seconds into what is being previewed. */
  get time(): number {
    if (!this.#run) return 0;
    const { goal, handle, sent, script } = this.#run;
    const answered = handle && this.#core.link.result.frame >= sent.frame;
    return Math.min(goal ?? (answered ? handle.time : sent.time), script.duration);
  }

  /** Shows something at a moment, or from where it is. If that cannot be done, it throws and changes nothing. */
  show(showing: Showing, view: number, playing: boolean, time?: number): void {
    let run = this.#run;
    if (run?.showing.kind !== showing.kind || run.showing.name !== showing.name || run.view !== view) {
      this.#core.sender.require('sequences', 'A preview');
      const { definitions } = this.#service;
      const script = this.#scriptOf(showing, view);
      this.stop();
      const sent = { time: 0, frame: 0, playing: true };
      run = this.#run = { showing, view, since: this.#core.frame, definitions, script, restart: true, sent, playing };
    }
    run.playing = playing;
    run.goal = time === undefined ? run.goal : Math.max(time, 0);
    // A game that draws only on demand wakes up for this.
    this.#core.sender.log.noteChange();
  }

  /** Gives a target parameter another target. Undefined goes back to the game's own. */
  pick(param: string, target: Tracked | null | undefined): void {
    if (target === undefined) this.filler.picked.delete(param);
    else this.filler.picked.set(param, target);
    if (this.#run) this.#run.restart = true;
    this.#core.sender.log.noteChange();
  }

  /** Cuts back to the game. */
  stop(): void {
    const handle = this.#run?.handle;
    this.#run = undefined;
    handle?.remove();
  }

  dispose(): void {
    this.#unplug();
    this.stop();
  }

  /** A hook in the game's `submit`, into which nothing may be thrown. */
  sample(): void {
    if (!this.#run) return;
    try {
      this.#steer(this.#run);
    } catch (error) {
      this.#end(messageOf(error));
    }
  }

  submitted(words: Float64Array, at: number): void {
    if (!this.#run) return;
    this.#frozen = this.#packet.open(words, at).realDt === 0;
    this.#submittedAt = performance.now();
  }

  heard({ type, context, frame, view, handle }: GameEvent): void {
    if (type !== 'activated') return;
    if (context === PREVIEW_CONTEXT) return removeStray(handle as LiveCamera);
    const run = this.#run;
    if (!run || frame <= run.since || view !== this.#core.viewsById.get(run.view)?.owner) return;
    // A cut-scene in a context that was already on the stack would wait, unseen, under the preview.
    const isCutScene =
      context !== this.#core.config.contexts[0] && managerOf(handle as LiveCamera)?.call.call !== 'select';
    if (isCutScene) this.#end('The game has started a camera of its own.');
  }

  #steer(run: Run): void {
    if (run.handle?.alive === false) return this.#end('The game has taken the picture back.');
    const { definitions } = this.#service;
    if (run.restart || definitions !== run.definitions) {
      const script = this.#scriptOf(run.showing, run.view);
      run.restart ||= script.key !== run.script.key;
      Object.assign(run, { script, definitions });
    }
    const { duration, loops } = run.script;
    let time = run.goal ?? (run.restart && run.handle ? this.time : undefined);
    if (run.playing && !loops && (time ?? this.time) >= duration - SHORT_OF_END) {
      if (this.looping) time = 0;
      // A blend back to the game would never end while its frames last no time.
      else if (this.#frozen || !run.handle) [time, run.playing] = [duration, false];
      else return this.#finish(run.handle);
    }
    // A fresh one blends from the game's live camera, as it will in the game.
    if (!run.handle && time === 0 && run.playing) time = undefined;
    if (run.restart) this.#start(run);
    const { handle, sent } = run as Required<Run>;
    if (time !== undefined) {
      time = Math.min(time, loops ? duration - SHORT_OF_END : duration);
      // A lone camera keeps the heading that the player has given it.
      if (run.showing.kind === 'camera') handle.seek(time);
      else handle.scrub(time);
      Object.assign(sent, { time, frame: this.#core.frame + 1 });
    }
    if (run.playing !== sent.playing) handle[run.playing ? 'play' : 'pause']();
    if (run.playing && this.#frozen)
      handle.advance(Math.min((performance.now() - this.#submittedAt) / 1000, LONGEST_STEP));
    sent.playing = run.playing;
    run.goal = undefined;
  }

  #start(run: Run): void {
    const { origin, viewsById, targets } = this.#core;
    const view = viewsById.get(run.view)?.owner as { playSequence(options: object): LiveSequence } | undefined;
    if (!view) throw new Error('Its view has been removed.');
    // The places in the script are as written, so the origin must not be added to them.
    const { shifted } = origin;
    origin.shifted = false;
    try {
      started.add((run.handle = view.playSequence(run.script.options)));
    } finally {
      origin.shifted = shifted;
    }
    // The frame's targets have been read already, and this may have put others to use.
    targets.sample({ dt: 0 });
    run.restart = false;
    run.sent = { time: 0, frame: this.#core.frame + 1, playing: true };
  }

  #scriptOf(showing: Showing, view: number): Script {
    return scriptOf(this.#core, this.#service.definitions, showing, (shape) => this.filler.valueFor(view, shape));
  }

  /** Leaves by the sequence's `exit`, as the game will. */
  #finish(handle: LiveSequence): void {
    handle.skip();
    this.#run = undefined;
    this.#onEnd();
  }

  #end(why: string): void {
    try {
      this.stop();
    } finally {
      this.#onEnd(why);
    }
  }
}

function removeStray(camera: LiveCamera | undefined): void {
  const manager = managerOf(camera) as LiveSequence | undefined;
  if (manager && !started.has(manager) && manager.call.cameras[0].context === PREVIEW_CONTEXT) manager.remove();
}
