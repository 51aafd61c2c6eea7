import { checkFlag, checkKeys, checkName, mismatch } from '../../../shared/errors.js';
import { checkImpulse } from '../../../shared/impulse.js';
import type { EventType, ShakeCall, TransportKind } from '../../../shared/protocol.js';
import { PACKET_DT, PACKET_REAL_DT, RESULT_FRAME } from '../../../shared/records.js';
import type { ColliderHandle } from '../features/collision/api.js';
import type { CameraReference, TargetHandle, Trackable } from './api/handles.js';
import type { Recorder, RestoredCamera, Snapshot } from '../features/saving/api.js';
import type { CameraService, CameraStats } from '../api.js';
import { captureState } from '../features/saving/capture-state.js';
import type { Core } from './core.js';
import { tellFiles } from '../files/source.js';
import { copyCamera } from './plain-data.js';
import { ExtraView, View } from './view.js';

/** The calls that concern every view. The service is also the first view. */
export class Service extends View implements CameraService {
  readonly transport: TransportKind;
  readonly #core: Core;
  #paused = false;

  constructor(core: Core) {
    super(core, 0);
    this.transport = core.link.transport.kind;
    this.#core = core;
  }

  /** @internal For the inspector. */
  get core(): Core {
    return this.#core;
  }

  get stats(): CameraStats {
    return this.#core.meter.read(this.#core.frame, this.#core.link.result);
  }

  get addedViews(): readonly ExtraView[] {
    return this.#core.addedViews;
  }

  addView(): ExtraView {
    return new ExtraView(this.#core);
  }

  submit(dt: number, realDt: number = dt): number {
    if (!Number.isFinite(dt) || dt < 0) mismatch('submit: dt', 'finite seconds, 0 or more', dt);
    if (!Number.isFinite(realDt) || realDt < 0) mismatch('submit: realDt', 'finite seconds, 0 or more', realDt);
    const core = this.#core;
    if (core.lifespan.ended) return core.frame;
    const { link, targets, colliders, views } = core;
    const log = link.log;
    core.join.noteSubmit();
    core.lateReads?.noteSubmit();
    targets.sample();
    colliders?.sample();

    const at = log.open(++core.frame);
    log.words.data[at + PACKET_DT] = dt;
    log.words.data[at + PACKET_REAL_DT] = realDt;
    if (this.#paused && dt > 0) log.movedAt = log.frame;
    this.#paused = dt === 0;
    core.changedParams.write(log);
    targets.write();
    colliders?.write();
    for (let i = 0; i < views.length; i++) views[i].write(log);
    const packet = log.close(link.farBehind);
    core.recorder?.noteFrame(log.words.data, packet, packet !== at);
    if (!link.send() || this.transport === 'inline') core.pump();
    return core.frame;
  }

  settled(): Promise<void> {
    const core = this.#core;
    const { frame, link } = core;
    return core.lifespan.guard(() =>
      core.until(() => {
        core.deliver();
        return link.result[RESULT_FRAME] >= frame && !link.owesEvents;
      }),
    );
  }

  track(object: Trackable, options?: unknown): TargetHandle {
    return this.#core.targets.track(object, options);
  }

  define(name: string, definition: unknown, options: unknown = {}): Promise<CameraReference> {
    const core = this.#core;
    const defined = core.lifespan.guard(async () => {
      const live = checkFlag(checkKeys(options, ['live'], 'define: options').live, 'define: options.live');
      await core.types.define(checkName(name, 'define'), copyCamera(definition, `cameras.${name}`), core, live);
      return Object.freeze({ name });
    });
    return tellFiles({ cameras: { [name]: definition } }, defined);
  }

  addCollider(source: unknown, options: unknown = {}): Promise<ColliderHandle> {
    const core = this.#core;
    return core.lifespan.guard(async () => {
      if (!core.colliders) {
        const shape = core.origin.hold(source, options);
        const { Colliders } = await import('../features/collision/colliders.js');
        source = shape();
        core.colliders ??= new Colliders(core);
      }
      return core.colliders.add(source, options);
    });
  }

  impulse(options: unknown = {}): void {
    const spec = checkImpulse(options, 'impulse: options');
    const position = spec.position && this.#core.origin.convert({ type: 'point' }, spec.position);
    // Again, because the origin may have taken the position past the largest number.
    this.#shake({ call: 'impulse', options: checkImpulse({ ...spec, position }, 'impulse: options') });
  }

  setShakeScale(scale: number): void {
    if (!Number.isFinite(scale) || scale < 0) mismatch('setShakeScale', 'a finite number, 0 or more', scale);
    this.#shake({ call: 'setShakeScale', scale });
    this.#core.shakeScale = scale + 0;
  }

  shiftOrigin(shift: unknown): void {
    this.#core.origin.shift(shift);
  }

  snapshot(): Promise<Snapshot> {
    const core = this.#core;
    return core.lifespan.guard(async () => {
      const [capture, { snapshotOf }] = await Promise.all([
        captureState(core),
        import('../features/saving/snapshot.js'),
      ]);
      return snapshotOf(capture, core);
    });
  }

  restore(snapshot: unknown, options: unknown = {}): Promise<RestoredCamera[]> {
    const core = this.#core;
    return core.lifespan.guard(async () =>
      (await import('../features/saving/restore.js')).restore(core, snapshot, options),
    );
  }

  record(): Promise<Recorder> {
    const core = this.#core;
    return core.lifespan.guard(async () => (await import('../features/saving/recorder.js')).Tape.start(core));
  }

  on(type: EventType, listener: (event: never) => void): () => void {
    return this.#core.listeners.add(type, listener);
  }

  dispose(): void {
    this.#core.end(new DOMException('The camera service was disposed.', 'AbortError'));
    this.#core.listeners.close();
  }

  #shake(call: ShakeCall): void {
    if (!this.alive) return;
    this.#core.link.log.checkRoom(call.call);
    this.#core.link.log.call(0, call);
  }
}
