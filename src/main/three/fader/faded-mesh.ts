// Draws a mesh with see-through overlays of its materials while it is faded, and puts the originals back afterwards.

import type { Material, Mesh } from 'three';
import {
  fadedMaterial,
  originalOf,
  originals,
  type Fade,
  type FadedMaterial,
  type SpareMaterials,
} from './materials.js';
import { remembering } from './overlay.js';
import { standInFor, type StandIn } from './stand-in.js';

/** Progress below this counts as none, so that ten steps of 0.1 undo a whole fade despite rounding. */
export const ROUNDING = 1e-9;

/** All faders share this, so that a mesh which two of them fade is put back by the last. */
const fadedMeshes = new WeakMap<Mesh, Map<number | undefined, FadedMesh>>();

/** One mesh or instance while it is faded. The faintest of its fades wins. */
export class FadedMesh {
  readonly #owner: Mesh;
  readonly #instance: number | undefined;
  readonly #standIn: StandIn | undefined;
  readonly #fades: Fade[] = [];
  /** What its overlays go by. */
  readonly #shown: Fade = { share: 1, writesDepth: true };
  readonly #overlays = new Map<Material, FadedMaterial>();
  readonly #overlayOfList = remembering((list: Material[]) => {
    const faded = new Proxy(list, {
      get: (_, key) => this.#overlayOf(Reflect.get(list, key) as Material),
      set: (_, key, value: Material) => Reflect.set(list, key, originalOf(value)),
    });
    originals.set(faded, list);
    return faded;
  });

  /** Finds or creates the entry for a mesh, or for one of its instances. Returns null if the instance is not drawn. */
  static of(owner: Mesh, instance: number | undefined): FadedMesh | null {
    const known = fadedMeshes.get(owner) ?? new Map<number | undefined, FadedMesh>();
    if (!known.has(instance)) {
      const standIn = instance === undefined ? undefined : standInFor(owner, instance);
      if (standIn === null) return null;
      fadedMeshes.set(owner, known.set(instance, new FadedMesh(owner, instance, standIn)));
    }
    return known.get(instance)!;
  }

  private constructor(owner: Mesh, instance: number | undefined, standIn: StandIn | undefined) {
    this.#owner = owner;
    this.#instance = instance;
    this.#standIn = standIn;
  }

  hold(fade: Fade): void {
    this.#fades.push(fade);
  }

  update(): void {
    const owner = this.#owner;
    // An instance also fades with the character that its mesh belongs to.
    const whole = this.#standIn && fadedMeshes.get(owner)!.get(undefined);
    let faintest = whole ? whole.#shown : this.#fades[0];
    for (let i = 0; i < this.#fades.length; i++) if (this.#fades[i].share < faintest.share) faintest = this.#fades[i];
    this.#shown.share = faintest.share;
    this.#shown.writesDepth = faintest.writesDepth;
    // The game may have put on another material since the last frame.
    const original = originalOf(owner.material);
    const faded = Array.isArray(original) ? this.#overlayOfList(original) : this.#overlayOf(original);
    (this.#standIn?.mesh ?? owner).material = faded;
    this.#standIn?.update();
  }

  release(fade: Fade, spares: SpareMaterials): void {
    this.#fades.splice(this.#fades.indexOf(fade), 1);
    if (this.#fades.length > 0) return this.update();
    fadedMeshes.get(this.#owner)!.delete(this.#instance);
    if (this.#standIn) this.#standIn.restore();
    else this.#owner.material = originalOf(this.#owner.material);
    Object.assign(this.#shown, { share: 1, writesDepth: true });
    for (const overlay of this.#overlays.values()) {
      overlay.end();
      spares.add(overlay);
    }
  }

  /** Anything that is not a material, such as a list's length, is returned as it is. */
  #overlayOf(material: Material): Material {
    if (!material?.isMaterial || this.#fades.length === 0) return material;
    const original = originalOf(material);
    if (!this.#overlays.has(original)) this.#overlays.set(original, fadedMaterial(original, this.#shown));
    return this.#overlays.get(original)!.material;
  }
}
