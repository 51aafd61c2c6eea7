// Reads back a view that save-view.ts has stored.

import type { Call } from '../../../../shared/calls.js';
import { checkFlag, checkList, checkRecord, describe, fail, mismatch, unknownName } from '../../../../shared/errors.js';
import { readItem, readNumber } from '../../../../shared/exact-json.js';
import { LIMITS } from '../../../../shared/limits.js';
import type { Activation, ParamManifest } from '../../../../shared/protocol.js';
import { checkTransition, type BlendSpec } from '../../../../shared/transition-spec.js';
import type { Value } from '../../../../shared/values.js';
import type { Slot } from '../block/layout.js';
import type { CameraType } from '../compile/camera-type.js';
import type { Runtime } from '../runtime.js';
import { Pose } from '../pose/pose.js';
import { Blend } from '../tree/blend.js';
import { Camera } from '../tree/camera.js';
import { Director } from '../tree/director.js';
import { History } from '../tree/history.js';
import type { TransitionInstance } from '../tree/transition-instance.js';
import { Frozen, Reference, type Tree } from '../tree/tree.js';
import * as F from './stored-fields.js';
import { loadSlots, readSlot, renumber, stateSlots, targetIdsOf } from './stored-slots.js';

/** Where a stored view comes from, and what its ids are to become. */
export interface StoredView {
  readonly stored: F.Stored;
  /** Names it in errors. */
  readonly path: string;
  /** The handle and the type that each stored camera gets. */
  readonly instances: readonly { handle: number; type: number }[];
  readonly map: F.MapTarget;
}

/**
 * One view's contexts, cameras and blends, built again from what `saveView` wrote. It checks all that it reads, and touches
 * nothing that is running. Each feature then reads its own keys, by way of this.
 */
export class LoadedView {
  readonly path: string;
  /** Gives a stored target's id in this service. */
  readonly map: F.MapTarget;
  /** The stack, bottom first. */
  directors: Director[] = [];
  /** Those, and then the popped ones that something still reaches. */
  everyDirector: Director[] = [];
  /** The templates come first. */
  readonly cameras: Camera[] = [];
  readonly templates: Camera[] = [];
  /** The cameras that features have loaded, to run outside the tree. */
  readonly otherCameras: Camera[] = [];
  /** Oldest first. */
  readonly blends: Blend<Tree>[] = [];
  /** The call that would start each of `cameras`. Features add the calls that would start what they have loaded. */
  readonly calls: Call[] = [];
  readonly #source: StoredView;
  readonly #runtime: Runtime;
  readonly #lastTick: number;
  readonly #listsRead = new Set(['lens', 'contexts', 'cameras', 'tree', 'missed']);

  /** @param lastTick The count that an awake camera last ticked at. */
  constructor(source: StoredView, runtime: Runtime, lastTick: number) {
    this.path = source.path;
    this.map = source.map;
    this.#source = source;
    this.#runtime = runtime;
    this.#lastTick = lastTick;
  }

  get stored(): F.Stored {
    return this.#source.stored;
  }

  /** A feature's list, which a stored view leaves out while it is empty. Each item comes with its path. */
  list(key: string): [item: F.Stored, path: string][] {
    this.#listsRead.add(key);
    return checkList(this.stored[key] ?? [], `${this.path}.${key}`).map((item, i) => {
      const path = `${this.path}.${key}[${i}]`;
      return [checkRecord(item, path), path];
    });
  }

