// Leaves some instances out of the picture of an `InstancedMesh` or a `BatchedMesh`. The mesh is changed only for the
// length of its own draw call, so the game's code and its rays never meet the change.

import { InstancedBufferAttribute, InstancedMesh, Object3D, type BatchedMesh, type Mesh } from 'three';

export const MATRIX_SIZE = 16;
/** Where a matrix's translation starts. With zeros before it, an instance is a point, and the mesh's bounds hold. */
export const TRANSLATION = 12;

const HOOKS = ['onBeforeRender', 'onAfterRender', 'onBeforeShadow', 'onAfterShadow'] as const;
const LOOKS = [
  'castShadow',
  'receiveShadow',
  'renderOrder',
  'layers',
  'customDepthMaterial',
  'customDistanceMaterial',
] as const;
const LOOKS_OF_INSTANCES = [...LOOKS, ...HOOKS, 'geometry', 'morphTexture', 'morphTargetInfluences'] as const;

type Hook = (this: unknown, a: unknown, b: unknown, c: unknown, d: unknown, e: unknown, f: unknown, g: unknown) => void;
type Hooks = Record<(typeof HOOKS)[number], Hook>;

const hiddenByMesh = new WeakMap<Mesh, HiddenInstances>();

/** The hidden instances of one mesh. */
export class HiddenInstances {
  readonly #owner: Mesh;
  readonly #instances: number[] = [];
  /** Our wrapper of each of the owner's hooks, and the hook that it had of its own. */
  readonly #hooks: { wrapper: Hook; own: Hook | undefined }[] = [];
  /** An `InstancedMesh` cannot skip one instance. So it draws none, and this draws the others. */
  #others: InstancedMesh | null = null;
  #copied: InstancedBufferAttribute | null = null;
  #copiedVersion = 0;
  /** While the owner is being drawn: its count, or for a batch whether each hidden instance is visible. */
  #drawing = false;
  #count = 0;
  readonly #visible: boolean[] = [];

  static of(owner: Mesh): HiddenInstances {
    if (!hiddenByMesh.has(owner)) hiddenByMesh.set(owner, new HiddenInstances(owner));
    return hiddenByMesh.get(owner)!;
  }

  private constructor(owner: Mesh) {
    this.#owner = owner;
  }

