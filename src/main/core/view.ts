import type { Call } from '../../../shared/calls.js';
import { mismatch } from '../../../shared/errors.js';
import { POINTER } from '../../../shared/pointer.js';
import type { Inspection } from '../../../shared/protocol.js';
import type { TargetIds } from '../../../shared/values.js';
import type { CameraPose } from './api/pose.js';
import type { CoreViewMethods } from './api/view.js';
import { checkActivation, checkPop } from './check-calls.js';
import type { Core } from './core.js';
import { addMethods } from './feature.js';
import type { LiveCamera } from './live-camera.js';
import { ViewState } from './view-state.js';

const SCREEN_UNITS = 'a finite number of screen units';

const DEFAULT_WAIT_MS = 10;

/** One picture, as the game holds it. Each call checks all its arguments before it changes anything. Features add more. */
export class View implements CoreViewMethods {
  readonly #core: Core;
  readonly #state: ViewState;

  constructor(core: Core, id: number) {
    this.#core = core;
    this.#state = new ViewState(id, this, core);
    for (const hooks of core.hooks.all) addMethods(this, hooks.viewMethods?.(this.#state));
    if (core.lifespan.ended) return;
    core.views.push(this.#state);
    core.viewsById.set(id, this.#state);
  }

  get alive(): boolean {
    return this.#state.alive;
  }

  /** @internal For the fader: the pose as it was last read, whereas another `read` could bring a newer one. */
  get lastPose(): CameraPose {
    return this.#state.pose;
  }

  activate(camera: unknown, options: unknown = {}): LiveCamera {
    const core = this.#core;
    const type = core.types.find(camera, 'activate');
    const call = this.#send((ids) => checkActivation(core, type, options, ids));
    return core.cameras.add(this.#state, type, call);
  }

  pop(options: unknown = {}): void {
    if (this.alive) this.#send((ids) => checkPop(this.#core, options, ids));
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
    const { pointer } = this.#state;
    pointer.place[0] = x;
    pointer.place[1] = y!;
    pointer.moveCursor(dragging);
  }

  setViewport(width: number, height: number): void {
    if (!Number.isFinite(width) || width < 0) mismatch('setViewport: width', 'a finite size, 0 or more', width);
    if (!Number.isFinite(height) || height < 0) mismatch('setViewport: height', 'a finite size, 0 or more', height);
    const aspect = width / height;
    if (aspect > 0 && aspect < Infinity) this.#state.lens.viewport = aspect;
  }

  read(maxWaitMs: number = DEFAULT_WAIT_MS): CameraPose {
    if (!Number.isFinite(maxWaitMs) || maxWaitMs < 0)
      mismatch('read: maxWaitMs', 'finite milliseconds, 0 or more', maxWaitMs);
    const core = this.#core;
    if (!core.lifespan.ended) core.join.wait(this.#state.removed ? 0 : maxWaitMs);
    core.deliver();
    if (!core.link.current) core.meter.noteLate(core.frame);
    const pose = this.#state.read(maxWaitMs);
    const { inFrame } = core.hooks;
    for (let i = 0; i < inFrame.length; i++) inFrame[i].afterRead?.(this.#state);
    return pose;
  }

  inspect(): Promise<Inspection> {
    const core = this.#core;
    return core.lifespan.guard(() => core.query(this.#state.id, 'inspect') as Promise<Inspection>);
  }

  /** Checks a call and sends it. A target that its transition names stays in use until it is released. */
  #send<Sent extends Call>(check: (transitionTargets: TargetIds) => Sent): Sent {
    const { targets, sender } = this.#core;
    const named: number[] = [];
    const call = check((value) => named[named.push(targets.idOf(value)) - 1]);
    if (this.alive) sender.send(call, this.#state.id);
    for (const id of named) targets.use(id);
    return call;
  }
}