  /** Throws for a list that no feature has read, so that nothing stored is dropped in silence. */
  checkAllRead(): void {
    for (const [key, value] of Object.entries(this.stored)) {
      if (Array.isArray(value) && value.length > 0 && !this.#listsRead.has(key))
        fail(`${this.path}.${key}`, 'this worker does not hold the feature that these belong to');
    }
  }

  loadStack(view: number): void {
    const { stored, path, instances } = this.#source;
    const { contexts: known } = this.#runtime;
    const contexts = checkList(stored.contexts, `${path}.contexts`).map((each, i) =>
      checkRecord(each, `${path}.contexts[${i}]`),
    );
    const directors = contexts.map(({ name }, i) => {
      const index = known.indexOf(name as string);
      if (index < 0)
        unknownName(`${path}.contexts[${i}]`, `this service has no context ${describe(name)}`, name, known);
      return new Director(view, this.#runtime, index);
    });
    this.everyDirector = directors;
    const top = readItem(directors, readNumber(stored.depth, `${path}.depth`) - 1, `${path}.depth`);
    const stack = (this.directors = directors.slice(0, directors.indexOf(top) + 1));
    if (stack[0].context.name !== known[0]) fail(`${path}.contexts[0]`, `this service's base context is "${known[0]}"`);
    if (new Set(stack.map(({ context }) => context.name)).size < stack.length)
      fail(`${path}.contexts`, 'a context is on the stack twice');

    checkList(stored.cameras, `${path}.cameras`).forEach((each, i) => {
      const at = `${path}.cameras[${i}]`;
      const saved = checkRecord(each, at);
      const director = readItem(directors, saved.context, `${at}.context`);
      const camera = this.#loadCamera(saved, at, instances[i], director);
      if (i < readNumber(stored.templates ?? 0, `${path}.templates`)) {
        if (camera.template || stack.includes(director)) fail(at, 'this cannot be a template');
        this.templates.push(camera);
      }
      this.loadState(camera, saved, at);
    });
    stack.forEach((director, i) => {
      const at = `${path}.contexts[${i}].running`;
      F.loadFields(director.history, F.HISTORY_FIELDS, contexts[i].history, `${path}.contexts[${i}].history`, this.map);
      if (i === 0 && contexts[i].running === null) return;
      director.root = director.running = readItem(this.cameras, contexts[i].running, at);
      if (director.running.context !== director.context) fail(at, 'this camera is in another context');
    });

    const root = (top.root = this.#loadTree(checkList(stored.tree, `${path}.tree`), `${path}.tree`, directors));
    const heading = root?.kind === 'blend' ? root.target : root?.kind === 'frozen' ? null : root;
    if (heading !== top.running) fail(`${path}.tree`, 'it does not lead to the running camera');
  }

  /** Gives back the data blocks, if what was loaded is not to be used. */
  release(): void {
    for (const camera of [...this.cameras, ...this.otherCameras]) camera.rig.block.release();
    for (const blend of this.blends) blend.release();
  }

  /** The parameters and variables of a camera. */
  readValues(saved: F.Stored, path: string, type: CameraType): Pick<Activation, 'params' | 'variables'> {
    const valuesOf = (key: 'params' | 'variables', slots: readonly Slot[]): (Value | null)[] =>
      type.manifest[key].map((shape: ParamManifest, i) => {
        // A parameter is held to its bounds. A variable may have been set by a wire, which is not.
        const value = readSlot(slots[i], saved[key], `${path}.${key}`, this.map, key === 'params' ? shape : undefined);
        return value === null && shape.required ? fail(`${path}.${key}.${shape.name}`, 'this is now required') : value;
      });
    const params = type.params.map(({ value }) => value);
    return { params: valuesOf('params', params), variables: valuesOf('variables', type.variables) };
  }

  /** The rest of a camera, once it has been made with those values. */
  loadState(camera: Camera, saved: F.Stored, path: string): void {
    F.loadFields(camera, F.CAMERA_FIELDS, saved, path, this.map);
    if (saved.subject !== undefined)
      F.loadFields(camera.subject, F.SUBJECT_FIELDS, saved.subject, `${path}.subject`, this.map);
    camera.tickedAt = checkFlag(saved.awake, `${path}.awake`) ? this.#lastTick : this.#lastTick - 1;

    const state = checkRecord(saved.state, `${path}.state`);
    const renumbered = renumber(state, checkList(saved.nodes, `${path}.nodes`), camera.type);
    loadSlots(camera.rig.block, stateSlots(camera.rig.block), renumbered, `${path}.state`, this.map);
  }

  #loadCamera(saved: F.Stored, path: string, instance: { handle: number; type: number }, director: Director): Camera {
    const template =
      saved.template === undefined ? undefined : readItem(this.templates, saved.template, `${path}.template`);
    const type = template?.type ?? this.#runtime.library.cameras.get(instance.type)!;
    const lifetime = saved.lifetime === null ? undefined : readNumber(saved.lifetime, `${path}.lifetime`);
    const values = this.readValues(saved, path, type);
    const handle = template?.handle ?? instance.handle;
    const call: Call<'activate'> = {
      call: 'activate',
      ...instance,
      handle,
      context: director.context.name,
      ...values,
      lifetime,
    };
    const camera = new Camera(call, director.context, director.history.last, this.#runtime, template);
    this.cameras.push(camera);
    this.calls.push(call);
    return camera;
  }

  /** The list runs from the root down the source side, so it is built from its end. */
  #loadTree(spine: unknown[], path: string, directors: Director[]): Tree | null {
    if (spine.length > 2 * LIMITS.blends + 1) fail(path, `past the limit of ${LIMITS.blends} blends`);
    return spine.reduceRight<Tree | null>((source, each, i) => {
      const at = `${path}[${i}]`;
      const saved = checkRecord(each, at);
      const kinds = source ? ['blend', 'reference'] : ['leaf', 'frozen'];
      if (!kinds.includes(saved.kind as string)) mismatch(`${at}.kind`, `"${kinds.join('" or "')}"`, saved.kind);
      if (saved.kind === 'reference')
        return new Reference(readItem(directors, saved.context, `${at}.context`).context, source!);
      if (saved.kind === 'frozen') {
        const frozen = new Frozen(new Pose());
        F.loadFields(frozen, ['pose'], saved, at, this.map);
        return frozen;
      }
      const camera = readItem(this.cameras, saved.camera, `${at}.camera`);
      if (this.templates.includes(camera)) fail(`${at}.camera`, 'a template cannot be in the tree');
      return source ? this.#loadBlend(saved, at, source, camera) : camera;
    }, null);
  }

  #loadBlend(saved: F.Stored, path: string, source: Tree, target: Camera): Blend<Tree> {
    const map = this.map;
    const types = this.#runtime.library.storedTransitions;
    const spec: BlendSpec | 'cut' =
      saved.transition === null
        ? { type: '', duration: 0, inputs: {} }
        : checkTransition(saved.transition, types, `${path}.transition`, targetIdsOf(map));
    if (spec === 'cut' || this.blends.length === LIMITS.blends) fail(path, 'this blend cannot be');
    const blend = new Blend<Tree>(spec, source, target, new History(), this.#runtime);
    const { step } = blend;
    this.blends.push(blend);
    F.loadFields(blend, F.BLEND_FIELDS, saved, path, map);
    if (saved.calledBack !== undefined) F.loadFields(blend, F.CALLED_BACK_FIELDS, saved, path, map);
    F.loadFields(step, F.STEP_FIELDS, saved.step, `${path}.step`, map);
    if (saved.bow !== undefined) F.loadFields(blend.bow, F.BOW_FIELDS, saved.bow, `${path}.bow`, map);
    F.loadFields(step.gap, F.GAP_FIELDS, saved.gap, `${path}.gap`, map);
    F.loadFields(step.history, F.HISTORY_FIELDS, saved.history, `${path}.history`, map);
    if (step.elapsed < 0) mismatch(`${path}.step.elapsed`, 'seconds, 0 or more', step.elapsed);
    step.target = target.pose;
    if (saved.running === null) blend.release();
    else if (blend.transition) this.#loadTransition(blend.transition, saved.running, `${path}.running`);
    return blend;
  }

  #loadTransition(transition: TransitionInstance, stored: unknown, path: string): void {
    const saved = checkRecord(stored, path);
    const wrapped = checkList(saved.wrapped, `${path}.wrapped`);
    transition.started = checkFlag(saved.started, `${path}.started`);
    loadSlots(transition.block, stateSlots(transition.block), saved.state, `${path}.state`, this.map);
    transition.wrapped.forEach((inner, i) => this.#loadTransition(inner, wrapped[i], `${path}.wrapped[${i}]`));
  }
}
