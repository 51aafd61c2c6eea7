// Plays the editor's preview over one of the game's views.

import type { CallHandlers } from '../../../../shared/calls.js';
import { readSequence, type ManagerStart } from '../../../../shared/directing.js';
import { PREVIEW_CONTEXT, type PreviewSteps } from '../../../../shared/preview.js';
import type { WireEvent } from '../../../../shared/protocol.js';
import type { WordReader, Words } from '../../../../shared/words.js';
import type { CameraType } from '../../core/compile/camera-type.js';
import type { EngineAccess } from '../../core/feature.js';
import type { Runtime } from '../../core/runtime.js';
import type { Camera } from '../../core/tree/camera.js';
import { Tick } from '../../core/tree/tick.js';
import type { ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import { Managers } from '../directing/managers.js';
import { ScrubbedSequence } from './scrubbed-sequence.js';

/** An id that no camera type has. */
const NO_TYPE = 0;

/** Runs a sequence in the view's `cover`, after the game's own frame. It does nothing until it is first asked to. */
export class Preview implements ViewHooks {
  readonly calls: CallHandlers = { preview: (steps) => this.#take(steps) };
  readonly #view: View;
  readonly #engine: EngineAccess;
  #start!: ManagerStart;
  #sequence!: ScrubbedSequence;
  /** The camera in the cover's base context, which shows the game's picture; and the game's camera type, as last seen. */
  #standIn: Camera | null = null;
  #standsFor: CameraType | undefined;
  #added = 0;

  constructor(view: View, engine: EngineAccess) {
    this.#view = view;
    this.#engine = engine;
  }

  afterFrame(): void {
    const view = this.#view;
    const { cover, tick } = view;
    if (!cover) return;
    this.#followGame();
    cover.tick.gameDt = cover.tick.realDt = tick.realDt + this.#added;
    cover.tick.aspect = tick.aspect;
    cover.tick.shaking = tick.shaking;
    cover.evaluate();
    view.cuts += cover.cuts;
    cover.cuts = this.#added = 0;
    const { directors, top } = cover.stack;
    if (directors.length === 1 && top.root?.kind !== 'blend') this.#close(!this.#standIn);
  }

  writeWatches(words: Float64Array, at: number): number {
    return this.#view.cover?.writeWatches(words, at) ?? at;
  }

  /** A new worker is only told how to come back to the same moment. */
  capture(words: Words): void {
    const { cover } = this.#view;
    const sequence = this.#sequence;
    const steps = cover && { start: this.#start, scrub: sequence.time, playing: !sequence.paused };
    words.appendJson(steps && sequence.outcome ? {} : steps);
  }

  resume(reader: WordReader): void {
    const steps = reader.json() as PreviewSteps | null;
    if (!steps) return;
    this.#view.cuts++;
    // If a type has gone, the editor's next call starts the preview again.
    if (steps.start?.cameras.every(({ type }) => this.#view.runtime.library.cameras.has(type))) this.#take(steps);
  }

  end(): void {
    this.#close(true);
  }

  #take({ start, seek, scrub, playing, advance = 0, end }: PreviewSteps): void {
    if (start) (this.#view.cover ?? this.#open()).handle({ call: 'playSequence', ...(this.#start = start) });
    if (!this.#view.cover) return;
    const sequence = this.#sequence;
    if (seek !== undefined) sequence.steer(['seek', seek]);
    if (scrub !== undefined) sequence.scrub(scrub);
    if (playing !== undefined) sequence.paused = !playing;
    this.#added += advance;
    if (end === 'cut') this.#close(true);
    else if (end && !sequence.outcome) sequence.steer(['skip']);
  }

  #open(): View {
    const view = this.#view;
    const { runtime, stack, tick } = view;
    const contexts = [stack.top.context.name, PREVIEW_CONTEXT];
    // The game hears of its problems and of what is in the way, and not of its cameras' comings and goings.
    const emit = (event: WireEvent): unknown => (event.code || event.type === 'occluders') && runtime.emit(event);
    const own = { contexts: { value: contexts }, realTime: { value: contexts }, emit: { value: emit } };
    const cover = (view.cover = this.#engine.spareView(view.id, Object.create(runtime, own) as Runtime));
    Object.assign(cover.tick, { input: tick.input, lens: tick.lens });
    cover.find(Managers).factories.playSequence = (spec, reader, path, templates) => {
      const params = templates.map(({ type }) => type.manifest.params);
      return (this.#sequence = new ScrubbedSequence(readSequence(spec, reader, path, params), templates, cover, path));
    };
    runtime.emit({ type: 'occluders', view: view.id, value: [] });
    view.enable(this);
    if (!view.ready) return cover;

    runtime.library.define('', { nodes: [] }, NO_TYPE);
    this.#standIn = cover.stack.activate({ handle: 0, type: NO_TYPE, context: contexts[0], params: [], variables: [] });
    runtime.library.drop(NO_TYPE);
    this.#followGame();
    // A frame of no time moves the history to the picture, patches and all, and keeps its velocity.
    cover.stack.top.history.copy(stack.top.history).record(view.output, new Tick());
    return cover;
  }

  /** The stand-in takes the name and the transitions of the game's camera, so that blends are chosen as in the game. */
  #followGame(): void {
    const standIn = this.#standIn;
    const type = this.#view.stack.top.running?.type;
    standIn?.startFrom(this.#view.output);
    if (!standIn || !type || type === this.#standsFor) return;
    const manifest = { ...standIn.type.manifest, name: type.manifest.name };
    standIn.type = { ...standIn.type, enter: type.enter, exit: type.exit, manifest };
    this.#standsFor = type;
  }

  #close(cut: boolean): void {
    const view = this.#view;
    if (view.cover && cut) view.cuts++;
    view.cover?.end();
    view.cover = this.#standIn = null;
    this.#standsFor = undefined;
  }
}
