import type { LayerCall, LayersInfo } from '../../../../shared/layers.js';
import type { Runtime } from '../../core/runtime.js';
import type { Pose } from '../../core/pose/pose.js';
import { stayAwake } from '../../core/pose/rest.js';
import type { Camera } from '../../core/tree/camera.js';
import type { ContextStack } from '../../core/tree/context-stack.js';
import type { Director } from '../../core/tree/director.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Tree } from '../../core/tree/tree.js';
import { Action } from '../actions/action.js';
import { Modifier } from '../modifiers/modifier.js';
import { Patch } from '../patches/patch.js';
import { Tuning } from '../modifiers/camera-modifiers.js';

export type AnyLayer = Modifier | Patch | Action;

/** One view's modifiers, patches and actions: when they start, run and end. */
export class Layers {
  /** Oldest first. */
  all: AnyLayer[] = [];
  /** Counts the changes to the modifiers. */
  #revision = 0;
  /** The leaf at the far end of the tree, as last seen. */
  #leaf: Tree | null = null;
  readonly #stack: ContextStack;
  readonly #tick: Tick;
  readonly #runtime: Runtime;
  readonly #onDestroy: (camera: Camera) => void;

  constructor(stack: ContextStack, tick: Tick, runtime: Runtime, onDestroy: (camera: Camera) => void) {
    this.#stack = stack;
    this.#tick = tick;
    this.#runtime = runtime;
    this.#onDestroy = onDestroy;
  }

  /** What runs the patches' nodes. */
  get cameras(): Camera[] {
    return this.all.flatMap((layer) => (layer.kind === 'patch' ? [layer.camera] : []));
  }

