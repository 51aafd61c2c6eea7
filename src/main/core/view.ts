import { checkRecord, mismatch } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';
import { POINTER } from '../../../shared/pointer.js';
import type { Inspection } from '../../../shared/protocol.js';
import type { TargetIds } from '../../../shared/values.js';
import type { Occluder } from '../features/collision/api.js';
import type { SelectionHandle, SequenceHandle } from '../features/directing/api.js';
import type { CameraPose } from './api/pose.js';
import type { AddedView, CameraView } from '../api.js';
import { checkActivation, checkPop } from './check-calls.js';
import type { Core } from './core.js';
import { startProgram } from '../features/directing/live-program.js';
import { addLayer, layersOf, turnGoal, type LiveLayer } from '../features/layers/live-layer.js';
import { LiveCamera } from './live-camera.js';
import { ViewState } from './view-state.js';

const SCREEN_UNITS = 'a finite number of screen units';

const DEFAULT_WAIT_MS = 10;

/** The calls that concern one picture. Each checks all its arguments before it changes anything. */
export class View implements CameraView {
  readonly #core: Core;
  readonly #state: ViewState;

  constructor(core: Core, id: number) {
    this.#core = core;
    this.#state = new ViewState(id, this);
    if (core.lifespan.ended) return;
    core.views.push(this.#state);
    core.viewsById.set(id, this.#state);
  }

  get alive(): boolean {
    return !this.#core.lifespan.ended && !this.#state.removed;
  }

  get occluders(): readonly Occluder[] {
    return this.#state.occluders;
  }

  get layers(): CameraView['layers'] {
    return layersOf(this.#core, this.#state.id).filter((layer) => layer.alive) as CameraView['layers'];
  }

  activate(camera: unknown, options: unknown = {}): LiveCamera {
    const core = this.#core;
    const type = core.types.find(camera, 'activate');
    const call = this.#checked('activate', (ids) => checkActivation(core, type, options, ids));
    call.handle = core.nextId();
    const handle = new LiveCamera(core, this.#state.id, type, call);
    if (!this.alive) handle.end();
    else {
      core.cameras.set(call.handle, handle);
      core.link.log.call(this.#state.id, call);
    }
    return handle;
  }

  pop(options: unknown = {}): void {
    if (!this.alive) return;
    const call = this.#checked('pop', (ids) => checkPop(this.#core, options, ids));
    this.#core.link.log.call(this.#state.id, call);
  }

  select(options: unknown): SelectionHandle {
    return startProgram(this.#core, this.#state.id, 'select', options) as unknown as SelectionHandle;
  }

  playSequence(options: unknown): SequenceHandle {
    return startProgram(this.#core, this.#state.id, 'playSequence', options) as unknown as SequenceHandle;
  }

  addModifier(options: unknown): LiveLayer<'modifier'> {
    return addLayer(this.#core, this.#state, 'modifier', '', options);
  }

  addPatch(name: unknown, options: unknown = {}): LiveLayer<'patch'> {
    return addLayer(this.#core, this.#state, 'patch', name, options);
  }

  moveTo(point: unknown, options: unknown = {}): LiveLayer<'action'> {
    return addLayer(this.#core, this.#state, 'action', 'moveTo', options, { point });
  }

  turnTo(goal: unknown, options: unknown = {}): LiveLayer<'action'> {
    return addLayer(this.#core, this.#state, 'action', 'turnTo', options, turnGoal(goal));
  }

  resetPitch(options: unknown = {}): LiveLayer<'action'> {
    const { pitch = 0, ...rest } = checkRecord(options, 'resetPitch: options');
    return addLayer(this.#core, this.#state, 'action', 'resetPitch', rest, { pitch });
  }

  look(yaw: number, pitch: number): void {
    if (!Number.isFinite(yaw)) mismatch('look: yaw', 'a finite number of degrees', yaw);
    if (!Number.isFinite(pitch)) mismatch('look: pitch', 'a finite number of degrees', pitch);
    this.#state.yaw += yaw;
    this.#state.pitch += pitch;
  }

  pan(x: number, y: number): void {
    const { pointer } = this.#state;
    const { words } = pointer;
    if (!Number.isFinite(x) || !Number.isFinite(words[POINTER.pan] + x)) mismatch('pan: x', SCREEN_UNITS, x);
    if (!Number.isFinite(y) || !Number.isFinite(words[POINTER.pan + 1] + y)) mismatch('pan: y', SCREEN_UNITS, y);
    words[POINTER.pan] += x;
    words[POINTER.pan + 1] += y;
    pointer.due ||= x !== 0 || y !== 0;
  }

  zoom(factor: number): void {
    if (!Number.isFinite(factor) || factor <= 0) mismatch('zoom: factor', 'a finite number above 0', factor);
    const { pointer } = this.#state;
    pointer.words[POINTER.zoom] += Math.log(factor);
    pointer.due ||= factor !== 1;
  }

  setCursor(x: number | null, y?: number, dragging = false): void {
    if (x === null) return this.#state.pointer.dropCursor();
    if (!Number.isFinite(x)) mismatch('setCursor: x', `${SCREEN_UNITS}, or null`, x);
    if (!Number.isFinite(y)) mismatch('setCursor: y', SCREEN_UNITS, y);
    if (typeof dragging !== 'boolean') mismatch('setCursor: dragging', 'true or false', dragging);
    this.#state.pointer.setCursor(x, y!, dragging);
  }

  setViewport(width: number, height: number): void {
    if (!Number.isFinite(width) || width < 0) mismatch('setViewport: width', 'a finite size, 0 or more', width);
    if (!Number.isFinite(height) || height < 0) mismatch('setViewport: height', 'a finite size, 0 or more', height);
    const aspect = width / height;
    if (aspect > 0 && aspect < Infinity) this.#state.viewport = this.#state.aspect = aspect;
  }

  read(maxWaitMs: number = DEFAULT_WAIT_MS): CameraPose {
    if (!Number.isFinite(maxWaitMs) || maxWaitMs < 0)
      mismatch('read: maxWaitMs', 'finite milliseconds, 0 or more', maxWaitMs);
    const core = this.#core;
    if (!core.lifespan.ended) core.join.wait(this.#state.removed ? 0 : maxWaitMs);
    if (core.lateReads && maxWaitMs > 0 && !core.link.current) core.lateReads.noteLate(core.frame);
    core.deliver();
    return this.#state.read(core, maxWaitMs);
  }

  inspect(): Promise<Inspection> {
    const core = this.#core;
    return core.lifespan.guard(() => core.query(this.#state.id, 'inspect') as Promise<Inspection>);
  }

  /** Checks a call and the room for it. A target that its transition names stays in use until it is released. */
  #checked<Call>(path: string, check: (transitionTargets: TargetIds) => Call): Call {
    const { targets, link } = this.#core;
    const named: number[] = [];
    const call = check((value) => named[named.push(targets.idOf(value)) - 1]);
    if (this.alive) link.log.checkRoom(path);
    for (const id of named) targets.use(id);
    return call;
  }
}

export class ExtraView extends View implements AddedView {
  /** @internal */
  readonly id: number;
  readonly #core: Core;

  constructor(core: Core) {
    checkLimit('views', core.views.length + 1, 'addView');
    const id = core.nextId();
    super(core, id);
    this.id = id;
    this.#core = core;
    if (!this.alive) return;
    core.addedViews = [...core.addedViews, this];
    core.link.log.chore({ call: 'addView' }, id);
  }

  remove(): void {
    if (!this.alive) return;
    const core = this.#core;
    const [state] = core.views.splice(core.addedViews.indexOf(this) + 1, 1);
    state.removed = true;
    state.occluders = [];
    core.addedViews = core.addedViews.filter((view) => view !== this);
    core.link.log.chore({ call: 'removeView' }, this.id);
  }
}
