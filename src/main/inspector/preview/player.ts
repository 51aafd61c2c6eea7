// Plays a preview in the game's own view. This knows nothing of the page.
//
// What the user asks for is only noted, and is sent just before the game's next frame. So a scrub costs one call a frame
// however fast the pointer moves, and an edit shows in the very frame that applies it.

import { messageOf } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { PacketReader } from '../../../../shared/packets.js';
import { PREVIEW_CONTEXT, type PreviewSteps } from '../../../../shared/preview.js';
import { targetsIn } from '../../../../shared/values.js';
import type { Core } from '../../core/core.js';
import type { Definitions } from '../../core/definitions.js';
import type { GameEvent } from '../../core/events.js';
import type { FeatureHooks } from '../../core/feature.js';
import type { LiveCamera } from '../../core/live-camera.js';
import { Origin } from '../../core/origin.js';
import type { Service } from '../../core/service.js';
import type { Tracked } from '../../core/targets.js';
import { checkManager } from '../../features/directing/check-manager.js';
import { managerOf } from '../../features/directing/live-manager.js';
import { ParamFiller } from './fill-params.js';
import { scriptOf, type Script, type Showing } from './script.js';

/** The most seconds that one frame of a paused game moves a preview on. */
const LONGEST_STEP = 0.1;
/** A looping sequence's end is its start, so a scrub stops this many seconds short of it. */
const SHORT_OF_END = 1e-6;

interface Run {
  readonly showing: Showing;
  readonly view: number;
  /** The last frame before it began. */
  readonly since: number;
  definitions: Definitions;
  script: Script;
  /** Once it has started: the watch by which the engine tells its time, and what that last told. */
  watch?: number;
  time: number;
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
  /** The view and the targets of the last preview that was started. It may still be leaving by its exit. */
  #started: { view: number; targets: number[] } | undefined;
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
    const { goal, watch, time, sent, script } = this.#run;
    const answered = watch !== undefined && this.#core.link.result.frame >= sent.frame;
    return Math.min(goal ?? (answered ? time : sent.time), script.duration);
  }

  /** Shows something at a moment, or from where it is. If that cannot be done, it throws and changes nothing. */
  show(showing: Showing, view: number, playing: boolean, time?: number): void {
    let run = this.#run;
    if (run?.showing.kind !== showing.kind || run.showing.name !== showing.name || run.view !== view) {
      const { definitions } = this.#service;
      const script = this.#scriptOf(showing, view);
      this.stop();
      const sent = { time: 0, frame: 0, playing: true };
      run = this.#run = {
        showing,
        view,
        since: this.#core.frame,
        definitions,
        script,
        time: 0,
        restart: true,
        sent,
        playing,
      };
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
    this.#forget();
    if (!this.#started) return;
    this.#send(this.#started.view, { end: 'cut' });
    for (const id of this.#started.targets) this.#core.targets.unuse(id);
    this.#started = undefined;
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
    const run = this.#run;
    if (!run || frame <= run.since || view !== this.#core.viewsById.get(run.view)?.owner) return;
    // A cut-scene or a menu would run unseen under the preview.
    const isCutScene =
      context !== this.#core.config.contexts[0] && managerOf(handle as LiveCamera)?.call.call !== 'select';
    if (isCutScene) this.#end('The game has started a camera of its own.');
  }

  #steer(run: Run): void {
    if (!this.#core.viewsById.get(run.view)?.alive) return this.#end('Its view has been removed.');
    const { definitions } = this.#service;
    if (run.restart || definitions !== run.definitions) {
      const script = this.#scriptOf(run.showing, run.view);
      run.restart ||= script.key !== run.script.key;
      Object.assign(run, { script, definitions });
    }
    const { duration, loops } = run.script;
    const fresh = run.watch === undefined;
    let time = run.goal ?? (run.restart && !fresh ? this.time : undefined);
    if (run.playing && !loops && (time ?? this.time) >= duration - SHORT_OF_END) {
      if (this.looping) time = 0;
      // A blend back to the game would never end while its frames last no time.
      else if (this.#frozen || fresh) [time, run.playing] = [duration, false];
      else return this.#finish(run);
    }
    // A fresh one blends from the game's live camera, as it will in the game.
    if (fresh && time === 0 && run.playing) time = undefined;
    const steps: PreviewSteps = run.restart ? { start: this.#start(run) } : {};
    const { sent } = run;
    if (time !== undefined) {
      time = Math.min(time, loops ? duration - SHORT_OF_END : duration);
      // A lone camera keeps the heading that the player has given it.
      steps[run.showing.kind === 'camera' ? 'seek' : 'scrub'] = time;
      Object.assign(sent, { time, frame: this.#core.frame + 1 });
    }
    if (run.playing !== sent.playing) steps.playing = run.playing;
    if (run.playing && this.#frozen)
      steps.advance = Math.min((performance.now() - this.#submittedAt) / 1000, LONGEST_STEP);
    if (Object.keys(steps).length > 0) this.#send(run.view, steps);
    sent.playing = run.playing;
    run.goal = undefined;
  }

  /** Returns the sequence for the engine. Its cameras get no handles here, so they are no part of the game's state. */
  #start(run: Run): PreviewSteps['start'] {
    const core = this.#core;
    const { targets, config } = core;
    const { watches } = core.cameras;
    // The script has a context of its own, and its places are as written, so the origin must not be added to them.
    const own = { origin: { value: new Origin() }, config: { value: { ...config, contexts: ['', PREVIEW_CONTEXT] } } };
    const { call, types } = checkManager(
      Object.create(core, own) as Core,
      'playSequence',
      run.script.options,
      targets.idOf,
    );
    const { spec, cameras } = call;
    watches.delete(run.watch!);
    checkLimit('watches', watches.size + 1, 'A preview');
    watches.set((run.watch = cameras[0].handle), {
      acceptWords: (words, at) => (run.time = words[at + 1]),
      acceptStruct() {},
    });

    const used = cameras.flatMap(({ params }, i) =>
      params.flatMap((value, k) => (value === null ? [] : targetsIn(types[i].params[k], value))),
    );
    for (const id of used) targets.use(id);
    for (const id of this.#started?.targets ?? []) targets.unuse(id);
    this.#started = { view: run.view, targets: used };
    // The frame's targets have been read already, and this may have put others to use.
    targets.sample({ dt: 0 });
    run.restart = false;
    run.sent = { time: 0, frame: core.frame + 1, playing: true };
    return { spec, cameras };
  }

  #send(view: number, steps: PreviewSteps): void {
    if (this.#core.viewsById.get(view)?.alive) this.#core.sender.send({ call: 'preview', ...steps }, view);
  }

  #forget(): void {
    if (this.#run?.watch) this.#core.cameras.watches.delete(this.#run.watch);
    this.#run = undefined;
  }

  #scriptOf(showing: Showing, view: number): Script {
    return scriptOf(this.#core, this.#service.definitions, showing, (shape) => this.filler.valueFor(view, shape));
  }

  /** Leaves by the sequence's `exit`, as the game will. */
  #finish({ view }: Run): void {
    this.#send(view, { end: 'exit' });
    this.#forget();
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
