// The service that a game holds, and the views that it adds.

import { checkFlag, checkKeys, checkName, mismatch } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import type { EventType, TransportKind } from '../../../shared/protocol.js';
import type { CameraReference, TargetHandle, Trackable, TrackableBody } from './api/handles.js';
import type { CameraStats, CoreServiceMethods } from './api/service.js';
import type { Core } from './core.js';
import { defineType } from './define.js';
import { definitionsOf, type Definitions } from './definitions.js';
import { addMethods } from './feature.js';
import { copyCamera } from './plain-data.js';
import { tellFiles } from './source.js';
import { View } from './view.js';

/** The seconds of the frame being submitted. They travel in an object, so that V8 does not box them. */
class FrameTime {
  dt = 0;
  realDt = 0;
}

/** So many frames in a row, each longer than so many seconds, are no stall, nor a hidden tab's timer of one second. */
const SUSPECT = { frames: 10, seconds: 1.5 };

/** The calls that concern every view. The service is also the first view. Features add more. */
export class Service extends View implements CoreServiceMethods {
  readonly transport: TransportKind;
  /**
   * @internal A feature adds it. It applies a new set of definitions from the next frame, whole or not at all. If they
   * are sound but what is running cannot take them, the error has `needsRestart`.
   */
  declare readonly redefine: (next: Definitions) => Promise<void>;
  readonly #core: Core;
  readonly #time = new FrameTime();
  #addedViews: readonly AddedView[] = [];
  /** The suspiciously long frames in a row. It stops counting once they have been reported. */
  #longFrames = 0;

  constructor(core: Core) {
    super(core, 0);
    this.transport = core.link.transport.kind;
    this.#core = core;
    for (const hooks of core.hooks.all) addMethods(this, hooks.serviceMethods);
    core.hooks.add({ end: () => (this.#addedViews = []) });
  }

  /** @internal For the inspector. */
  get core(): Core {
    return this.#core;
  }

  /** @internal The definitions as they are now. It is the same object until they change. */
  get definitions(): Definitions {
    return definitionsOf(this.#core);
  }

  get stats(): CameraStats {
    return this.#core.meter.read(this.#core.frame, this.#core.link.result);
  }

  get addedViews(): readonly AddedView[] {
    return this.#addedViews;
  }

  addView(): AddedView {
    return this.addViewAs(this.#core.sender.nextId());
  }

  /** @internal For a replay, whose views keep their ids. */
  addViewAs(id: number): AddedView {
    const core = this.#core;
    checkLimit('views', core.views.length + 1, 'addView');
    const view = new AddedView(core, id, () => (this.#addedViews = this.#addedViews.filter((each) => each !== view)));
    if (view.alive) this.#addedViews = [...this.#addedViews, view];
    return view;
  }

  submit(dt: number, realDt: number = dt): number {
    if (!Number.isFinite(dt) || dt < 0) mismatch('submit: dt', 'finite seconds, 0 or more', dt);
    if (!Number.isFinite(realDt) || realDt < 0) mismatch('submit: realDt', 'finite seconds, 0 or more', realDt);
    const core = this.#core;
    if (core.lifespan.ended) return core.frame;
    const { link, targets, views } = core;
    const { log } = link;
    const hooks = core.hooks.inFrame;
    core.join.noteSubmit();
    this.#time.dt = dt;
    this.#time.realDt = realDt;
    targets.sample(this.#time);
    for (let i = 0; i < hooks.length; i++) hooks[i].sample?.();

    if (this.#longFrames < SUSPECT.frames) this.#checkUnit();
    const opened = log.open(this.#time);
    core.cameras.changedParams.write(log);
    targets.write();
    for (let i = 0; i < hooks.length; i++) hooks[i].write?.(log);
    for (let i = 0; i < views.length; i++) views[i].write(log);
    const packet = log.close(link.farBehind);
    for (let i = 0; i < hooks.length; i++) hooks[i].submitted?.(log.words.data, packet, packet !== opened);
    if (!link.send() || this.transport === 'inline') core.pump();
    return log.frame;
  }

  settled(): Promise<void> {
    const core = this.#core;
    const { frame, link } = core;
    return core.lifespan.guard(() =>
      core.until(() => {
        core.deliver();
        return link.result.frame >= frame && !link.owesEvents;
      }),
    );
  }

  track(object: Trackable | TrackableBody, options?: unknown): TargetHandle {
    return this.#core.targets.track(object, options);
  }

  define(name: string, definition: unknown, options: unknown = {}): Promise<CameraReference> {
    const core = this.#core;
    const defined = core.lifespan.guard(async () => {
      const live = checkFlag(checkKeys(options, ['live'], 'define: options').live, 'define: options.live');
      const path = `cameras.${checkName(name, 'define')}`;
      await defineType(core, name, copyCamera(definition, path, core.config.stored), live);
      return Object.freeze({ name });
    });
    return tellFiles({ cameras: { [name]: definition } }, defined);
  }

  shiftOrigin(shift: unknown): void {
    this.#core.origin.shift(shift);
  }

  on(type: EventType, listener: (event: never) => void): () => void {
    return this.#core.events.add(type, listener);
  }

  dispose(): void {
    this.#core.end(new DOMException('The camera service was disposed.', 'AbortError'));
    this.#core.events.close();
  }

  /** Warns, once, if the game seems to give milliseconds. A frame of no time tells nothing. */
  #checkUnit(): void {
    const longest = Math.max(this.#time.dt, this.#time.realDt);
    if (longest > 0) this.#longFrames = longest > SUSPECT.seconds ? this.#longFrames + 1 : 0;
    if (this.#longFrames === SUSPECT.frames) this.#warnOfUnit();
  }

  #warnOfUnit(): void {
    const { dt, realDt } = this.#time;
    const given = dt > SUSPECT.seconds ? `dt of ${dt}` : `realDt of ${realDt}`;
    const message = `submit takes seconds, but a ${given}, frame after frame, looks like milliseconds. Divide it by 1000.`;
    this.#core.events.report({ type: 'warning', code: 'dt-in-milliseconds', message, frame: this.#core.frame + 1 });
  }
}

export class AddedView extends View {
  /** @internal */
  readonly id: number;
  readonly #core: Core;
  readonly #onRemove: () => void;

  constructor(core: Core, id: number, onRemove: () => void) {
    super(core, id);
    this.id = id;
    this.#core = core;
    this.#onRemove = onRemove;
    core.sender.send({ call: 'addView' }, id);
  }

  remove(): void {
    if (!this.alive) return;
    const { views, viewsById, sender } = this.#core;
    const state = viewsById.get(this.id)!;
    state.removed = true;
    views.splice(views.indexOf(state), 1);
    sender.send({ call: 'removeView' }, this.id);
    this.#onRemove();
  }
}
