import type { Material, Mesh } from 'three';
import { fadeCopy, fadingCopyOf, type SpareMaterials } from './materials.js';
import { standInFor, type StandIn } from './stand-in.js';

export interface Fade {
  /** Of the material's own opacity. */
  share: number;
}

/** Shared by all faders, so that two views never take each other's copy for the original. */
const ghosts = new WeakMap<Mesh, Map<number | undefined, Ghost>>();

/** One mesh or instance while it is drawn with copies of its materials. The faintest of its fades wins. */
export class Ghost {
  readonly #owner: Mesh;
  readonly #instance: number | undefined;
  readonly #standIn: StandIn | undefined;
  readonly #original: Material | Material[];
  readonly #worn: Material | Material[];
  readonly #originals: Material[];
  readonly #copies: Material[];
  readonly #fades: Fade[] = [];

  /** Null if there is nothing to draw. */
  static of(owner: Mesh, instance: number | undefined): Ghost | null {
    const known = ghosts.get(owner) ?? new Map<number | undefined, Ghost>();
    if (!known.has(instance)) {
      const standIn = instance === undefined ? undefined : standInFor(owner, instance);
      if (standIn === null) return null;
      ghosts.set(owner, known.set(instance, new Ghost(owner, instance, standIn)));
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
    this.#worn = Array.isArray(original) ? original.map((each) => copies[originals.indexOf(each)]) : copies[0];
    (standIn?.mesh ?? owner).material = this.#worn;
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
    ghosts.get(this.#owner)!.delete(this.#instance);
    this.#standIn?.restore();
    // A material that the game has put on since is the game's to keep.
    if (this.#owner.material === this.#worn) this.#owner.material = this.#original;
    spares.add(this.#copies);
  }
}
