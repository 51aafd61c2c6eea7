import { readItem } from '../../../../shared/exact-json.js';
import type { LayerManifests, LayerStart } from '../../../../shared/layers.js';
import type { LayersInfo } from '../../../../shared/protocol.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import { loadFields, saveFields, type Stored } from '../../core/state/stored-fields.js';
import type { Camera } from '../../core/tree/camera.js';
import type { SavingView, ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import type { LayerKindHooks } from '../layers/layer-kind.js';
import { Layers } from '../layers/layers.js';
import { readParams, saveParams } from '../layers/stored-params.js';
import { CameraModifiers } from './camera-modifiers.js';
import { FadingStep, STEP_FIELDS, SUBJECT_FIELDS } from './fading-step.js';
import { Modifier } from './modifier.js';

/** Runs one view's modifiers, and binds them to each of its cameras. */
export class ViewModifiers implements ViewHooks, LayerKindHooks<Modifier> {
  readonly manifests: LayerManifests;
  /** Oldest first. */
  #running: Modifier[] = [];
  /** Counts the changes to those. */
  #revision = 0;
  /** Whether one has stopped that may still be bound. */
  #stale = false;
  /** Those that have started or ended in this frame's calls, and that fade. */
  readonly #changed: Modifier[] = [];
  readonly #view: View;
  readonly #byCamera = new WeakMap<Camera, CameraModifiers>();

  constructor(view: View, manifests: LayerManifests) {
    this.manifests = manifests;
    this.#view = view;
    view.find(Layers).kinds.modifier = this;
  }

  start(call: LayerStart): Modifier {
    const modifier = this.#create(call);
    this.#change(modifier, () => this.adopt(modifier));
    return modifier;
  }

  adopt(modifier: Modifier): void {
    this.#running.push(modifier);
    this.#revision++;
    this.#view.enable(this);
  }

  remove(modifier: Modifier): void {
    this.#change(modifier, () => modifier.exit());
  }

  stop(modifier: Modifier): void {
    this.#running = this.#running.filter((each) => each !== modifier);
    this.#revision++;
    this.#stale = true;
  }

  beforeTree(): void {
    const running = this.#running;
    if (running.length > 0) this.#bindAll();
    for (let i = 0; i < running.length; i++) {
      running[i].age += this.#view.tick.dt;
      running[i].weigh();
    }
  }

  settle(): void {
    if (this.#stale) this.#bindAll();
  }

  inspect(): LayersInfo {
    const modifiers = this.#running.map(({ call: { name, params, settings }, priority, weight }) => {
      const inputs = this.manifests[name].params.flatMap((shape, i) => (params[i] === null ? [] : [shape.name]));
      return { node: name, inputs, ...(settings.tags && { tags: settings.tags }), priority, weight };
    });
    return modifiers.length > 0 ? { modifiers } : {};
  }

  saveLayer({ call }: Modifier, { usedTargets }: SavingView): Stored {
    return saveParams(call, this.manifests[call.name], usedTargets);
  }

  loadLayer(call: LayerStart, stored: Stored, path: string, { map }: LoadedView): Modifier {
    call.params = readParams(stored, this.manifests[call.name], path, map);
    return this.#create(call);
  }

  /** The snapshot format calls a fading step a seam. */
  save({ cameras }: SavingView): Stored {
    const seams = cameras.flatMap((each, camera) => {
      const step = this.#byCamera.get(each)?.step;
      return step ? [{ camera, ...saveFields(step, [...STEP_FIELDS, ...SUBJECT_FIELDS]) }] : [];
    });
    return seams.length > 0 ? { seams } : {};
  }

  load(loaded: LoadedView): void {
    for (const [stored, path] of loaded.list('seams')) {
      const camera = readItem(loaded.cameras, stored.camera, `${path}.camera`);
      const fields = [...STEP_FIELDS, ...SUBJECT_FIELDS.filter((key) => key in stored)];
      loadFields((this.#of(camera).step = new FadingStep()), fields, stored, path, loaded.map);
    }
  }

  #create(call: LayerStart): Modifier {
    return new Modifier(call, this.#view.runtime.library.nodes[call.name]);
  }

  #of(camera: Camera): CameraModifiers {
    if (!this.#byCamera.has(camera)) this.#byCamera.set(camera, new CameraModifiers(camera));
    return this.#byCamera.get(camera)!;
  }

  /** A change that fades is bound after the frame's other calls, so that its step is measured in the world that is shown. */
  #change(modifier: Modifier, change: () => void): void {
    const instant = modifier.fadeIn === 0;
    if (instant || this.#changed.length === 0) this.#bindAll();
    if (!instant) this.#changed.push(modifier);
    change();
    this.#revision++;
    if (instant) this.#bindAll();
  }

  /** Binds the modifiers to each camera that is new, or to all if they have changed. */
  #bindAll(): void {
    const { cameras } = this.#view.stack;
    this.#stale = false;
    for (let i = 0; i < cameras.length; i++) {
      const own = this.#of(cameras[i]);
      if (own.revision === this.#revision && own.rig === cameras[i].rig) continue;
      own.revision = this.#revision;
      own.update(this.#running.toSorted(byPriority), this.#changed, this.#view.tick);
    }
    if (this.#changed.length > 0) this.#changed.length = 0;
  }
}

function byPriority(a: Modifier, b: Modifier): number {
  return a.priority - b.priority;
}