  add(instance: number): void {
    this.#show();
    this.#instances.push(instance);
    this.#copied = null;
    if (isBatch(this.#owner)) return;
    this.#others ??= addPart(this.#owner, 0, () => this.update());
  }

  delete(instance: number): void {
    this.#show();
    this.#instances.splice(this.#instances.indexOf(instance), 1);
    this.#copied = null;
    if (this.#instances.length > 0) return this.update();
    const owner = this.#owner as unknown as Partial<Hooks>;
    for (const [i, { wrapper, own }] of this.#hooks.splice(0).entries()) {
      if (owner[HOOKS[i]] !== wrapper) continue;
      if (own) owner[HOOKS[i]] = own;
      else delete owner[HOOKS[i]];
    }
    if (this.#others) removePart(Object.assign(this.#others, { instanceColor: null }));
    hiddenByMesh.delete(this.#owner);
  }

  /** Follows what the game has done to the mesh. */
  update(): void {
    // A draw call that threw has left the instances hidden.
    this.#show();
    this.#wrapHooks();
    const others = this.#others;
    if (!others) return;
    const owner = this.#owner as InstancedMesh;
    const { instanceMatrix } = owner;
    followOwner(others, owner);
    others.material = owner.material;
    others.count = owner.count;
    others.instanceColor = owner.instanceColor;
    if (owner.boundingSphere) others.boundingSphere = owner.boundingSphere;
    if (instanceMatrix === this.#copied && instanceMatrix.version === this.#copiedVersion) return;
    this.#copied = instanceMatrix;
    this.#copiedVersion = instanceMatrix.version;
    if (others.instanceMatrix.count !== instanceMatrix.count)
      others.instanceMatrix = new InstancedBufferAttribute(new Float32Array(instanceMatrix.array.length), MATRIX_SIZE);
    const { array } = others.instanceMatrix;
    array.set(instanceMatrix.array);
    for (let i = 0; i < this.#instances.length; i++)
      array.fill(0, this.#instances[i] * MATRIX_SIZE, this.#instances[i] * MATRIX_SIZE + TRANSLATION);
    others.instanceMatrix.needsUpdate = true;
  }

  /** A hook that the game has set since is wrapped in its turn. */
  #wrapHooks(): void {
    const owner = this.#owner as unknown as Hooks;
    for (let i = 0; i < HOOKS.length; i++) if (owner[HOOKS[i]] !== this.#hooks[i]?.wrapper) this.#wrap(i);
  }

  #wrap(i: number): void {
    const owner = this.#owner as unknown as Hooks;
    const name = HOOKS[i];
    const hook = owner[name];
    const hides = name.startsWith('onBefore');
    // A batch's own hook lists what it will draw, whereas a game's hook may read or set an `InstancedMesh`'s count.
    const first = !hides || isBatch(this.#owner);
    const act = (): void => (hides ? this.#hide() : this.#show());
    const wrapper: Hook = function (a, b, c, d, e, f, g) {
      const acts = this === owner && owner[name] === wrapper;
      if (acts && first) act();
      hook.call(owner, a, b, c, d, e, f, g);
      if (acts && !first) act();
    };
    this.#hooks[i] = { wrapper, own: Object.hasOwn(owner, name) ? hook : undefined };
    owner[name] = wrapper;
  }

  #hide(): void {
    if (this.#drawing || this.#instances.length === 0) return;
    this.#wrapHooks();
    this.#drawing = true;
    const owner = this.#owner;
    if (!isBatch(owner)) {
      this.#count = owner.count;
      owner.count = 0;
      return;
    }
    for (let i = 0; i < this.#instances.length; i++) {
      this.#visible[i] = isVisibleIn(owner, this.#instances[i]);
      if (this.#visible[i]) owner.setVisibleAt(this.#instances[i], false);
    }
  }

  #show(): void {
    if (!this.#drawing) return;
    this.#drawing = false;
    const owner = this.#owner;
    if (!isBatch(owner)) owner.count = this.#count;
    else
      for (let i = 0; i < this.#instances.length; i++)
        if (this.#visible[i]) owner.setVisibleAt(this.#instances[i], true);
  }
}

export function isBatch(mesh: Mesh): mesh is BatchedMesh {
  return 'isBatchedMesh' in mesh;
}

/** A batch throws for a deleted instance. */
export function isVisibleIn(batch: BatchedMesh, instance: number): boolean {
  try {
    return batch.getVisibleAt(instance);
  } catch {
    return false;
  }
}

/**
 * Adds a child that draws some of the owner's instances in its place. Rays, colliders and clones pass it over.
 *
 * @param update Is called as a render begins, to catch what the game did after the fader's own update.
 */
export function addPart(owner: Mesh, count: number, update: () => void): InstancedMesh {
  const part = Object.assign(new InstancedMesh(owner.geometry, owner.material, count), {
    isFaderStandIn: true,
    frustumCulled: false,
    matrixAutoUpdate: false,
    updateMatrixWorld: update,
    raycast() {},
    clone: () => new Object3D(),
  });
  owner.add(part);
  return part;
}

export function followOwner(part: InstancedMesh, owner: Mesh): void {
  const keys = isBatch(owner) ? LOOKS : LOOKS_OF_INSTANCES;
  for (let i = 0; i < keys.length; i++) (part[keys[i]] as unknown) = (owner as InstancedMesh)[keys[i]];
  part.matrixWorld.multiplyMatrices(owner.matrixWorld, part.matrix);
}

export function removePart(part: InstancedMesh): void {
  // `dispose` would free the owner's.
  part.morphTexture = null;
  part.removeFromParent().dispose();
}
