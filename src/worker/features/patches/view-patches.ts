import { readItem } from '../../../../shared/exact-json.js';
import type { LayerManifests, LayerStart } from '../../../../shared/layers.js';
import type { LayersInfo } from '../../../../shared/protocol.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import { GAP_FIELDS, loadFields, saveFields, type Stored } from '../../core/state/stored-fields.js';
import type { Camera } from '../../core/tree/camera.js';
import type { Director } from '../../core/tree/director.js';
import { leafOf, type Tree } from '../../core/tree/tree.js';
import type { SavingView, ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import type { LayerKindHooks, Refusal } from '../layers/layer-kind.js';
import { Layers } from '../layers/layers.js';
import type { PatchType, PatchTypes } from './patch-types.js';
import { Patch } from './patch.js';

/** Runs one view's patches on its pose, oldest first. */
export class ViewPatches implements ViewHooks, LayerKindHooks<Patch> {
  #running: Patch[] = [];
  /** The leaf at the far end of the tree, as last seen. */
  #leaf: Tree | null = null;
  readonly #view: View;
  readonly #types: PatchTypes;

  constructor(view: View, types: PatchTypes) {
    this.#view = view;
    this.#types = types;
    view.find(Layers).kinds.patch = this;
  }

  get manifests(): LayerManifests {
    return this.#types.manifests;
  }

  get cameras(): Camera[] {
    return this.#running.map(({ camera }) => camera);
  }

  start(call: LayerStart): Patch | Refusal {
    const { stack, id: view } = this.#view;
    const context = call.settings.context ?? stack.directors[0].context.name;
    const director = stack.find(context);
    if (!director) return { context, reason: `"${context}" is not on the stack` };
    const patch = this.#create(call, this.#types.byName.get(call.name)!, director);
    this.#noteLeaf();
    patch.camera.reportSkipped({ view, context });
    this.adopt(patch);
    return patch;
  }

  adopt(patch: Patch): void {
    this.#running.push(patch);
    this.#leaf = leafOf(this.#view.stack.top.root);
    this.#view.handles.add(patch.camera);
    this.#view.enable(this);
  }

  /** A popped context's patches last until a blend from it is over. */
  isStranded(patch: Patch): boolean {
    return !patch.inPicture && !this.#view.stack.directors.includes(patch.director);
  }

  stop(patch: Patch): void {
    this.#running = this.#running.filter((each) => each !== patch);
    patch.camera.release();
    this.#view.handles.remove(patch.camera);
  }

  /** A running patch takes the name and the timing of its new definition, or fades out if that has gone. */
  redefined(): void {
    for (const patch of this.#running) {
      const rig = patch.camera.type;
      patch.call.name = rig.manifest.name;
      if (this.#types.isInForce(rig)) patch.setType(this.#types.of(rig));
      else patch.retire();
    }
  }

  beforeTree(): void {
    for (let i = 0; i < this.#running.length; i++) this.#running[i].advance(this.#view.tick);
    this.#noteLeaf();
  }

  adjustPose(root: Tree): void {
    const { output, tick } = this.#view;
    for (let i = 0; i < this.#running.length; i++) this.#running[i].apply(output, root, tick);
  }

  settle(): void {
    this.#noteLeaf();
  }

  inspect(): LayersInfo {
    const patches = this.#running.map(({ call, camera, weight }) => {
      return { patch: call.name, context: camera.context.name, weight };
    });
    return patches.length > 0 ? { patches } : {};
  }

  saveLayer({ camera, gap }: Patch, saving: SavingView): Stored {
    return {
      context: saving.contexts.indexOf(camera.context),
      ...saving.saveCamera(camera),
      gap: saveFields(gap, GAP_FIELDS),
      ...(!this.#types.isInForce(camera.type) && {
        definition: structuredClone(this.#types.of(camera.type).definition),
      }),
    };
  }

  loadLayer(call: LayerStart, stored: Stored, path: string, loaded: LoadedView): Patch {
    const create = (type: PatchType): Patch => {
      Object.assign(call, loaded.readValues(stored, path, type.rig));
      return this.#create(call, type, readItem(loaded.everyDirector, stored.context, `${path}.context`));
    };
    const patch =
      stored.definition === undefined
        ? create(this.#types.byName.get(call.name)!)
        : this.#types.withStored(call.name, stored.definition, create);
    loaded.otherCameras.push(patch.camera);
    loaded.loadState(patch.camera, stored, path);
    if (stored.gap !== undefined) loadFields(patch.gap, GAP_FIELDS, stored.gap, `${path}.gap`, loaded.map);
    return patch;
  }

  #create(call: LayerStart, type: PatchType, director: Director): Patch {
    const { stack, runtime } = this.#view;
    return new Patch(call, type, director, director === stack.top, runtime);
  }

  /** Tells the patches when the tree has gained a frozen pose. */
  #noteLeaf(): void {
    const leaf = leafOf(this.#view.stack.top.root);
    if (leaf !== this.#leaf && leaf?.kind === 'frozen') for (const patch of this.#running) patch.noteFrozen();
    this.#leaf = leaf;
  }
}
