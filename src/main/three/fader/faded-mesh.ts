// Swaps a mesh's materials for see-through copies while it is faded, and puts the originals back afterwards.

import type { Material, Mesh } from 'three';
import { fadeCopy, fadingCopyOf, type SpareMaterials } from './materials.js';
import { standInFor, type StandIn } from './stand-in.js';

/** Progress below this counts as none, so that ten steps of 0.1 undo a whole fade despite rounding. */
export const ROUNDING = 1e-9;

/** One fader's hold on a mesh. */
export interface Fade {
  /** The share of the material's own opacity that is left. */
  share: number;
  /** Whether the mesh goes on hiding what is drawn behind it later. */
  readonly writesDepth: boolean;
}

/** All faders share this, so that one view never mistakes another's copy of a material for the original. */
const fadedMeshes = new WeakMap<Mesh, Map<number | undefined, FadedMesh>>();

/** One mesh or instance while it is drawn with copies of its materials. The faintest of its fades wins. */
export class FadedMesh {
  readonly #owner: Mesh;
  readonly #instance: number | undefined;
  readonly #standIn: StandIn | undefined;
  readonly #original: Material | Material[];
  readonly #fadedMaterial: Material | Material[];
  readonly #originals: Material[];
  readonly #copies: Material[];
  readonly #fades: Fade[] = [];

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
    const original = (this.#original = owner.material);
    const originals = (this.#originals = [...new Set([original].flat().filter(Boolean))]);
    const copies = (this.#copies = originals.map(fadingCopyOf));
    this.#fadedMaterial = Array.isArray(original) ? original.map((each) => copies[originals.indexOf(each)]) : copies[0];
    (standIn?.mesh ?? owner).material = this.#fadedMaterial;
  }

  hold(fade: Fade): void {
    this.#fades.push(fade);
  }

  update(): void {
    const fades = this.#fades;
    let faintest = fades[0];
    for (let i = 1; i < fades.length; i++) if (fades[i].share < faintest.share) faintest = fades[i];
    for (let i = 0; i < this.#copies.length; i++) fadeCopy(this.#copies[i], this.#originals[i], faintest);
    this.#standIn?.update();
  }

  release(fade: Fade, spares: SpareMaterials): void {
    this.#fades.splice(this.#fades.indexOf(fade), 1);
    if (this.#fades.length > 0) return this.update();
    fadedMeshes.get(this.#owner)!.delete(this.#instance);
    this.#standIn?.restore();
    // A material that the game has put on since is the game's to keep.
    if (this.#owner.material === this.#fadedMaterial) this.#owner.material = this.#original;
    spares.add(this.#copies);
  }
}