  /** Makes a layer without starting it. Null for a patch with no context, or an action with no camera. */
  create(call: LayerCall, director: Director | undefined, camera: Camera | null | undefined): AnyLayer | null {
    const runtime = this.#runtime;
    const { nodes, patches, manifests } = runtime.library.layers;
    if (call.kind === 'modifier') return new Modifier(call, nodes[call.name]);
    if (call.kind === 'action')
      return camera ? new Action(call, manifests.action[call.name], camera, runtime.targets) : null;
    return director ? new Patch(call, patches.get(call.name)!, director, director === this.#stack.top, runtime) : null;
  }

  add(call: LayerCall): AnyLayer | null {
    const { directors, top } = this.#stack;
    const context = call.settings.context ?? (call.kind === 'patch' ? directors[0] : top).context;
    const director = directors.find((each) => each.context === context);
    const layer = this.create(call, director, director?.running);
    if (!layer)
      return this.#ignore(call, context, `"${context}" ${director ? 'has no camera' : 'is not on the stack'}`);
    if (layer.kind === 'modifier') {
      this.#change(layer, () => this.all.push(layer));
      return layer;
    }
    if (layer.kind === 'action') {
      const tuning = this.tuningOf(layer.camera);
      const reason = layer.moves ? 'its position; a `pan` has a pivot to move' : 'its rotation; a `lookInput` can turn';
      if (!tuning.answersTo(layer))
        return this.#ignore(call, context, `the nodes of camera "${layer.camera.identity.camera}" fix ${reason}`);
      for (const older of tuning.actions) older.yieldTo(layer);
      tuning.actions.push(layer);
    } else {
      this.#noteLeaf();
      for (const message of layer.camera.type.skipped.splice(0))
        this.#runtime.emit({ type: 'warning', code: 'set-skipped', message, view: top.view, context });
    }
    this.all.push(layer);
    return layer;
  }

  remove(handle: number): void {
    const layer = this.all.find(({ call }) => call.handle === handle);
    if (layer?.kind === 'modifier') this.#change(layer, () => layer.exit());
    else layer?.exit();
  }

  /** Ends all that is running, in favour of layers that were stored. */
  replace(layers: AnyLayer[]): void {
    for (const layer of this.all) this.#end(layer);
    this.all = layers;
    this.#revision++;
    for (const layer of layers) {
      layer.weigh();
      if (layer.kind === 'action') this.tuningOf(layer.camera).actions.push(layer);
    }
    this.#leaf = leafOf(this.#stack.top.root);
  }

  tuningOf(camera: Camera): Tuning {
    return (camera.tuning ??= new Tuning(camera, this.#tick));
  }

  /** Comes before the tree is evaluated. */
  advance(): void {
    const { all } = this;
    let modified = false;
    for (let i = 0; i < all.length; i++) {
      const layer = all[i];
      if (layer.kind === 'patch') layer.advance(this.#tick);
      if (layer.kind !== 'modifier') continue;
      layer.age += this.#tick.dt;
      layer.weigh();
      modified = true;
    }
    if (modified) this.#tune();
    if (all.length > 0) this.#noteLeaf();
  }

  /** Sets `pose` to the tree's result with the patches on it. */
  patch(pose: Pose, tree: Pose, root: Tree): Pose {
    const { all } = this;
    pose.copy(tree);
    for (let i = 0; i < all.length; i++) {
      const layer = all[i];
      if (layer.kind === 'patch') layer.apply(pose, root, this.#tick);
    }
    return pose;
  }

  /** Comes after the stack has settled. */
  settle(): void {
    const { all } = this;
    const { count, dt } = this.#tick;
    let busy = false;
    if (all.length > 0) this.#noteLeaf();
    for (let i = 0; i < all.length; i++) {
      const layer = all[i];
      if (layer.kind === 'action' ? layer.camera.tickedAt === count : layer.timed) busy = true;
      if (!layer.finished && !this.#stranded(layer)) continue;
      all.splice(i--, 1);
      this.#end(layer);
      if (layer.kind !== 'modifier') continue;
      this.#revision++;
      this.#tune();
    }
    if (busy && dt > 0) stayAwake();
  }

  inspect(): LayersInfo {
    const info: LayersInfo = {};
    for (const layer of this.all) {
      const { name, params, settings } = layer.call;
      if (layer.kind === 'modifier') {
        const shapes = this.#runtime.library.layers.manifests.modifier[name].params;
        const inputs = shapes.flatMap((shape, i) => (params[i] === null ? [] : [shape.name]));
        const { priority, weight } = layer;
        (info.modifiers ??= []).push({
          node: name,
          inputs,
          ...(settings.tags && { tags: settings.tags }),
          priority,
          weight,
        });
      } else if (layer.kind === 'patch') {
        (info.patches ??= []).push({ patch: name, context: layer.camera.director.context, weight: layer.weight });
      } else {
        (info.actions ??= []).push({ action: name, camera: layer.camera.type.manifest.name, progress: layer.progress });
      }
    }
    return info;
  }

  #change(modifier: Modifier, change: () => void): void {
    this.#tune();
    const steps = this.#stack.cameras.map((camera) => this.tuningOf(camera).watchStep(modifier));
    change();
    this.#revision++;
    this.#tune();
    for (const hide of steps) hide();
  }

  /** Binds the modifiers to each camera that is new, or all if they have changed. */
  #tune(): void {
    const { cameras } = this.#stack;
    for (let i = 0; i < cameras.length; i++) {
      if (cameras[i].tuning?.revision !== this.#revision) this.#bind(this.tuningOf(cameras[i]));
    }
  }

  #bind(tuning: Tuning): void {
    tuning.revision = this.#revision;
    tuning.bind(this.all.filter((layer) => layer.kind === 'modifier').toSorted((a, b) => a.priority - b.priority));
  }

  #noteLeaf(): void {
    const { all } = this;
    const leaf = leafOf(this.#stack.top.root);
    for (let i = 0; leaf !== this.#leaf && leaf?.kind === 'frozen' && i < all.length; i++) {
      const layer = all[i];
      if (layer.kind === 'patch') layer.noteFrozen();
    }
    this.#leaf = leaf;
  }

  /** Whether what it belongs to has gone. A popped context's patches last until a blend from it is over. */
  #stranded(layer: AnyLayer): boolean {
    const { cameras, directors } = this.#stack;
    if (layer.kind === 'action') return !cameras.includes(layer.camera);
    return layer.kind === 'patch' && !layer.inPicture && !directors.includes(layer.camera.director);
  }

  #end(layer: AnyLayer): void {
    if (layer.kind === 'action') {
      const tuning = this.tuningOf(layer.camera);
      tuning.actions = tuning.actions.filter((action) => action !== layer);
    } else if (layer.kind === 'patch') {
      layer.camera.rig.block.release();
      this.#onDestroy(layer.camera);
    }
    this.#runtime.emit({ type: 'layerEnded', handle: layer.call.handle });
  }

  #ignore({ kind, name, handle }: LayerCall, context: string, reason: string): null {
    const message = `The ${kind} "${name}" does nothing, because ${reason}.`;
    this.#runtime.emit({ type: 'warning', code: 'layer-ignored', message, view: this.#stack.top.view, context });
    this.#runtime.emit({ type: 'layerEnded', handle });
    return null;
  }
}

function leafOf(root: Tree | null): Tree | null {
  let node = root;
  while (node && (node.kind === 'blend' || node.kind === 'reference')) node = node.source;
  return node;
}
